#!/bin/bash
# Race-free C++, Fortran, thread-local data and flushes get no report.
# shellcheck source=../lib/tsan.sh
. "$SOURCE/testsuite/lib/tsan.sh"

export OMP_NUM_THREADS=3
for mode in lite stock; do
  for program in classes.cpp arrays.f90 threadprivate.c; do
    build $mode $program -O1
    is_silent
  done
done
for mode in lite plugin; do
  build $mode flush.c -O1
  is_silent
done
