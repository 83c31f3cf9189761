#!/bin/bash
# Finding a plugin, what its calls cost, and what goes wrong.
# shellcheck source=mock.bash
. "$SOURCE/testsuite/devices/mock.bash"

lite=("$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking)
"${lite[@]}" -c "$programs/scenes.c"
"${lite[@]}" scenes.o empty-image.o -o scenes
"${lite[@]}" scenes.o -o no-image
"$GCC" scenes.o empty-image.o "$BUILD/lib/libgomp-lite.a" -o archive
"${lite[@]}" -shared -fPIC "$programs/image.c" -o image.so
"$GCC" -fopenmp -foffload=disable "$programs/scenes.c" empty-image.o -o stock

has '^2 devices, ran on a device$' ./scenes where
has '^2 devices, ran on a device$' env MOCK_VERSION=3 OMP_TARGET_OFFLOAD=mandatory ./archive where
has '^2 devices, ran on the host$' env OMP_DEFAULT_DEVICE=2 ./scenes where
has '^0 devices, ran on the host$' env OMP_TARGET_OFFLOAD=disabled ./scenes where
has '^0 devices, ran on the host$' env MOCK_DEVICES=0 ./scenes where
lacks omp-lite: env MOCK_DEVICES=0 ./scenes where
lacks libgomp-plugin env LD_DEBUG=files ./no-image where
has 'version 4 of the plugin interface' env MOCK_VERSION=4 ./scenes where
has 'was not compiled for device 0' env MOCK_IMAGES=1 ./scenes where
has '^8 teams of 4$' env MOCK_LOG=1 OMP_NUM_TEAMS_DEV=8 OMP_TEAMS_THREAD_LIMIT_DEV_0=4 \
  "$BUILD/bin/omp-lite-run" ./stock where
MOCK_IMAGES=1 ./no-image library

mandatory=(env OMP_TARGET_OFFLOAD=mandatory)
refuses 'no device.*not compiled for any' "${mandatory[@]}" ./no-image where
refuses 'no device.*found no device' "${mandatory[@]}" MOCK_DEVICES=0 ./scenes where
refuses 'not compiled for device 0' "${mandatory[@]}" MOCK_IMAGES=1 ./scenes where
refuses 'no device 7: the devices are 0 to 1' "${mandatory[@]}" OMP_DEFAULT_DEVICE=7 ./scenes where
has 'device 7 does not exist' env OMP_DEFAULT_DEVICE=7 ./scenes where
refuses 'child of a fork' ./scenes forked

# A hundred launches allocate twice. Each sends the large array, and all else in one transfer.
MOCK_LOG=1 ./scenes launches | grep -v teams | sort | uniq -c | xargs >calls
[[ $(<calls) == '2 alloc 1 fini 100 from 1 load 100 run 200 to' ]]
MOCK_MEMORY=$((7 << 19)) ./scenes squeeze

refuses "out of memory.*3145728 bytes for 'large'" env MOCK_MEMORY=3000000 ./archive too_large
refuses "'cells.*scenes.c:[0-9]+ .*overlaps 'cells.*scenes.c" ./scenes overlap
refuses "'point.y'.*'point.x'.*same structure" ./scenes late_member

"${lite[@]}" -I"$SOURCE/include" -rdynamic "$programs/tool.c" empty-image.o -o tool
events='host 2, open 1 nvptx, construct 2 on 1: alloc 12 2>1, to 12 2>1, end 2, construct 1 on 1: '
events+='launch 1, end 1, construct 3 on 1: from 12 1>2, delete 12 2>1, end 3, '
[[ $(./tool) == "$events" ]]
