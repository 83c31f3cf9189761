#!/bin/bash
# nvcc's code for programs/kernels.cu gives the host's results, and our constants are cuda.h's.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

command -v nvcc || exit 77

build from-nvcc
for flags in -O3 -G --use_fast_math; do
  nvcc -allow-unsupported-compiler -arch=sm_80 -ptx "$flags" \
    "$tests/programs/kernels.cu" -o kernels.ptx
  ./from-nvcc kernels.ptx "$flags"
done

api=$SOURCE/testsuite/gpu-simulator
{
  echo '#include <cuda.h>'
  sed -nE 's/^ *(CU_\w+) = ([0-9]+),/static_assert(\1 == \2);/p' "$api/driver-api.h"
  sed -nE 's/^ERROR\((\w+), ([0-9]+),.*/static_assert(\1 == \2);/p' "$api/errors.def"
} >constants.cpp
(($(wc -l <constants.cpp) > 80))
nvcc -allow-unsupported-compiler -c constants.cpp
