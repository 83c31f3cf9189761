#!/bin/bash
# Meson's dependency('openmp').
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cat >meson.build <<'END'
project('team', 'c', 'cpp', 'fortran')
foreach language, suffix : {'c': 'c', 'cpp': 'cpp', 'fortran': 'f90'}
  openmp = dependency('openmp', language: language)
  executable('team-' + suffix, 'team.' + suffix, dependencies: openmp)
endforeach
END

export PATH=$BUILD/bin:$PATH
# Meson rejects the _OPENMP of any GCC that is newer than itself.
if ! CC=omp-lite-gcc CXX=omp-lite-g++ FC=omp-lite-gfortran meson setup out; then
  CC=$GCC CXX=$GXX FC=$GFORTRAN meson setup stock || exit 77
  false
fi
ninja -C out
for suffix in c cpp f90; do is_lite out/team-$suffix; done
