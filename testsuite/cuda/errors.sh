#!/bin/bash
# Each failure names its construct.
# shellcheck source=simulator.bash
. "$SOURCE/testsuite/cuda/simulator.bash"

lite gcc -O1 "$programs/errors.c" -o native
stock -no-pie "$programs/errors.c" -o stock

# fails SCENE PATTERN, in which @ is the place that the scene's comment marks.
fails() {
  local seed place
  place=errors.c:$(grep -n "// $1\$" "$programs/errors.c" | cut -d : -f 1 || true)
  for seed in 1 2 3; do
    refuses "^omp-lite: ${2/@/[^ ]*$place}" env GPU_SIMULATOR_SEED=$seed timeout 60 ./native "$1"
  done
}

fails bad_address 'the region at @ failed on device 0: .*CUDA_ERROR_ILLEGAL_ADDRESS[^;]*$'
fails aborts 'the region at @ failed on device 0: .*CUDA_ERROR_'
fails later 'the construct at @ failed on device 0: .*CUDA_ERROR_ILLEGAL_ADDRESS'
fails beside '.*ILLEGAL_ADDRESS.*the fault is in one of the regions at .*@'
fails bad_update "could not copy 16 bytes to device 0 for 'host' at @: .*CUDA_ERROR_INVALID_VALUE"
fails bad_free 'omp_target_free: device 0 could not free 0x1000 at .*native.*from cuMemFree'
fails forked 'device 0 \(nvptx\) cannot be used in the child of a fork'
export GPU_SIMULATOR_MEMORY=$((32 << 20))
fails too_large "device 0 is out of memory: could not allocate 67108864 bytes for 'large' at @"
fails too_large_later "device 0 is out of memory: .* for 'large' at @"
unset GPU_SIMULATOR_MEMORY

has '^omp-lite: the copy at .*native.* failed on device 0: .*INVALID_VALUE' ./native bad_copy
refuses '^omp-lite: the region at bad_address \(stock.* failed on device 0: cuCtxSynchronize' \
  ./stock bad_address

status=0
timeout 60 ./native gives_up || status=$?
((status == 3))
