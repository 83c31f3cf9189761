#!/bin/bash
# Code for stock libgomp needs nothing newer to update sections that have gaps, or for a strict team.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cat >gaps.c <<'END'
#include <stdio.h>

int main(int argc, char **argv) {
  int grid[3][3] = {{0}}, rows = argc + 1;
#pragma omp target enter data map(to : grid)
#pragma omp target
  for (int i = 0; i < 9; i++)
    grid[i / 3][i % 3] = i + 1;
#pragma omp target update from(grid[0:rows][1:rows], grid[2][0:2:2], grid[0:rows - 2][0:1])
#pragma omp target exit data map(delete : grid)
  for (int i = 0; i < 9; i++)
    printf("%d", grid[i / 3][i % 3]);
#pragma omp parallel num_threads(strict : 3) message("too few")
  ;
}
END
"$GCC" -fplugin="$PLUGIN" -fopenmp -foffload=disable -fchecking -O1 gaps.c -o gaps
((GCC_MAJOR > 11)) || lacks 'GOMP_error' nm -u gaps
has '^123456789$' ./gaps
refuses 'fatal error: .*too few' env OMP_THREAD_LIMIT=2 ./gaps
# On the checking device, only what is named comes back.
has '023056709' env OMP_LITE_DEVICE=check "$BUILD/bin/omp-lite-run" ./gaps
