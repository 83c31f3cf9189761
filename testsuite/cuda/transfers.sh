#!/bin/bash
# Transfers and the device memory routines, for native code and for stock GCC's.
# shellcheck source=simulator.bash
. "$SOURCE/testsuite/cuda/simulator.bash"

lite gcc -O2 "$programs/transfers.c" -o native
stock -no-pie "$programs/transfers.c" -o stock
play stock sizes attached threads shared_results
play native sizes attached threads shared_results

for test in gcc:counts.c gcc:structures.c gcc:routines.c gfortran:descriptors.f90; do
  lite "${test%:*}" -O1 "$SOURCE/testsuite/maps/${test#*:}" -o maps
  GPU_SIMULATOR_DEVICES=1 ./maps
done

play native large
logged 8 '^copy direction=HtoD.* bytes=2097152 pinned=1'
logged 8 '^copy direction=DtoH.* bytes=2097152 pinned=1'
logged 16 '^copy'
play native pinned
logged 2 '^copy.* bytes=16777216 pinned=1'
logged 2 '^copy'

# Each round sends the sum and fetches it, on the kernel's own stream.
play native reductions
logged 10 '^launch'
logged 10 '^copy direction=HtoD device=0 stream=1 bytes=8 pinned=1'
logged 10 '^copy direction=DtoH device=0 stream=1 bytes=8 pinned=1'
logged 21 '^copy'
logged 3 '^(allocate|free)'

play native routines
logged 1 '^set .* bytes=1000$'
logged 1 '^copy direction=DtoD device=1 .* bytes=1048576 '
# One call copies up to three dimensions.
play native boxes
logged 12 '^copy'

has "transfers.c:[0-9]+: to device 0: 16777216 bytes of 'bytes" env OMP_LITE_TRACE=map ./native large
