# shellcheck shell=bash
# For the scripts in simulator/. An installed copy has no simulator.
set -euxo pipefail

simulator=$BUILD/gpu-simulator
tests=$SOURCE/testsuite/simulator
[[ -f $simulator/libcuda.so.1 ]] || exit 77
unset "${!GPU_SIMULATOR_@}"
export LD_LIBRARY_PATH=$simulator${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# build NAME [ARGUMENT...] compiles programs/NAME.c, which calls the driver.
build() {
  "$GCC" -O1 -Wall -Wextra -Werror -pthread "$tests/programs/$1.c" "${@:2}" \
    "$simulator/libcuda.so.1" -lm -o "$1"
}

# CUDA's tools are optional. Where there is a ptxas, it shows that a test is real PTX.
check_with_ptxas() {
  ! command -v ptxas || ptxas -arch=sm_80 -O0 -c --disable-warnings "$1"
}

# run_kernels NAME SEED... does what each line of ptx/NAME.ptx such as this says:
#   // KERNEL GRID BLOCK [DYNAMIC-SHARED-BYTES]: PATTERN
# The pattern is for the messages, the output of run-kernel and the log, all made one line.
run_kernels() {
  local line seed launch count=0
  build run-kernel
  "$GCC" -E -P -x assembler-with-cpp "$tests/ptx/$1.ptx" | sed 's/; */;\n/g' >kernels.ptx
  check_with_ptxas kernels.ptx
  while read -r line; do
    read -ra launch <<<"${line%%: *}"
    for seed in "${@:2}"; do
      GPU_SIMULATOR_SEED=$seed GPU_SIMULATOR_LOG=log ./run-kernel kernels.ptx "${launch[@]:1}" \
        >output 2>&1
      cat output log
      cat output log | tr '\n' ' ' | grep -cE -- "${line#*: }"
    done
    ((++count))
  done < <(grep -E '^// \w+ [0-9][0-9, ]*: ' "$tests/ptx/$1.ptx")
  ((count >= $(grep -c '^KERNEL' "$tests/ptx/$1.ptx")))
}
