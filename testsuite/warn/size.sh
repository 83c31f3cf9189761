# shellcheck shell=bash
# A function with very many statements, branches, variables and tasks is checked to its end. A check
# that took quadratic time would run for far longer than a test may.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

{
  echo 'void large(int n, int *a) { int sum = 0;'
  echo '#pragma omp parallel for'
  echo 'for (int i = 1; i < n; i++) {'
  seq 20000 | sed 's/.*/{ int t& = a[i] + &; if (t& < 0) a[i] = t&; if (t& > n) continue; }/'
  echo 'sum += i; } }'
} >large.c
refuses "large.c:20004.*'sum' is shared" "$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -S large.c \
  -fplugin-arg-omp-Werror=all
