#!/bin/bash
# The device works under sanitizers and gdb.
# shellcheck source=../lib/check-device.sh
. "$SOURCE/testsuite/lib/check-device.sh"

"$GCC" -c main.c
for sanitizer in address,undefined thread; do
  compile lite correct.c -O1 "-fsanitize=$sanitizer" -Wno-tsan -o program
  # Older sanitizers cannot live with a newer kernel's address randomisation.
  TSAN_OPTIONS=atexit_sleep_ms=0 prints 'done' setarch -R ./program
done

compile lite planted.c -rdynamic main.o -o program
ends 0 gdb -nx -batch -ex run --args ./program shallow_copy wrong
grep "used the pointer 'grid.cells'" err
