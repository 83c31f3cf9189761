#!/bin/bash
# The inlined paths and the OMP_LITE_ entry points, when stock libgomp gets the standard calls.
set -euxo pipefail

"$GCC" -O1 -fopenmp -I"$SOURCE/runtime" "$SOURCE"/testsuite/stress/*.c -o stress \
  -Wl,--no-as-needed -lgomp -L"$BUILD/lib" -Wl,-rpath,"$BUILD/lib" -lgomp-lite
LD_DEBUG=bindings ./stress 0 1 calls 2>&1 | grep 'libgomp\.so.*GOMP_taskwait'
# Gathering gives the threads seats of ours that the tasks must then not use.
OMP_WAIT_POLICY=passive ./stress 0 10 gathering,calls,batches,reductions
