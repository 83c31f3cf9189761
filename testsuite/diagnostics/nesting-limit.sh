#!/bin/bash
# Constructs nest 2,000 deep. Beyond that comes one located error, however far beyond.
set -eux

compile_nest() {
  {
    echo 'void work(void); void nest(void) {'
    seq "$1" | sed 's/.*/#pragma omp taskgroup/'
    echo 'work(); }'
  } >nest.c
  "$GCC" -fplugin="$PLUGIN" -fopenmp -fchecking -fdiagnostics-plain-output -S nest.c 2>messages
}

compile_nest 2000
[[ ! -s messages ]]
for depth in 2001 5000; do
  if compile_nest $depth; then exit 1; fi
  cat messages
  [[ $(grep -c error messages) == 1 ]]
  grep '^nest.c:2002:.*error: OpenMP constructs are nested more than 2000 deep' messages
done
