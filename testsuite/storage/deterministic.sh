#!/bin/bash
# The output does not depend on addresses, on when the collector runs, or on -g.
# shellcheck source=../lib/storage.sh
. "$SOURCE/testsuite/lib/storage.sh"

tests=$SOURCE/testsuite/lowering
for pair in gcc:regions.c g++:templates.cpp "gcc:$tests/c/task-reductions.c" \
  "gcc:$tests/c/target-data-sharing.c" "gfortran:$tests/fortran/allocatables.f90"; do
  compile=("omp-lite-${pair%%:*}" -fopenmp -fchecking -O1 -S "${pair#*:}")
  "${compile[@]}" "${compare_debug:?}" -o first.s
  # glibc's allocator hands out other addresses too, even if the kernel does not randomise.
  MALLOC_MMAP_THRESHOLD_=4096 "${compile[@]}" --param ggc-min-expand=3 --param ggc-min-heapsize=0 \
    -o second.s
  cmp first.s second.s
done

# Nor on the folder, once that is mapped away.
for folder in here there/again; do
  mkdir -p $folder
  cp regions.[ch] $folder
  omp-lite-gcc -fopenmp -O2 -g "-ffile-prefix-map=$PWD/$folder=." -gno-record-gcc-switches \
    -c "$PWD/$folder/regions.c" -o $folder/regions.o
done
# With `declare target`, GCC 11 names a symbol after a hash of the real path, plugin or not.
((GCC_MAJOR < 12)) || cmp {here,there/again}/regions.o
