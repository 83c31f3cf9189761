// A loop gets no second version if it needs none, or if the vectoriser makes nothing of it.
// { dg-do compile }
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }

void plain(float *to, const float *from, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; i++)
    to[i] = from[i + 1];
}

void scatter(float *to, const int *places, unsigned count) {
#pragma omp parallel for
  for (unsigned i = 0; i < count; i++)
    to[places[i + 1]] = 0;
}

void recurrence(float *cells, unsigned rows, unsigned columns) {
#pragma omp parallel for
  for (unsigned i = 0; i < rows; i++)
    for (unsigned j = 1; j < columns; j++)
      cells[i * columns + j] *= cells[i * columns + j - 1];
}

void no_such_vectors(long double *cells, unsigned count) {
#pragma omp parallel for
  for (unsigned i = 0; i < count; i++)
    cells[i + 1] *= 3;
}

void with_branch(int *cells, unsigned count) {
#pragma omp parallel for
  for (unsigned i = 0; i < count; i++)
    cells[i + 1] = 1000 / (cells[i + 1] & 1 ? cells[i + 1] ^ 6 : cells[i + 1] * 5 + 3);
}

float sum(const float *cells, unsigned count) {
  float total = 0;
#pragma omp parallel for reduction(+ : total)
  for (unsigned i = 0; i < count; i++)
    total += cells[i + 1];
  return total;
}

void serial(float *cells, unsigned count, unsigned shift) {
  for (unsigned i = 0; i < count; i++)
    cells[i + shift] *= 3;
}

// { dg-final { scan-tree-dump-not {a version for} omp_lite_guarded } }
// { dg-final { scan-tree-dump-not {is_vectorised} optimized } }
