#!/bin/bash
# ccache hits on the same command, but never across stock GCC, omp-lite and a changed plugin.
# shellcheck source=../lib/storage.sh
. "$SOURCE/testsuite/lib/storage.sh"

# DejaGnu turns ccache off.
unset CCACHE_DISABLE
export CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=/dev/null
# ccache does not trust a file that has only just been written.
touch -d '1 hour ago' team.c

# compiles hit|miss COMMAND...
compiles() {
  ccache --zero-stats
  ccache "${@:2}" -c team.c
  has "cache_$1.1\$" ccache --print-stats
}

each_way() {
  compiles "$1" prefix/bin/omp-lite-gcc -fopenmp
  has omp_lite_parallel nm team.o
  CCACHE_COMPILERCHECK=content compiles "$1" prefix/bin/omp-lite-gcc -fopenmp
  compiles "$1" "$GCC" "-specs=$BUILD/specs/omp-lite.specs" -fplugin=./omp.so -fopenmp-lite
  has omp_lite_parallel nm team.o
  compiles "$1" "$GCC" -fplugin=./omp.so -fopenmp
  lacks omp_lite_ nm team.o
}

# Stands in for a new release: the same size, and other bytes.
install_plugin() {
  rm omp.so
  { cat "$PLUGIN" && echo "$1"; } >omp.so
  touch -d "$1 minutes ago" omp.so
  MAKEFLAGS='' make -s -C "$SOURCE" -o all install "TARGET_GCC=$GCC" "BUILD=$BUILD" \
    "PLUGIN=$PWD/omp.so" "PREFIX=$PWD/prefix"
}

compiles miss "$GCC" -fopenmp
install_plugin 2
each_way miss
each_way hit
install_plugin 1
each_way miss
compiles hit "$GCC" -fopenmp
lacks omp_lite_ nm team.o
