#!/bin/bash
# OpenACC alone is stock GCC's; together with our lowering it is refused.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

use_env
# Without the code saved for devices, which records the options and a random seed.
assembly() {
  "$GCC" -O2 -fopenacc "$@" -S openacc.c -o - | grep -vE 'offload_lto|\.(string|ascii)'
}
assembly >stock.s
assembly -fplugin=./omp.so >plugin.s
cmp stock.s plugin.s
"$BUILD/bin/omp-lite-gcc" -fopenacc -foffload=disable openacc.c
runs_on 1 ./a.out

for flag in -fopenmp -fopenmp-lite; do
  refuses 'sorry, unimplemented: .*-fopenacc' "$GCC" -fplugin=./omp.so $flag -fopenacc -c openacc.c
done
