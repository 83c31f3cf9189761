#!/bin/bash
# Link-time optimisation of our objects, and of ours with stock ones, either way round.
# shellcheck source=../lib/storage.sh
. "$SOURCE/testsuite/lib/storage.sh"

cat >other.c <<'END'
#include "regions.h"
int other_sum(int n) { return sum_to(n); }
END
sed -i -e 's/sum_to(100)/other_sum(100)/' -e 's/^int main/int other_sum(int);\n&/' regions.c

options=(-fopenmp -foffload=disable -O2 -g -flto -fchecking)
for file in regions other; do
  omp-lite-gcc "${options[@]}" -c $file.c -o $file-lite.o
  "$GCC" "${options[@]}" -c $file.c -o $file-stock.o
  "$GCC" "-fplugin=$PLUGIN" "${options[@]}" -c $file.c -o $file-plugin.o
done

for pair in lite:lite lite:stock stock:lite; do
  objects=("regions-${pair%:*}.o" "other-${pair#*:}.o")
  lacks . omp-lite-gcc "${options[@]}" "${objects[@]}"
  is_lite a.out
done
for partition in max none; do
  omp-lite-gcc "${options[@]}" "${objects[@]}" -flto-partition=$partition 2>/dev/null
  is_lite a.out
done

# Links in which the plugin is not loaded.
"$GCC" "-specs=$BUILD/specs/omp-lite.specs" -fopenmp-lite -foffload=disable -O2 -flto \
  "${objects[@]}"
is_lite a.out
"$GCC" "${options[@]}" regions-plugin.o other-stock.o
is_on_libgomp a.out

for pair in g++:templates.cpp gfortran:team.f90; do
  "omp-lite-${pair%:*}" "${options[@]}" "${pair#*:}"
  is_lite a.out
done
