#!/bin/bash
# Which options turn prefetching off, and that its trials are linked whatever the others are.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cc=("$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -O2)
program=$SOURCE/testsuite/optimise/prefetch.c

has "optimised: a loop prefetches past its cursors" \
  "${cc[@]}" -fplugin-arg-omp-explain -fcompare-debug -fPIC -c "$program"
has omp_lite_next_stint nm prefetch.o
cat >rows.c <<END
void add_rows(int n, long m, const int *a, int *y) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (long j = 0; j < m; j++)
      sum += a[i * m + j];
    y[i] = sum;
  }
}
END
for option in -fplugin-arg-omp-no-prefetch -O1 -Og -Os -fsanitize={address,thread}; do
  "${cc[@]}" "$option" -c rows.c
  lacks 'omp_lite_(next_stint|trial)' nm rows.o
done

# Two objects have the trials, and the program is in a shared library on libgomp.
"${cc[@]}" -fPIC -c rows.c
"$GCC" -shared -Wl,--no-undefined prefetch.o rows.o -lgomp -o library.so
"$GCC" ./library.so -lgomp -o shared
./shared

"${cc[@]}" -flto -ffat-lto-objects -c "$program"
"${cc[@]}" -flto prefetch.o -o with-plugin
has omp_lite_next_stint nm with-plugin
./with-plugin
"$GCC" -flto prefetch.o -lgomp -o without-plugin
./without-plugin
