#!/usr/bin/env bash
# The kernels store at run-time indices only into private variables. AVX-512 could scatter to those,
# and all the lanes would then share them. This needs no processor that has it.
set -eux

ONLY_KERNELS=1 "$SOURCE/testsuite/random/run" --write 0 40 >kernels.c
"$GCC" -fplugin="$PLUGIN" -fopenmp -O2 -march=skylake-avx512 -fchecking -w -S kernels.c
sed -n '/^program_.*:$/,/\.size/p' kernels.s >programs.s
grep -q ymm programs.s
# After GCC 14, a loop that stores and then calls such a function is not vectorised.
((GCC_MAJOR > 14)) || grep -q 'call.*_ZGV' programs.s
[[ $(grep -cE 'vp?scatter' programs.s) == 0 ]]
