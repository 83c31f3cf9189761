#!/bin/bash
# Which loops get the lanes of a warp, as the comments in the programs say.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

# check DRIVER FILE
check() {
  local line expected
  lite "$1" -O2 -g -fchecking -fplugin-arg-omp-explain "$2" -lm 2>notes
  has_image a.out
  ./a.out
  grep -n 'expect: ' "$2" >expectations
  while IFS=: read -r line _ expected; do
    grep "^$2:$((line + 1)):.*on a GPU" notes >said || echo ' nothing' >said
    grep -F "$expected" said
  done <expectations
}

check g++ lanes.cpp
check gfortran lanes.f90
check gcc lanes.c
has 'shfl\.sync\.bfly' ptx_of a.out
has 'red\.add\.f64' ptx_of a.out
