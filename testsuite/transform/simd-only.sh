#!/bin/bash
# -fopenmp-simd transforms loops too, and needs no runtime for it.
set -eux

cat >tile.c <<'END'
int main(void) {
  long order = 0;
#pragma omp tile sizes(2, 1)
  for (int i = 0; i < 3; i++)
    for (int j = 1; j <= 2; j++)
      order = 10 * order + 2 * i + j;
  return order != 132456;
}
END
"$GCC" -fplugin="$PLUGIN" -fopenmp-simd -O2 -fchecking tile.c
./a.out
