#!/bin/bash
# The size of a launch, and what it costs. The simulator holds 8 blocks of 256 threads at once.
# shellcheck source=simulator.bash
. "$SOURCE/testsuite/cuda/simulator.bash"

"$BUILD/bin/omp-lite-gcc" -fopenmp -O1 "$programs/probe.c" -o probe
export GPU_SIMULATOR_MULTIPROCESSORS=2

# launch EXPECTED [VARIABLE=VALUE]... ./probe ARGUMENT...
launch() {
  rm -f log
  has "$1" env "${@:2}"
}

launch '^grid=8,1,1 block=256,1,1 teams=8 partials=0 stack=0 memory=0 icvs=0,0,0,0 limit=0$' ./probe spmd
launch 'grid=391,1,1 block=256,1,1 teams=391 ' ./probe spmd trips=100000
launch 'grid=2,1,1 block=128,' ./probe spmd trips=200
launch 'grid=1,1,1 ' ./probe spmd trips=0
launch 'grid=1,1,1 block=256,' ./probe spmd trips=100000 teams=1
launch 'grid=1,1,1 ' OMP_NUM_TEAMS_DEV=5 ./probe spmd teams=-2
launch 'grid=50,1,1 block=7,1,1 teams=50 ' ./probe spmd trips=10 teams=50 limit=7
launch 'grid=25,1,1 block=40,' ./probe spmd trips=1000 threads=40 limit=64
launch 'block=64,' ./probe spmd threads=100 limit=64
launch 'block=1024,' ./probe spmd threads=5000
launch 'grid=8,1,1 block=256,1,1 teams=8 partials=8 ' ./probe sum trips=0x7fffffffffffffff
launch 'grid=9000,1,1 block=1,1,1 teams=9000 partials=9000 ' ./probe sum teams=9000 limit=1

launch 'grid=12,1,1 block=160,1,1 teams=12 ' ./probe generic
launch 'grid=3,1,1 block=160,1,1 teams=3 ' ./probe generic trips=3
launch 'grid=12,1,1 block=160,1,1 teams=500 ' ./probe generic teams=500
launch 'block=96,.* icvs=0,0,0,0 limit=33$' ./probe generic limit=33
launch 'block=1024,' ./probe generic limit=-1
launch 'grid=1,1,1 block=32,' ./probe serial teams=1 limit=200

launch 'grid=5,1,1 block=48,.* icvs=1,1,5,48' OMP_DEFAULT_DEVICE_ALL=1 OMP_NUM_TEAMS_DEV=5 \
  OMP_TEAMS_THREAD_LIMIT_DEV_1=48 ./probe spmd
launch 'block=256,' OMP_NUM_THREADS=3 OMP_THREAD_LIMIT=4 ./probe spmd
launch 'block=96,' OMP_NUM_THREADS_DEV=96 ./probe spmd
launch 'block=20,' OMP_THREAD_LIMIT_DEV=20 ./probe spmd threads=64

launch 'grid=2,3,4 block=5,6,7 teams=24 ' ./probe spmd teams=2 grid_y=3 grid_z=4 limit=5 block_y=6 \
  block_z=7
launch 'grid=2,1,1 .* memory=60000 ' ./probe spmd memory=60000
logged 1 '^launch.* shared=60000 '
refuses 'region at probe.c:7 could not be launched.*600000 bytes' ./probe spmd memory=600000
refuses 'region at probe.c:7 could not be launched.*CUDA_ERROR_INVALID_VALUE, from cuLaunchKernel' \
  ./probe spmd teams=1 limit=2000 grid_y=1

# Stacks take an eighth of the memory, and no more than half of what is free.
small=GPU_SIMULATOR_MEMORY=$((1 << 30))
launch 'grid=12,1,1 .* stack=131072 ' OMP_STACKSIZE=1M ./probe block-stacks
launch 'stack=1048576 ' OMP_STACKSIZE_DEV=600K ./probe block-stacks
launch 'grid=3,1,1 block=256,1,1 teams=3 .* stack=131072 ' $small ./probe thread-stacks
launch 'grid=15,1,1 .* stack=32768 ' $small ./probe thread-stacks teams=15
launch 'grid=1,1,1 .* stack=32768 ' $small ./probe thread-stacks ballast=$((1000 << 20))
refuses 'region at probe.c:7 could not be launched.*CUDA_ERROR_OUT_OF_MEMORY' \
  env $small ./probe thread-stacks teams=10000
launch "driver's stacks have 131072 " ./probe recursive
launch "driver's stacks have 32768 " $small ./probe recursive
launch "driver's stacks have 204800 " $small OMP_STACKSIZE_DEV=200K ./probe recursive

# Beside the launches there is one slab, one pinned buffer, and the report's copy back.
launch grid ./probe spmd repeat=20
logged 20 '^launch'
logged 3 '^(allocate|free|copy|set)'
launch grid ./probe sum repeat=20
logged 20 '^set .* bytes=64$'
logged 4 '^(allocate|free|copy)'
launch grid ./probe thread-stacks repeat=20
logged 4 '^(allocate|free|copy|set)'
launch grid ./probe indirect repeat=20
logged 20 '^copy direction=HtoD.* pinned=1'
logged 2 '^(allocate|free)'
[[ $(kernel_streams) == 1 ]]

refuses 'could not load the code of the program.*CUDA_ERROR_INVALID_PTX' env \
  PROBE_PTX=$'.version 6.3\n.target sm_75\n.address_size 64\nnonsense' ./probe spmd
grep 'the CUDA driver says: .*nonsense' output
refuses 'no device.*CUDA_ERROR_NO_DEVICE' env GPU_SIMULATOR_DEVICES=0 ./probe spmd
mkdir old
"$GCC" -shared -x c /dev/null -o old/libcuda.so.1
refuses 'no device.*libcuda.so.1 has no cuInit' env LD_LIBRARY_PATH=old ./probe spmd
