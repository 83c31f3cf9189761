#!/bin/bash
# The driver's calls, and the errors that they return.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

build contexts
GPU_SIMULATOR_DEVICES=2 ./contexts 2>messages
grep 'memory of another device' messages

build memory
GPU_SIMULATOR_MEMORY=$((64 << 30)) ./memory

build modules
./modules

build run-kernel
GPU_SIMULATOR_DEVICES=0 ./run-kernel none k 1 1 2>messages && false
grep CUDA_ERROR_NO_DEVICE messages
GPU_SIMULATOR_SEED=many ./run-kernel none k 1 1 2>messages && false
grep 'GPU_SIMULATOR_SEED must be a number' messages
