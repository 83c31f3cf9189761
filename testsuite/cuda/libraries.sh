#!/bin/bash
# Both forms of code in one process, and libraries that come and go.
# shellcheck source=simulator.bash
. "$SOURCE/testsuite/cuda/simulator.bash"

lite gcc -O2 -shared -fPIC "$programs/library.c" -o native.so
stock -shared -fPIC "$programs/library.c" -o stock.so
lite gcc -O2 -DHAS_REGION "$programs/loader.c" -o loader
"$BUILD/bin/omp-lite-gcc" -fopenmp "$programs/loader.c" -o no-code

has '^412$' ./loader ./native.so ./stock.so
logged 4 '^launch.* stream=0 '
logged 12 '^launch'
has '^12$' ./no-code ./stock.so ./native.so
has '^12$' ./no-code ./native.so ./stock.so

# Native code needs no plugin, though its library has the other form too.
lacks libgomp-plugin env LD_DEBUG=files ./loader ./native.so
