#!/bin/bash
# Preprocessing apart, as distcc does, or with -save-temps, changes nothing in the output.
# shellcheck source=../lib/storage.sh
. "$SOURCE/testsuite/lib/storage.sh"

cp team.f90 team.F90
for case in gcc:regions.c:i g++:templates.cpp:ii gfortran:team.F90:f90; do
  IFS=: read -r driver file suffix <<<"$case"
  lite=("omp-lite-$driver" -fopenmp -fchecking -O2)
  "${lite[@]}" -S "$file" -o direct.s

  mkdir "$driver"
  "${lite[@]}" -E "$file" -o "$driver/apart.$suffix"
  "${lite[@]}" -S "$driver/apart.$suffix" -o apart.s
  diff <(grep -v '\.file' direct.s) <(grep -v '\.file' apart.s)

  "${lite[@]}" -save-temps=obj "$file" -o "$driver/kept"
  is_lite "$driver/kept"
  diff direct.s "$driver"/kept*.s
done
