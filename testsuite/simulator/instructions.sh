#!/bin/bash
# The result of each instruction in ptx/instructions.txt.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

build instructions
./instructions "$tests/ptx/instructions.txt" all.ptx
check_with_ptxas all.ptx
