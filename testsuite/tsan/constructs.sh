#!/bin/bash
# A race-free use of every construct gets no report.
# shellcheck source=../lib/tsan.sh
. "$SOURCE/testsuite/lib/tsan.sh"

export OMP_CANCELLATION=true OMP_MAX_TASK_PRIORITY=2
for build in 'lite -O0' 'lite -O2' 'plugin -O1' 'stock -O1'; do
  build "${build% *}" constructs.c "${build#* }"
  OMP_NUM_THREADS=3 is_silent
done
build lite constructs.c -O1
OMP_NUM_THREADS=1 is_silent
OMP_NUM_THREADS=10 OMP_CANCELLATION=false is_silent
OMP_NUM_THREADS=3 OMP_LITE_TASK_RACES=false is_silent
