#!/bin/bash
# Build systems see the compiler behind a wrapper; people see omp-lite as well.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

for pair in "$GCC:gcc" "$GXX:g++" "$GFORTRAN:gfortran"; do
  compiler=${pair%:*} wrapper=$BUILD/bin/omp-lite-${pair##*:}
  has "omp-lite $VERSION" "$wrapper" --version
  [[ $(head -n 1 output) == "$("$compiler" --version | sed -n 1p)" ]]
  [[ $("$wrapper" -dumpfullversion) == "$("$compiler" -dumpfullversion)" ]]
  has '^ +-fopenmp .*omp-lite' "$wrapper" --help
  has '^gcc version' "$wrapper" -v
done
