#!/bin/bash
# Where a native image cannot be made or used, the same objects make one in libgomp's form.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

cp "$SOURCE"/testsuite/gpu/programs/{gpu.h,kernels.c,reductions.c} .
stock=("$GCC" -fopenmp "${offload[@]}")

lite gcc -O2 -c kernels.c reductions.c -DWHOLE_WARPS

# Stock GCC links, for stock libgomp.
"${stock[@]}" -no-pie kernels.o -o by-stock
has_libgomp_image by-stock
simulated ./by-stock

has 'take a whole warp, because it is for sm_53' \
  lite gcc reductions.o -foffload-options="-misa=sm_53 -Wa,--no-verify" -o old
simulated ./old

cat >foreign.c <<'END'
#include <assert.h>
int shared = 5;
#pragma omp declare target to(shared)
int ours(void);

int main(void) {
  int sum = 0;
#pragma omp target teams distribute parallel for SIMD reduction(+ : sum) schedule(dynamic)
  for (int i = 0; i < 100; i++)
    sum += shared;
  assert(sum == 500 && ours() == 505);
}
END
cat >ours.c <<'END'
extern int shared;
#pragma omp declare target to(shared)

int ours(void) {
  int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < 101; i++)
    sum += shared;
  return sum;
}
END
lite gcc -O2 -fPIC -c ours.c

# A stock object's regions are native too, unless they count on a warp.
"${stock[@]}" -O2 -fPIC -DSIMD= -c foreign.c
lacks 'whole warp' lite gcc foreign.o ours.o -o mixed
has_image mixed
simulated ./mixed
"${stock[@]}" -O2 -fPIC -DSIMD=simd -c foreign.c
has 'take a whole warp, because main' lite gcc foreign.o ours.o -o mixed
simulated ./mixed

# A library has both forms, so it runs whichever runtime the program has.
lite gcc -O2 -fPIC -shared kernel.c declared.c -lm -o libkernel.so
has_image libkernel.so
has_libgomp_image libkernel.so
for runtime in '' -lgomp; do
  "$GCC" caller.c -Wl,--no-as-needed $runtime -L. -lkernel -Wl,-rpath,"$PWD" -o caller
  GPU_SIMULATOR_LOG=log$runtime simulated ./caller
done
[[ ! -f log ]] || { lacks 'block=32,' grep launch log && has 'block=32,' grep launch log-lgomp; }
