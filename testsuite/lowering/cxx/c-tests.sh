#!/bin/bash
# The C tests of constructs that mean the same in C++, through the C++ front end.
set -eux

parses() {
  local oldest
  oldest=$(sed -n 's/.*dg-require-gcc \([0-9]*\).*/\1/p' "$1")
  ((GCC_MAJOR >= ${oldest:-0}))
}

for name in allocate{,-directive} atomic-{capture,compare,update} barriers-and-nowait cancel \
  combined-constructs critical data-sharing declare-variant flush for-{non-rectangular,schedules} \
  lastprivate-conditional linear loop-binding masked ordered{,-doacross} parallel-proc-bind scan \
  scope sections simd-results target-{data-sharing,device-pointers,tasks} \
  task-{depend,detach,reductions,scheduling} taskloop teams-distribute \
  declaration-blocks dispatch imperfect-nest metadirective \
  ../map-arrays/{mappers-and-iterators,present-and-devices}; do
  file=$SOURCE/testsuite/lowering/c/$name.c
  parses "$file" || continue
  "$BUILD/bin/omp-lite-g++" -fopenmp -O1 -fchecking -fpermissive -w -D_Alignas=alignas \
    "$file" -latomic -o program
  mapfile -t settings < <(sed -n 's/.*dg-set-target-env-var \(\w*\) "\(.*\)".*/\1=\2/p' "$file")
  env "${settings[@]}" ./program
done

file=$SOURCE/testsuite/lowering/cxx/declarative-directives.cpp
if parses "$file"; then
  "$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -w -x c "$file" -o program
  ./program
fi
