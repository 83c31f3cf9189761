#!/bin/bash
# LLVM's Archer works as an OMPT tool, in the place of our own annotations.
# shellcheck source=../lib/tsan.sh
. "$SOURCE/testsuite/lib/tsan.sh"

archers=(/usr/lib/llvm-*/lib/libarcher.so)
export OMP_TOOL_LIBRARIES=${ARCHER:-${archers[-1]}} ARCHER_OPTIONS=verbose=1 OMP_NUM_THREADS=3
[[ -f $OMP_TOOL_LIBRARIES ]] || exit 77

for mode in lite stock; do
  build $mode constructs.c -O1 -DFOR_ARCHER
  is_silent
  grep 'Archer detected OpenMP application with TSan' output
done

# It finds the races between threads, and unlike us none within one.
build lite races.c -O1
if run; then false; fi
line_of() {
  grep -n -m 1 "race: $1\$" "$programs/races.c" | cut -d : -f 1
}
for race in both-write nowait-loop after-barrier stolen-task; do
  grep "#0 .*races.c:$(line_of $race) " output
done
if grep "races.c:$(line_of siblings) " output; then false; fi
