#!/bin/bash
# Planted races are reported at their lines, and nothing else is.
# shellcheck source=../lib/tsan.sh
. "$SOURCE/testsuite/lib/tsan.sh"

for build in 'lite -O0' 'lite -O1' 'stock -O1'; do
  build "${build% *}" races.c "${build#* }"
  reports_races_of races.c
done
(($(wc -l <planted) >= 30))
for program in races.cpp races.f90 many.c; do
  build lite $program -O1
  reports_races_of $program
done

# A thread-local variable makes it leave each thread's tasks in order, unless it is told not to.
echo '_Thread_local int variable;' >local.c
build lite races.cpp -O1 -x c local.c
is_silent
OMP_LITE_TASK_RACES=true reports_races_of races.cpp
