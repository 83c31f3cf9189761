#!/bin/bash
# Having the offload compiler changes no build that does not ask for it.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

for flag in -O2 -foffload=disable; do
  "$BUILD/bin/omp-lite-gcc" -fopenmp "${found[@]}" $flag -c caller.c kernel.c declared.c
  lacks 'offload' readelf -SW kernel.o declared.o
  lacks 'accel/nvptx-none/mkoffload' \
    "$BUILD/bin/omp-lite-gcc" -fopenmp "${found[@]}" $flag -v caller.o kernel.o declared.o -lm
  ./a.out
done
