#!/bin/bash
# Identical regions share their code, and regions that differ in one clause do not.
# shellcheck source=../lib/storage.sh
. "$SOURCE/testsuite/lib/storage.sh"

# Prints the address of a function's region, unless folding has left only a jump there.
region_of() {
  nm -S -t d a.out | awk -v name="$1._omp_fn.0" '$4 == name && $2 > 16 { print $1 }'
}

# copies FUNCTION... counts the different pieces of code that their regions have.
copies() {
  for function; do region_of "$function"; done | sort -u | wc -l
}

# check COPIES OPTION...
check() {
  omp-lite-gcc -fopenmp -fchecking -O2 "${@:2}" folding.c
  ./a.out
  [[ $(copies base same) == "$1" ]]
  [[ $(copies base same other_chunk other_sharing with_product with_or) == $(($1 + 4)) ]]
}

check 2 -fno-ipa-icf
check 1 -fipa-icf
check 1 -fipa-icf -flto
command -v ld.gold || exit 77
check 1 -fno-ipa-icf -ffunction-sections -fuse-ld=gold -Wl,--icf=all
