#!/bin/bash
# Kernels that check warps, barriers, calls and the state spaces, in several orders.
# shellcheck source=../lib/simulator.sh
. "$SOURCE/testsuite/lib/simulator.sh"

run_kernels warps 0 1 2
run_kernels functions 0 1
