# shellcheck shell=bash
# For the scripts in driver/, which run in an empty folder and stop at the first failed command.
# omp.exp sets SOURCE, BUILD, PLUGIN, VERSION, GCC, GXX and GFORTRAN.
set -euxo pipefail

cp "$SOURCE"/testsuite/driver/programs/* .
ln -s "$PLUGIN" omp.so
export OMP_LITE_BUILD=$BUILD OMP_NUM_THREADS=3
# Whoever runs the tests may have sourced env.sh.
unset LIBRARY_PATH

use_env() {
  # shellcheck source=../../scripts/env.sh
  . "$SOURCE/scripts/env.sh"
}

# has PATTERN COMMAND... checks that the command succeeds and prints a match; `lacks`, no match.
has() {
  "${@:2}" >output 2>&1 || { cat output && false; }
  grep -E -- "$1" output
}

lacks() {
  "${@:2}" >output 2>&1 || { cat output && false; }
  if grep -E -- "$1" output; then false; fi
}

# refuses PATTERN COMMAND... checks that the command fails with a match, and that GCC did not crash.
refuses() {
  if "${@:2}" >output 2>&1; then return 1; fi
  cat output
  grep -E -- "$1" output
  if grep 'internal compiler error' output; then false; fi
}

# The programs in programs/ print their team's size, and a sum that needs every iteration.
runs_on() {
  has "^$1 threads, sum 5050\$" "${@:2}"
}

# These check a program, then the library or the program that holds its OpenMP code.
is_lite() {
  runs_on 3 "./$1"
  has 'omp_lite_parallel' nm -u "${2:-$1}"
  has 'libgomp-lite\.so\.1' ldd "./$1"
  lacks 'libgomp\.so' ldd "./$1"
}

is_on_libgomp() {
  runs_on 3 "./$1"
  has 'libgomp\.so\.1' ldd "$1"
  lacks 'libgomp-lite' ldd "$1"
}

is_serial() {
  runs_on 1 "./$1"
  lacks 'libgomp' ldd "$1"
}

# GCC 13 counts debug statements as it numbers the blocks of a line.
compare_debug=-fcompare-debug
# shellcheck disable=SC2034 # For the tests.
((GCC_MAJOR != 13)) || compare_debug=-fno-compare-debug
