#!/bin/bash
# Loaded into another version of GCC, the plugin says so and nothing else.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

own=$("$GCC" -dumpfullversion) other=
for candidate in $(compgen -c | grep -xE 'gcc-[0-9]+'); do
  [[ $("$candidate" -dumpfullversion) == "$own" ]] || other=$candidate
done
[[ -n $other ]] || exit 77

refuses "built for GCC $own" "$other" -fplugin=./omp.so -fopenmp -c team.c
grep -F "$("$other" -dumpfullversion)" output
if grep 'undefined symbol' output; then false; fi
