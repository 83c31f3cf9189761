#!/bin/bash
# A program that asks for offloading has a GPU, even if it only moves data or calls the routines.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

cat >data.c <<'END'
int main(void) {
  int value = 1;
#pragma omp target data map(value)
  value = 2;
  return value != 1;
}
END
cat >routines.c <<'END'
#include <omp.h>
int main(void) {
  return omp_get_num_devices() != 1 || !omp_target_alloc(8, 0);
}
END
for file in data.c routines.c; do
  lite gcc -O2 $file
  has 'Linked by omp-lite' ptx_of a.out
  simulated ./a.out
done
