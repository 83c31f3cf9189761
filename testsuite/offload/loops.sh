#!/bin/bash
# The benchmark's loops keep their lanes busy, move no more than they must, and are as small as nvcc's.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

bench=$SOURCE/testsuite/gpu/bench
lite gcc -O2 "$bench"/{main,openmp}.c -lm -o bench
./bench small 1 | cut -d ' ' -f 1,3 >expected
[[ $(wc -l <expected) == 14 ]]

# What running a row once adds to the log.
added() {
  echo $(($(grep -c "^$1" once || true) - $(grep -c "^$1" never || true)))
}

[[ ! -f $BUILD/gpu-simulator/libcuda.so.1 ]] || while read -r row checksum; do
  GPU_SIMULATOR_LOG=never simulated ./bench small 0 "$row"
  GPU_SIMULATOR_LOG=once has "^$row .* ${checksum:0:8}" simulated ./bench small 1 "$row"
  (($(added launch) == 1))
  case $row in
  dot | transfer) (($(added copy) == 2)) ;; # The result goes there and back.
  *) (($(added copy) == 0)) ;;
  esac
  grep -E '^launch.* lanes=(2[89]|3[0-2])\.' once
done <expected

command -v ptxas && command -v nvcc || exit 0

# Turns the messages of `ptxas -v` into a line for each kernel: its name, registers and spills.
sizes() {
  awk '/Compiling entry/ { name = $7; gsub(/^.(run_)?|(\$.*)?.$/, "", name); spills = 0 }
    /spill stores/ { spills += $5 }
    /Used/ { print name, $5, spills }' | sort
}

ptx_of bench >bench.ptx
for architecture in sm_75 sm_90; do
  ptxas -v -arch=$architecture bench.ptx 2>&1 | sizes >ours
  nvcc -O3 -arch=$architecture -cubin -Xptxas -v "$bench/cuda.cu" 2>&1 | sizes >theirs
  join ours theirs | grep -vE '^(exp_log|trig) ' | tee both
  [[ $(wc -l <both) == 10 ]]
  awk '$2 > 1.5 * $4 || $3 { exit 1 }' both
done
