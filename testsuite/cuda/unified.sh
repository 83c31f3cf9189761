#!/bin/bash
# requires unified_shared_memory, on GPUs that can meet it and on those that cannot.
# shellcheck source=simulator.bash
. "$SOURCE/testsuite/cuda/simulator.bash"

lite gcc -O2 "$programs/unified.c" -o unified

has '^on the device$' env GPU_SIMULATOR_SHARED_MEMORY=1 ./unified
logged 0 '^copy.* bytes=[0-9]{3}'
has '^on the host$' env OMP_TARGET_OFFLOAD=default ./unified
refuses "no nvptx device meets the program's requires directives" ./unified
