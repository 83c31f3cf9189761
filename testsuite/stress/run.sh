#!/bin/bash
# Builds the stress tests against the runtime in $BUILD and runs them, through $RUNNER if that is
# set. For a long or a different run, set ROUNDS and SEED.
set -euxo pipefail

read -ra compiler <<<"$GCC ${FLAGS:-}"
read -ra runner <<<"${RUNNER:-}"
seed=${SEED:-0} rounds=${ROUNDS:-18}
"${compiler[@]}" -O2 -g -Wall -Wextra -Werror -Wno-deprecated-openmp -fopenmp \
  -I"$SOURCE/runtime" -c "$SOURCE"/testsuite/stress/*.c
"${compiler[@]}" ./*.o "$BUILD/lib/libgomp-lite.a" -o stress

"${runner[@]}" ./stress "$seed" "$rounds"
# With no polling, every wait goes through the sleep and wake protocol.
OMP_WAIT_POLICY=passive OMP_CANCELLATION=true OMP_MAX_TASK_PRIORITY=2 \
  "${runner[@]}" ./stress $((seed + rounds)) "$rounds"
OMP_CANCELLATION=true "${runner[@]}" ./stress "$seed" $((2 * rounds)) all 2
