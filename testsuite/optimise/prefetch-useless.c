// Loops that could gain nothing from prefetches are left as they are.
// { dg-do compile }
// { dg-additional-options "-fdump-tree-all" }

void without_openmp(int n, int m, const double *a, double *y) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < m; j++)
      sum += a[i * m + j];
    y[i] = sum;
  }
}

void stencil(int n, int m, const double *a, double *b) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++)
      b[i * m + j] = a[i * m + j] + a[(i - 1) * m + j];
}

void sliding_window(long n, long m, const double *a, const double *weight, double *y) {
#pragma omp parallel for
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long j = 0; j < m; j++)
      sum += a[i + j] * weight[j];
    y[i] = sum;
  }
}

void columns(long n, const double *a, double *y) {
#pragma omp parallel for
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long j = 0; j < n; j++)
      sum += a[j * n + i];
    y[i] = sum;
  }
}

void few_rows(long m, const double *a, double *y) {
#pragma omp parallel
  for (int i = 0; i < 20; i++) {
    double sum = 0;
    for (long j = 0; j < m; j++)
      sum += a[i * m + j];
    y[i] = sum;
  }
}

void one_cursor(int n, const int *a, int *cursor, int *out) {
#pragma omp parallel
  for (int i = 0; i < n; i++)
    out[(*cursor)++] = a[i];
}

void transpose(int n, const long *starts, const int *columns, int *cursor, int *out) {
#pragma omp parallel
  for (int i = 0; i < n; i++)
    for (long j = starts[i]; j < starts[i + 1]; j++)
      out[cursor[columns[j]]++] = i;
}

void many_small_matrices(long n, long m, const double *a, double *y) {
#pragma omp parallel for
  for (long e = 0; e < n; e++)
    for (long i = 0; i < m; i++) {
      double sum = 0;
      for (long j = 0; j < m; j++)
        sum += a[(e * m + i) * m + j];
      y[e * m + i] = sum;
    }
}

int histogram[1024];

void few_counters(int n, const int *key) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    histogram[key[i]]++;
  }
}

// { dg-final { scan-tree-dump-not {prefetches|__builtin_prefetch} omp_lite_prefetch } }
