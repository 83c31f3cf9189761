#!/bin/bash
# The device's runtime says why it stops a kernel, and has the entry points of stock GCC's code.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"
[[ -f $BUILD/gpu-simulator/libcuda.so.1 ]] || exit 77

lacks 'whole warp' lite gcc -O2 stops.c -o stops
simulated ./stops none
refuses 'fatal error: error directive encountered: second' simulated ./stops error
grep 'omp-lite: error directive encountered: first' output
refuses 'stops.c:[0-9]+: main: Assertion .*assert.* failed' simulated ./stops assert
refuses 'exit\(3\) was called inside a target region' simulated ./stops exit
refuses 'stack on the device is full' simulated ./stops stack
refuses 'device construct was met inside a target region' simulated ./stops construct
refuses 'in_reduction names a variable that no enclosing' simulated ./stops reduction
refuses 'allocator whose fallback is to abort' simulated ./stops pool
refuses 'does not own the lock' simulated ./stops lock

# One object of ours makes the link native.
lite gcc -O2 -Dmain=unused -c stops.c
for name in schedules tasks; do
  "$GCC" -O2 -fopenmp -fno-pie "${offload[@]}" -c "$SOURCE/testsuite/gpu/programs/$name.c"
  lacks 'whole warp' lite gcc -no-pie $name.o stops.o -o $name
  has_image $name
  simulated ./$name
done
