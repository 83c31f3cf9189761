#!/bin/bash
# What the log says of launches and transfers, and what the seed decides.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

run_kernels counters 0 1

outcome() {
  GPU_SIMULATOR_SEED=$1 ./run-kernel kernels.ptx "${@:2}"
}

# Four blocks that each add 1 without an atomic lose an update with most seeds.
lost=0
for seed in {0..19}; do
  [[ $(outcome "$seed" race 4 1) == 'CUDA_SUCCESS 4 4' ]] || ((++lost))
done
((lost >= 10))

# A seed gives one order of blocks, and another seed gives another.
[[ $(outcome 1 order 100 64) == "$(outcome 1 order 100 64)" ]]
[[ $(outcome 1 order 100 64) != "$(outcome 2 order 100 64)" ]]

build transfers
GPU_SIMULATOR_LOG=log ./transfers
diff - log <<'END'
allocate kind=device device=0 bytes=256
allocate kind=pinned device=0 bytes=64
copy direction=HtoD device=0 stream=0 bytes=32 pinned=0
set device=0 stream=1 bytes=16
copy direction=DtoD device=0 stream=1 bytes=48 pinned=0
copy direction=DtoH device=0 stream=1 bytes=48 pinned=1
free kind=device device=0 bytes=256
free kind=pinned device=0 bytes=64
END
