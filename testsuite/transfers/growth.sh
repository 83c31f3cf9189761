#!/bin/bash
# Builds the runtime for the simulated machine and counts its cache-line transfers.
# `make bench-transfers` runs this too.
set -euo pipefail

here=$SOURCE/testsuite/transfers
compile=("$GCC" -O1 -Wall -Wextra -Werror -D_GNU_SOURCE -D_Thread_local= -I"$here"
  -I"$SOURCE/runtime" -I"$SOURCE/include")
unset "${!OMP_@}" "${!GOMP_@}"

sources=("$here/operations.c")
for file in "$SOURCE"/runtime/*/*.c "$SOURCE"/runtime/*/*/*.c; do
  case $file in
  */os/thread.c | */base/spin.c | */shared_only.c) ;;
  *) sources+=("$file") ;;
  esac
done
"${compile[@]}" -fsanitize=thread --param tsan-instrument-func-entry-exit=0 -Wno-tsan \
  -Wno-builtin-declaration-mismatch -r -nostdlib "${sources[@]}" -o instrumented.o
"${compile[@]}" "$here/machine.c" instrumented.o -Wl,--wrap=memcpy,--wrap=memcmp -o transfers
OMP_LITE_HEAP=false ./transfers # The machine has no place for a real lock or thread.
