#!/bin/bash
# The C programs here and in transform/, through the C++ front end.
set -eux

for file in "$SOURCE"/testsuite/{directives,transform}/*.c; do
  ! grep -q 'dg-do compile' "$file" || continue
  "$BUILD/bin/omp-lite-g++" -fopenmp -O1 -fchecking -w -x c++ "$file"
  ./a.out
done
