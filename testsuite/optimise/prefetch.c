// Each shape of loop gets prefetches, and is right through rests and trials, and when it is short.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }
// { dg-additional-options "-fplugin-arg-omp-no-wide-vectors" }

#include "../lowering/check.h"

enum { N = 1 << 19, COLUMNS = 19, BUCKETS = 1 << 17, ROUNDS = 6 };

static int keys[N], out[N], counts[BUCKETS], product[N];
static const int *rows[N];

__attribute__((noipa)) static void dense(int n, int m, const int *a, const int *x, int *y) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int j = 0; j < m; j++)
      sum += a[i * m + j] * x[j];
    y[i] = sum;
  }
}

// It is orphaned, and carries a sum and the row's start from one stint to the next.
__attribute__((noipa)) static long sparse(int n, const int **starts, const int *x) {
  long total = 0;
#pragma omp for nowait
  for (int i = 0; i < n; i++)
    for (const int *column = starts[i]; column < starts[i + 1]; column++)
      total += (long)i * x[*column];
  return total;
}

__attribute__((noipa)) static void deal(int n, const int *key, int *cursor, int *to) {
#pragma omp parallel num_threads(1)
  for (int i = 0; i < n; i++)
    to[--cursor[key[i]]] = i;
}

__attribute__((noipa)) static void deal_atomically(int n, const int *key, int *cursor, int *to) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < n; i++)
    to[__sync_fetch_and_add(&cursor[key[i]], 1)] = key[i];
}

__attribute__((noipa)) static void deposit(int n, const int *key, double *cells) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    cells[key[i] / 2] += 0.5;
  }
}

static void check_rows(int n) {
  dense(n, COLUMNS, keys, out, product);
  long expected = 0, total = 0;
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int j = 0; j < COLUMNS; j++)
      sum += keys[i * COLUMNS + j] * out[j];
    CHECK(product[i] == sum);
    rows[i + 1] = (rows[i] ?: (rows[i] = keys)) + i % COLUMNS;
    for (const int *column = rows[i]; column < rows[i + 1]; column++)
      expected += (long)i * keys[*column];
  }
#pragma omp parallel num_threads(2) reduction(+ : total)
  total += sparse(n, rows, keys);
  CHECK(total == expected);
}

// Each key comes once in every BUCKETS items.
static void check_scatters(void) {
  enum { EACH = N / BUCKETS };
  static double cells[BUCKETS / 2];
  for (int k = 0; k < BUCKETS; k++)
    counts[k] = (k + 1) * EACH, cells[k / 2] = 0;
  deal(N, keys, counts, out);
  CHECK_EACH(i, N, out[(keys[i] + 1) * EACH - 1 - i / BUCKETS] == i);
  deal_atomically(N, keys, counts, out);
  CHECK_EACH(i, N, out[i] == i / EACH);
  deposit(N, keys, cells);
  CHECK_EACH(k, BUCKETS / 2, cells[k] == EACH);
}

int main(void) {
  for (unsigned i = 0; i < N; i++)
    keys[i] = i * 40503 % BUCKETS, out[i] = i % 7;
  for (int n = 0; n < 300; n++)
    check_rows(n);
  for (int round = 0; round < ROUNDS; round++)
    check_rows(N / COLUMNS);
  for (int round = 0; round < ROUNDS; round++)
    check_scatters();
}

// { dg-final { scan-tree-dump-times {prefetches the rows that follow} 2 omp_lite_prefetch } }
// { dg-final { scan-tree-dump-times {prefetches past its cursors} 1 omp_lite_prefetch } }
// { dg-final { scan-tree-dump-times {prefetches for later atomic} 2 omp_lite_prefetch } }
// { dg-final { scan-tree-dump {vector\(4\) int} omp_lite_prefetch } }
