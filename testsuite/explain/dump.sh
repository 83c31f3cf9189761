# shellcheck shell=bash
# The dump shows the construct tree as each stage leaves it.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cat >tree.c <<'END'
int total(int n, int *a) {
  int sum = 0;
#pragma omp parallel num_threads(n)
  {
#pragma omp for reduction(+ : sum)
#pragma omp unroll partial(2)
    for (int i = 0; i < n; i++)
      sum += a[i];
#pragma omp barrier
#pragma omp single
    a[0] = 0;
  }
  return sum;
}
END
"$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -O2 -S -fplugin-arg-omp-dump tree.c 2>dump

after() {
  sed -n "/^;; total, after $1\$/,/^\$/p" dump
}

has '^#1 parallel num_threads\(n\)' after reading
has '^    #3 unroll partial\(2\)' after reading
has '^  #5 single .*follows #4' after reading
lacks 'variable' after reading
lacks 'unroll partial' after 'loop transformations'
has '^  variable a: shared \(implicit\) used' after checking
has '^    variable sum: reduction \(clause\) used written' after checking
has '^  #4 barrier' after checking
lacks '#4 barrier' after 'barrier removal'
has '^  #5 single .*follows #2 ends-region' after planning
