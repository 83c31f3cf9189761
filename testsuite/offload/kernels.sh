#!/bin/bash
# Which regions every thread runs from the start, as the comments in the programs say.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

for file in "$SOURCE"/testsuite/gpu/programs/kernels.{c,cpp,f90}; do
  explains 'kernel:' "$file" lite "$(driver_for "$file")" -O2 -c
done
