#!/bin/bash
# find_package(OpenMP) links the runtime by its absolute path, which must be ours.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(team C CXX Fortran)
find_package(OpenMP REQUIRED)
add_executable(team-f90 team.f90)
target_link_libraries(team-f90 OpenMP::OpenMP_Fortran)
add_executable(team-cpp team.cpp)
target_link_libraries(team-cpp OpenMP::OpenMP_CXX)

# With link-time optimisation, CMake archives with a gcc-ar that is named like the compiler.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_library(team STATIC team.c)
target_link_libraries(team PRIVATE OpenMP::OpenMP_C)
add_executable(team-c empty.c)
target_link_libraries(team-c team)
END
touch empty.c

PATH=$BUILD/bin:$PATH CC=omp-lite-gcc CXX=omp-lite-g++ FC=omp-lite-gfortran cmake -G Ninja -B out
[[ $(sed -n 's/^OpenMP_gomp-lite_LIBRARY:FILEPATH=//p' out/CMakeCache.txt) -ef \
  $BUILD/lib/libgomp-lite.so ]]
ninja -C out
lacks 'libgomp\.' ninja -C out -t commands
for suffix in c cpp f90; do is_lite out/team-$suffix; done
