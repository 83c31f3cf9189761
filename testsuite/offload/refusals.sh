#!/bin/bash
# What -foffload cannot do is an error, before anything is compiled.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

"$GCC" -v 2>&1 | grep '^OFFLOAD_TARGET_NAMES=nvptx-none:amdgcn' || exit 77
compile=("$BUILD/bin/omp-lite-gcc" -fopenmp -c team.c)

refuses "cannot offload to 'amdgcn-amdhsa'" "${compile[@]}" -foffload=amdgcn-amdhsa
if ((GCC_MAJOR < 12)); then
  refuses 'needs GCC 12' "${compile[@]}" -foffload=nvptx-none
elif [[ $("$GCC" -print-prog-name=accel/nvptx-none/mkoffload) != /* ]]; then
  refuses "install the package 'gcc-$GCC_MAJOR-offload-nvptx'" "${compile[@]}" -foffload=nvptx-none
fi
