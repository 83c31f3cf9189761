#!/bin/bash
# With no OpenMP flag, the plugin and the wrappers change nothing in the assembly.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

for row in "$GCC:gcc:team.c" "$GXX:g++:team.cpp" "$GFORTRAN:gfortran:team.f90"; do
  IFS=: read -r compiler name file <<<"$row"
  for level in -O0 -O2; do
    options=("$level" -g -gno-record-gcc-switches -S "$file")
    "$compiler" "${options[@]}" -o stock.s
    "$compiler" -fplugin=./omp.so "${options[@]}" -o plugin.s
    cmp stock.s plugin.s
    "$BUILD/bin/omp-lite-$name" "${options[@]}" -o wrapper.s
    cmp stock.s wrapper.s
  done
done
