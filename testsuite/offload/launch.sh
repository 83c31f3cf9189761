#!/bin/bash
# The host evaluates num_teams and thread_limit for the launch, where it gets the same values.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

cat >launch.c <<'END'
#include <stdio.h>

void GOMP_target_ext(int device, void *function, long count, void *addresses, void *sizes,
                     void *kinds, unsigned flags, void *depend, long *arguments) {
  printf("%ld,%ld ", arguments[1], arguments[3]);
}

int main(int n, char **argv) {
#pragma omp target
  ;
#pragma omp target teams
  ;
#pragma omp target teams num_teams(2 : n + 4) thread_limit(16)
  ;
#pragma omp target
#pragma omp teams num_teams(3 * n) thread_limit(n + 1)
  ;
#pragma omp target map(n)
#pragma omp teams num_teams(n) thread_limit(argv[0][0])
  ;
}
END
lite gcc launch.c
has '^1,0 0,0 5,16 3,2 -1,-1 $' ./a.out
