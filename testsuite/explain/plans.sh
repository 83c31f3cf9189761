# shellcheck shell=bash
# The notes give each part of the plan, with its reason.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cat >plan.c <<'END'
double total(int n, double *a) {
  double sum = 0, row[n];
#pragma omp parallel for schedule(dynamic) reduction(+ : sum) private(row)
  for (int i = 0; i < n; i++)
    sum += row[i] = a[i];
  return sum;
}
END

notes() {
  "$GCC" -fplugin="$PLUGIN" -O2 -S -fplugin-arg-omp-explain -fdiagnostics-plain-output "$@" plan.c 2>&1
}
ours() {
  "$BUILD/bin/omp-lite-gcc" -fopenmp -O2 -S -fplugin-arg-omp-explain "$@" plan.c 2>&1
}

has 'schedule: dynamic, chunks taken in line \(a thread can take several for one call\)' ours
has 'reduction: in a fixed tree \(the team waits there anyway\)' ours
has 'its copy is on the stack up to 2 KB, else on the heap \(its size is known only' ours
has 'schedule: dynamic, a call for each chunk \(the code is not optimised for speed\)' ours -Os
has 'schedule: dynamic, a call for each chunk \(libgomp has no other way\)' notes -fopenmp
lacks 'fixed tree' notes -fopenmp
