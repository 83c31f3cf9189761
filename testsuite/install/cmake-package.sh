#!/bin/bash
# find_package(omp-lite) makes the plain compilers use omp-lite.
# shellcheck source=../lib/install.sh
. "$SOURCE/testsuite/lib/install.sh"

install_and_move 'a prefix'
export CC=$GCC CXX=$GXX FC=$GFORTRAN CMAKE_PREFIX_PATH="$PWD/a prefix"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(team C CXX Fortran)
find_package(omp-lite ${WANTED} REQUIRED)
foreach(suffix c cpp f90)
  add_executable(team-${suffix} team.${suffix})
  target_link_libraries(team-${suffix} omp-lite::omp-lite)
endforeach()
END
cmake -G Ninja -B out "-DWANTED=$VERSION"
ninja -C out
for suffix in c cpp f90; do uses_runtime_in 'a prefix/lib' out/team-$suffix; done

cmake out -Domp-lite_USE_STATIC_LIBS=ON -DCMAKE_EXE_LINKER_FLAGS=-static
ninja -C out
for suffix in c cpp f90; do runs_on 3 out/team-$suffix; done

mv "a prefix/lib/omp-lite/gcc-"{"$GCC_MAJOR",99}
refuses "compiler is GNU $GCC_MAJOR, but omp-lite is for: gcc-99" cmake out
refuses 'requested version "99"' cmake out -DWANTED=99
