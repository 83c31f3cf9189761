#!/usr/bin/env bash
# Under -flto, lanes share no private variable whether or not the link loads the plugin. If it does,
# the loops that are safe are vectorised.
set -eux

"$GXX" -fplugin="$PLUGIN" -fopenmp-simd -O2 -flto -fchecking -c \
  "$SOURCE/testsuite/lowering/simd/privates-in-memory.cpp" -o program.o
"$GXX" -O2 -flto program.o -o program
./program
"$GXX" -fplugin="$PLUGIN" -O2 -flto -fchecking program.o -o program
./program
objdump -d program >code.txt
# Later releases would move the call above the store of its argument.
((GCC_MAJOR > 14)) || grep -E 'call.*_ZGV.*tripled' code.txt
