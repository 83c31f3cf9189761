#!/bin/bash
# Spoilt directives may get any error that has a location, but must not crash or hang the compiler.
# FUZZ_SEEDS="FIRST LAST" makes the run longer.
set -euo pipefail
((GCC_MAJOR < 15)) || exit 77 # Its own parser takes `interop`, and crashes.

"$GCC" -O1 "$SOURCE/testsuite/fuzz/directives.c" -o directives
read -r first last <<<"${FUZZ_SEEDS:-1 25}"
ulimit -v 2000000

failures=0
for ((seed = first; seed <= last; seed++)); do
  ./directives "$seed" >spoilt.c
  for driver in gcc g++; do
    status=0
    timeout 100 "$BUILD/bin/omp-lite-$driver" -fopenmp -fchecking -fdiagnostics-plain-output -w \
      -S spoilt.c -o /dev/null 2>messages || status=$?
    if grep -E 'internal compiler error|confused by earlier|^[^:]*: (fatal )?error' messages ||
      ((status > 1)); then
      echo "seed $seed, $driver: status $status"
      failures=$((failures + 1))
    fi
  done
done
((failures == 0))
