#!/bin/bash
# The C programs here and in transform/, and three of maps/, through the C++ front end.
set -eux

for file in "$SOURCE"/testsuite/{directives,transform}/*.c; do
  ! grep -q 'dg-do compile' "$file" || continue
  "$BUILD/bin/omp-lite-g++" -fopenmp -O1 -fchecking -w -x c++ "$file"
  ./a.out
done

for name in newer-items newer-constructs mappers; do
  "$BUILD/bin/omp-lite-g++" -fopenmp -O1 -fchecking -w -x c++ "$SOURCE/testsuite/maps/$name.c"
  OMP_LITE_DEVICE=check ./a.out
done
