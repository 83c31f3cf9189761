#!/bin/bash
# Device code calls only what the device's library has, and the host keeps its own ways.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

for level in -O0 -O2; do
  lite gcc $level -fchecking constructs.c
  has_image a.out
  has 'call .*GOMP_teams4' ptx_of a.out
  OMP_NUM_THREADS=8 ./a.out
done
lacks 'call .*GOMP_teams_reg' ptx_of a.out
has 'GOMP_teams_reg' nm -u a.out
has 'omp_lite_teams_turn_begin' nm -u a.out
