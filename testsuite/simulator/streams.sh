#!/bin/bash
# Work is ordered as CUDA orders it, and no more.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

build streams
for seed in 0 1 2; do
  GPU_SIMULATOR_SEED=$seed ./streams
done
