#!/bin/bash
# The device's architecture is one that CUDA 13 accepts, unless the user names another.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

lite gcc -c caller.c kernel.c declared.c
lite gcc caller.o kernel.o declared.o -lm
has '^\.target sm_75' ptx_of a.out

lite gcc caller.o kernel.o declared.o -lm -foffload-options=-misa=sm_80
has '^\.target sm_80' ptx_of a.out

lite gcc -c kernel.c declared.c -foffload-options=nvptx-none=-march=sm_80
lite gcc caller.o kernel.o declared.o -lm
has '^\.target sm_80' ptx_of a.out

# Options for the device are a request to offload.
"$BUILD/bin/omp-lite-gcc" -fopenmp "${found[@]}" -foffload-options=-misa=sm_80 \
  caller.c kernel.c declared.c -lm
has '^\.target sm_80' ptx_of a.out
has_image a.out
