#!/bin/bash
# What -fopenmp and its relatives mean to the wrappers.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

for pair in gcc:team.c g++:team.cpp gfortran:team.f90; do
  wrapper=$BUILD/bin/omp-lite-${pair%:*} file=${pair#*:}
  "$wrapper" -fopenmp "$file"
  is_lite a.out
  "$wrapper" -fopenmp "$file" -fno-openmp
  is_serial a.out
done

wrapper=$BUILD/bin/omp-lite-gcc
"$wrapper" team.c
is_serial a.out
lacks 'fplugin|-lgomp|-pthread' "$wrapper" -### team.c

for options in '-fno-openmp -fopenmp' '-fopenmp -fopenmp' -fopenmp-lite '-fopenmp -O2 -flto' \
  '-fopenmp -Wl,--no-as-needed -lgomp' '-fopenmp -l gomp' '-fopenmp -fopenmp-simd' \
  "-fplugin=$PLUGIN -fopenmp"; do
  # shellcheck disable=SC2086 # A list of words.
  "$wrapper" team.c $options
  is_lite a.out
done

"$wrapper" -fopenmp-simd -O2 simd.c -Wl,--no-as-needed
is_serial a.out
has 'fplugin=.*omp\.so' "$wrapper" -fopenmp-simd -### simd.c

# The plugin must come before its arguments on the compiler's command line.
has 'fplugin=.*fplugin-arg-omp-any' "$wrapper" -fplugin-arg-omp-any -fopenmp -### team.c

use_env
omp-lite-gcc -fopenmp team.c
is_lite a.out
