#!/bin/bash
# The C programs here and in transform/, through the C++ front end.
set -eux

for file in "$SOURCE"/testsuite/{directives,transform}/*.c; do
  ! grep -q 'dg-do compile' "$file" || continue
  first=$(sed -n 's/.*dg-require-gcc-before \([0-9]*\).*/\1/p' "$file")
  [[ ! $first ]] || ((GCC_MAJOR < first)) || continue
  "$BUILD/bin/omp-lite-g++" -fopenmp -O1 -fchecking -w -x c++ "$file"
  ./a.out
done
