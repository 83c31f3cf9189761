// A loop whose index might wrap is vectorised in a version for when it does not.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }
// { dg-additional-options "-fplugin-arg-omp-no-wide-vectors" }

#include <cstddef>

#include "../lowering/check.h"

enum { N = 1000, ROWS = 10, COLUMNS = N / ROWS };

#define KERNEL __attribute__((noipa)) static void

static int in[N + 2], out[N + 2];

template <class Body> KERNEL for_each(size_t begin, size_t end, const Body &body) {
#pragma omp parallel for num_threads(3)
  for (size_t i = begin; i < end; i++)
    body(i);
}

KERNEL narrowed(int *to, const int *from, size_t begin, size_t end) {
  for_each(begin, end, [=](int i) { to[i] = from[i - 1] + from[i + 1] + i; });
}

KERNEL narrowed_to_unsigned(int *to, const int *from, size_t begin, size_t end) {
  for_each(begin, end, [=](unsigned i) { to[i] = 2 * from[i]; });
}

KERNEL in_named_arrays(size_t begin, size_t end) {
  for_each(begin, end, [](int i) { out[i] = 3 * in[i]; });
}

KERNEL by_rows(int *to, const int *from, unsigned rows, unsigned columns) {
#pragma omp parallel for num_threads(3)
  for (unsigned i = 0; i < rows; i++)
    for (unsigned j = 0; j < columns; j++)
      to[i * columns + j] = 4 * from[i * columns + j];
}

KERNEL shifted(int *to, const int *from, unsigned count, unsigned shift) {
#pragma omp parallel for simd num_threads(3)
  for (unsigned i = 0; i < count; i++)
    to[i] = 5 * from[i + shift];
}

KERNEL under_wide_bound(int *to, const int *from, size_t count) {
#pragma omp parallel num_threads(1)
  for (unsigned i = 0; i < count; i++)
    to[i] = 6 * from[i];
}

// It becomes a call of memset.
KERNEL cleared(int *cells, size_t count) {
  for_each(0, count, [=](int i) { cells[i] = 0; });
}

// These two really wrap, for some arguments.
KERNEL in_ring(int *to, const int *ring, int first, int count) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < count; i++)
    to[i] = 7 * ring[(unsigned char)(first + i)];
}

KERNEL in_signed_ring(int *to, const int *middle, int first, int count) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < count; i++)
    to[i] = 8 * middle[(signed char)(first + i + 1)];
}

int main() {
  for (int i = 0; i < N + 2; i++)
    in[i] = i;
  // The wide index need not fit, as long as its low bits do not wrap.
  for (size_t high = 0; high < 3; high++) {
    size_t base = high << (4 * sizeof(size_t)) & ~(size_t)~0U;
    narrowed(out, in, base + 1, base + N);
    CHECK_EACH(i, N - 1, out[i + 1] == 3 * (i + 1));
    narrowed_to_unsigned(out, in, base, base + N);
    CHECK_EACH(i, N, out[i] == 2 * i);
    in_named_arrays(base, base + N);
    CHECK_EACH(i, N, out[i] == 3 * i);
  }
  by_rows(out, in, ROWS, COLUMNS);
  CHECK_EACH(i, N, out[i] == 4 * i);
  shifted(out, in, N, 2);
  CHECK_EACH(i, N, out[i] == 5 * (i + 2));
  under_wide_bound(out, in, N);
  CHECK_EACH(i, N, out[i] == 6 * i);
  cleared(out, N);
  CHECK_EACH(i, N, out[i] == 0);
  for (int first = 0; first < 300; first++) {
    in_ring(out, in, first, 100);
    CHECK_EACH(i, 100, out[i] == 7 * ((first + i) % 256));
    in_signed_ring(out, in + 128, first, 100);
    CHECK_EACH(i, 100, out[i] == 8 * ((first + i + 129) % 256));
  }
}

// { dg-final { scan-tree-dump-times {a version for when no index wraps} 9 omp_lite_guarded } }
