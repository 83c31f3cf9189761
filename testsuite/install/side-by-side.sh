#!/bin/bash
# Builds for two GCCs share a prefix and one runtime, and leave in either order.
# shellcheck source=../lib/install.sh
. "$SOURCE/testsuite/lib/install.sh"

# The second is this build under another number: scripts/check-gcc-versions uses real ones.
own=("PREFIX=$PWD/prefix" DEFAULT_GCC=no) other=("${own[@]}" GCC_MAJOR=99)
make_built install "${own[@]}"
make_built install "${other[@]}"
[[ $(find prefix -type f -name 'libgomp*.so*' | wc -l) == 1 ]]
[[ $(readlink prefix/bin/omp-lite-gcc) == "omp-lite-gcc-$GCC_MAJOR" ]]
has 'gcc-99/omp.so' prefix/bin/omp-lite-gcc-99 -fopenmp -### team.c

make_built uninstall "${own[@]}"
lacks . find prefix -xtype l -o -name "*-$GCC_MAJOR*"
prefix/bin/omp-lite-gcc -fopenmp team.c
uses_runtime_in prefix/lib a.out

make_built install "${own[@]}" DEFAULT_GCC=yes
make_built uninstall "${other[@]}"
[[ $(readlink prefix/bin/omp-lite-gcc) == "omp-lite-gcc-$GCC_MAJOR" ]]
make_built uninstall "${own[@]}"
lacks . find prefix ! -type d
