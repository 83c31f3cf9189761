#!/bin/bash
# What a kernel needs but the device lacks is named when linking. What no kernel reaches is not.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

cat >undefined.c <<'END'
int elsewhere(void);
#pragma omp declare target to(elsewhere)

#pragma omp declare target
__attribute__((noinline)) int helper(void) {
  return elsewhere();
}
#pragma omp end declare target

int main(void) {
  int result = 0;
#pragma omp target map(result)
  result = VALUE;
  return result;
}
END
echo 'int elsewhere(void) { return 0; }' >elsewhere.c
"$GCC" -c elsewhere.c
refuses "helper uses elsewhere on the GPU.*needs 'declare target'" \
  lite gcc undefined.c elsewhere.o -DVALUE='helper()'
lite gcc undefined.c elsewhere.o -DVALUE=0
simulated ./a.out
refuses 'no library for -lnothing' lite gcc undefined.c elsewhere.o -DVALUE=0 -foffload-options=-lnothing
