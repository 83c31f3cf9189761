# shellcheck shell=bash
# Puts the GPU simulator and libgomp's plugin on the library path. The simulator logs to `log`.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

[[ -e $BUILD/gpu-simulator/libcuda.so.1 ]] || exit 77
programs=$SOURCE/testsuite/cuda/programs
export PATH=$unpacked/bin:$PATH
export LD_LIBRARY_PATH=$BUILD/gpu-simulator:$unpacked/lib/$("$GCC" -dumpmachine)
export OMP_TARGET_OFFLOAD=mandatory GPU_SIMULATOR_DEVICES=2 GPU_SIMULATOR_LOG=log

# stock ARGUMENT... compiles with stock GCC, for our runtime and with our omp.h.
stock() {
  "$GCC" -O1 -fopenmp "${offload[@]}" -foffload-options=-misa=sm_75 -I"$SOURCE/include" \
    -D__OMP_LITE_GCC="$GCC_MAJOR" "$@" -L"$BUILD/lib" -Wl,-rpath,"$BUILD/lib" -lgomp-lite
}

# play PROGRAM SCENE... runs each scene in several of the simulator's orders.
play() {
  local scene seed
  for scene in "${@:2}"; do
    for seed in 1 2 3; do
      rm -f log
      GPU_SIMULATOR_SEED=$seed timeout 60 "./$1" "$scene"
    done
  done
}

# logged COUNT PATTERN checks how many lines of the last run's log match.
logged() {
  [[ $(grep -cE -- "$2" log) == "$1" ]] || { cat log && false; }
}

# The number of streams that kernels ran on.
kernel_streams() {
  grep '^launch' log | grep -oE 'device=[0-9]+ stream=[0-9]+' | sort -u | wc -l
}
