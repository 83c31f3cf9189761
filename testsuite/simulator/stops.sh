#!/bin/bash
# Each way in which a kernel is stopped, and what the message says.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

run_kernels stops 0

# The message names the kernel, the thread, and each function with its line.
./run-kernel kernels.ptx deep_trap 3 40 2>message
grep -F 'in kernel deep_trap, block (2,0,0), thread (37,0,0)' message
line=$(grep -n 'trap_here trap;' kernels.ptx | cut -d : -f 1)
grep -F "at function trap_if_zero, line $line of module 1: @%trap_here trap;" message
line=$(grep -n 'call trap_if_zero' kernels.ptx | cut -d : -f 1)
grep -F "called from function deep_trap, line $line of module 1: call trap_if_zero" message

GPU_SIMULATOR_SHARED_MEMORY=1 ./run-kernel kernels.ptx host_address 1 1 | grep '^CUDA_SUCCESS 1 42$'
GPU_SIMULATOR_SHARED_MEMORY=1 ./run-kernel kernels.ptx freed 1 1 | grep ILLEGAL_ADDRESS

# These are not PTX that ptxas would accept.
for statement in 'frob.u32 %r, 1' 'add.frob.u32 %r, 1, 2'; do
  echo ".version 7.0 .target sm_80 .address_size 64
    .entry k() { .reg .u32 %r; $statement; }" >unknown.ptx
  ./run-kernel unknown.ptx k 1 1 2>message | grep CUDA_ERROR_ILLEGAL_INSTRUCTION
  grep -F "unknown instruction '${statement%% *}'" message
  grep -F 'function k, line 2' message
done
