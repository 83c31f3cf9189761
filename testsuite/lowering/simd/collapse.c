// A collapsed nest vectorises along its innermost loop.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

void transform(float *out, const float *in, int rows, int columns) {
#pragma omp simd collapse(2)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      out[i * columns + j] = in[i * columns + j] + (float)i;
}

float total(float (*grid)[100], int rows, int columns) {
  float sum = 0;
#pragma omp simd collapse(2) reduction(+ : sum)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      sum += grid[i][j];
  return sum;
}

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 2 vect } }
