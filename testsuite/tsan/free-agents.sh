#!/bin/bash
# A task on a free agent has the order that OpenMP promises, and no more.
# shellcheck source=../lib/tsan.sh
. "$SOURCE/testsuite/lib/tsan.sh"

export OMP_NUM_THREADS=4
build lite free-agents.c -O1
is_silent
OMP_LITE_TASK_RACES=false is_silent
build lite free-agents.c -O1 -DRACES=1
reports_races_of free-agents.c
