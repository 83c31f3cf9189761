#!/bin/bash
# A target region's body is planned and lowered once for the host, and once for the device.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

for flags in '-O0 -g' -O2; do
  read -ra options <<<"$flags"
  for build in gcc:versions.c g++:versions.cpp gfortran:versions.f90; do
    lite "${build%:*}" "${options[@]}" "${build#*:}"
    has_image a.out
    OMP_NUM_THREADS=4 ./a.out
    # The host has its own runtime's ways.
    has 'omp_lite_parallel' nm -u a.out
  done
done

lite gcc -O2 -S -fplugin-arg-omp-explain -fdiagnostics-plain-output versions.c 2>notes
grep "target: a GPU and omp-lite's runtime, each with code of its own" notes
grep 'target: .* with the same code (it has a construct for another device)' notes
grep 'reduction: in a fixed tree' notes
grep 'reduction: on a GPU, by shuffles' notes
