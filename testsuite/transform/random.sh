#!/bin/bash
# Randomly stacked transformations agree with their serial form. FIRST and COUNT choose the seeds.
set -eux

here=$SOURCE/testsuite/transform/random
"$GCC" "$here/generate.c" -o generate
./generate "${FIRST:-0}" "${COUNT:-100}" >nests.c
./generate "${FIRST:-0}" "$((${COUNT:-100} / 2))" c++ >nests.cpp
for command in 'gcc -O0 nests.c' 'gcc -O2 nests.c' 'g++ -O0 nests.cpp'; do
  # shellcheck disable=SC2086 # A list of words.
  "$BUILD/bin/omp-lite-"$command -fopenmp -fchecking -w -I"$here"
  ./a.out
done
