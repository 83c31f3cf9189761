#!/usr/bin/env bash
# Under -fopenmp-simd, loops vectorise and the program needs no OpenMP runtime.
set -eux

"$GCC" -fplugin="$PLUGIN" -fopenmp-simd -O2 -fchecking -fdump-tree-vect-details=vect.txt \
  "$SOURCE/testsuite/lowering/simd/without-runtime.c" -o program
./program
grep -q 'vectorized 1 loops in function' vect.txt
readelf --dynamic --dyn-syms program >imports.txt
[[ $(grep -ci gomp imports.txt) == 0 ]]
