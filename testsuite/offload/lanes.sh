#!/bin/bash
# For stock libgomp, which loops get the lanes of a warp, as the comments in the programs say.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

for file in lanes.cpp lanes.f90 lanes.c; do
  explains 'on a GPU' "$file" standard "$(driver_for "$file")" -O2 -g
  has_libgomp_image a.out
  ./a.out
  simulated ./a.out
done
has 'shfl\.sync\.bfly' libgomp_ptx_of a.out
has 'red\.add\.f64' libgomp_ptx_of a.out
