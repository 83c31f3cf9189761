// Loops whose clauses forbid running iterations side by side.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

int out[1024], in[1024];

// These two would vectorise at -O2 with no directive at all.
void if_false(void) {
#pragma omp simd if (0)
  for (int i = 0; i < 1024; i++)
    out[i] = in[i] + 1;
}

void one_lane(void) {
#pragma omp simd simdlen(1)
  for (int i = 0; i < 1024; i++)
    out[i] = in[i] + 2;
}

void none_are_safe(int *cells, int distance, int n) {
#pragma omp simd safelen(1)
  for (int i = 0; i < n; i++)
    cells[i + distance] = cells[i] + 1;
}

void ordered(int *cells, int distance, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++) {
#pragma omp ordered simd
    cells[i + distance] = cells[i] + 1;
  }
}

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 0 vect } }
