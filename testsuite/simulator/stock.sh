#!/bin/bash
# Stock GCC's offloaded programs, on stock libgomp and its NVIDIA plugin.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

unpacked=$BUILD/offload/usr
triplet=$("$GCC" -dumpmachine)
own_folder=$unpacked/lib/gcc/$triplet/$GCC_MAJOR/
# Stock GCC's offload table is not fit for a PIE.
flags=(-fopenmp -no-pie -foffload=nvptx-none '-foffload-options=-misa=sm_75 -lm -latomic')
if [[ $("$GCC" -print-prog-name=accel/nvptx-none/mkoffload) != /* ]]; then
  [[ -x $own_folder/accel/nvptx-none/mkoffload ]] || exit 77
  flags+=(-B"$own_folder" -B"$unpacked/bin/")
  PATH=$unpacked/bin:$PATH LD_LIBRARY_PATH+=:$unpacked/lib/$triplet
fi
export OMP_TARGET_OFFLOAD=mandatory

for level in -O0 -O2; do
  "$GCC" "${flags[@]}" "$level" "$tests/programs/offloaded.c" -lm -o offloaded
  for seed in 0 1; do
    GPU_SIMULATOR_SEED=$seed GPU_SIMULATOR_LOG=log ./offloaded | grep -x 'on the device: 2.50 ok'
    [[ $(grep -c '^launch kernel=' log) == 4 ]]
  done
done

./offloaded unmapped 2>messages && false
grep 'a host address that is neither pinned nor managed' messages
grep 'libgomp: cuCtxSynchronize error' messages
