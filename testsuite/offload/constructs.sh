#!/bin/bash
# Device code calls only what either library for the device has, and the host keeps its own ways.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

for level in -O0 -O2; do
  standard gcc $level constructs.c
  has_libgomp_image a.out
  simulated ./a.out
  lite gcc $level constructs.c
  has_image a.out
  OMP_NUM_THREADS=8 ./a.out
  simulated ./a.out
done
has 'GOMP_teams_reg' nm -u a.out
has 'omp_lite_teams_turn_begin' nm -u a.out

sed '1i #pragma omp requires unified_shared_memory' kernel.c >unified.c
((GCC_MAJOR > 12)) || refuses "needs '-fopenmp-lite'" standard gcc -c unified.c
