#!/bin/bash
# -fopenmp-lite without the plugin gives one message, which says what to add.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

use_env
for pair in "$GCC:team.c" "$GXX:team.cpp" "$GFORTRAN:team.f90"; do
  refuses 'error: -fopenmp-lite needs .*-fplugin=' "${pair%:*}" -fopenmp-lite "${pair##*:}"
  [[ $(wc -l <output) == 1 && ! -e a.out ]]
done
