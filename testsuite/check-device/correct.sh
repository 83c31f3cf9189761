#!/bin/bash
# Correct programs get their results and no report, however they were built.
# shellcheck source=../lib/check-device.sh
. "$SOURCE/testsuite/lib/check-device.sh"

compile lite correct.c -O2 -o program
prints 'done' ./program many
compile "$plainest" correct.c -O1 -o program
prints 'done' ./program
compile lite correct.c -O2 -flto -fdata-sections -Wl,--gc-sections -s -no-pie -o program
prints 'done' ./program
compile lite correct.c -static -o program
prints 'done' ./program
(ulimit -v 4000000 && prints 'done' ./program)

compile lite objects.cpp -o program
prints '9 0' ./program
compile lite variants.c -O1 -o program
# A GCC that cannot offload drops a variant for `nohost` as it parses it.
if gcc_can_offload; then prints '135;245;' ./program; else prints '135;145;' ./program; fi
