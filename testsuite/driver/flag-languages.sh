#!/bin/bash
# The advertised command, in each language, dynamic and static.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

use_env
for pair in "$GCC:team.c" "$GXX:team.cpp" "$GFORTRAN:team.f90"; do
  compiler=${pair%:*} file=${pair##*:}
  "$compiler" -fplugin=./omp.so -fopenmp-lite "$file"
  is_lite a.out
  lacks . "$compiler" -fplugin=./omp.so -fopenmp-lite -static "$file" -o static
  runs_on 3 ./static
  has omp_lite_parallel nm static
  "$compiler" -fplugin=./omp.so -fopenmp "$file"
  is_on_libgomp a.out
  lacks omp_lite_ nm a.out
done
