#!/bin/bash
# An object that needs our runtime never runs on stock libgomp by accident.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

"$BUILD/bin/omp-lite-gcc" -fopenmp -c team.c
refuses 'undefined reference to .omp_lite_' "$GCC" -fopenmp team.o

# The other way round is fine.
"$GCC" -fopenmp -c team.c
"$BUILD/bin/omp-lite-gcc" -fopenmp team.o
runs_on 3 ./a.out
lacks 'libgomp\.so' ldd a.out
