#!/bin/bash
# Randomly stacked transformations agree with their serial form. FIRST and COUNT choose the seeds.
set -eux
((GCC_MAJOR >= 15)) || exit 77

here=$SOURCE/testsuite/transform/random
"$GCC" "$here/generate.c" -o generate
./generate "${FIRST:-0}" "${COUNT:-100}" >nests.c
for level in -O0 -O2; do
  "$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking $level -I"$here" nests.c
  ./a.out
done
