#!/bin/bash
# Builds each unit test against the runtime in $BUILD and runs it, through $RUNNER if that is set.
set -euxo pipefail

read -ra compiler <<<"$GCC ${FLAGS:-}"
read -ra runner <<<"${RUNNER:-}"
for test in "$SOURCE"/testsuite/unit/*.c; do
  "${compiler[@]}" -O1 -g -Wall -Wextra -Werror -D_GNU_SOURCE -I"$SOURCE/runtime" "$test" \
    "$BUILD/runtime/whole.o" -o unit
  "${runner[@]}" ./unit
done
