// A loop that prefetches reads nothing outside its arrays, which here lie between unmapped pages.
// { dg-additional-options "-fplugin-arg-omp-force -fdump-tree-all" }
// { dg-additional-options "-fplugin-arg-omp-no-wide-vectors" }

#include <limits.h>
#include <sys/mman.h>

#include "../lowering/check.h"

// So that an array fills its pages, whatever their size.
enum { BYTES = 1 << 16, N = BYTES / sizeof(int) };

static int *fenced_array(void) {
  char *start = mmap(NULL, 3 * BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(start != MAP_FAILED && !mprotect(start + BYTES, BYTES, PROT_READ | PROT_WRITE));
  return (int *)(start + BYTES);
}

static int *key, *cursor, *out;

static void reset(void) {
  for (int i = 0; i < N; i++)
    key[i] = i * 5 % N, cursor[i] = i, out[i] = -1;
}

#define TAKE(counter) __atomic_fetch_add(&(counter), 1, __ATOMIC_RELAXED)

__attribute__((noipa)) static void upwards(int from, const int *k, int *c, int *to) {
#pragma omp parallel for num_threads(1)
  for (int i = from; i < N; i++)
    to[TAKE(c[k[i]])] = i;
}

__attribute__((noipa)) static void downwards(int from, const int *k, int *c, int *to) {
#pragma omp parallel for num_threads(1)
  for (int i = from; i >= 0; i--)
    to[TAKE(c[k[i]])] = i;
}

__attribute__((noipa)) static void skipping_wild_keys(const int *k, int *c, int *to) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < N; i++)
    if ((unsigned)k[i] < N)
      to[TAKE(c[k[i]])] = i;
}

// Each key is wild until the iteration before its own.
__attribute__((noipa)) static void making_its_keys(int *k, int *c, int *to) {
#pragma omp parallel num_threads(1)
  for (int i = 0; i < N - 1; i++) {
    k[i + 1] = i + 1;
    to[TAKE(c[k[i]])] = i;
  }
}

// A key is right only for its own iteration's array, and there is a gap between the two.
__attribute__((noipa)) static void changing_arrays(const int *k, int **arrays, int *to) {
#pragma omp parallel for num_threads(1)
  for (int i = 0; i < N; i++)
    to[TAKE(arrays[i / 40 % 2][k[i]])] = i;
}

// It leaves in the middle of an iteration, and its last key is its array's last.
__attribute__((noipa)) static void leaving_halfway(int last, const int *k, int *c, int *to) {
#pragma omp parallel num_threads(1)
  for (int i = 0;; i++) {
    to[TAKE(c[k[i]])] = i;
    if (i == last)
      break;
    TAKE(c[N - 1]);
  }
}

__attribute__((noipa)) static long add_rows(int n, int m, const int *a) {
  long total = 0;
#pragma omp parallel for num_threads(2) reduction(+ : total)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      total += a[i * m + j] ^ i;
  return total;
}

// It may leave in the middle of a stint.
__attribute__((noipa)) static void deal_until(int n, int stop, const int *k, int **ends) {
#pragma omp parallel num_threads(1)
  for (int i = 0; i < n && k[i] != stop; i++)
    *ends[k[i] % 2]++ = i;
}

static void check_ends(void) {
  for (int length = 1; length < 70; length++) {
    reset();
    upwards(N - length, key, cursor, out);
    downwards(length - 1, key, cursor, out);
    CHECK_EACH(i, N, out[key[i]] == (i < length || i >= N - length ? i : -1));
  }
  reset();
  for (int i = 0; i < N; i++)
    key[i] %= N - 1, cursor[i] = 0;
  leaving_halfway(N - 1, key, cursor, out);
  CHECK(cursor[N - 1] == N - 1 && cursor[0] == 2);
}

static void check_wild_keys(void) {
  static const int wild[] = {-1, N, INT_MIN, INT_MAX};
  reset();
  for (int i = 0; i < N; i += 3)
    key[i] = wild[i % 4];
  skipping_wild_keys(key, cursor, out);
  CHECK_EACH(i, N, out[i * 5 % N] == (i % 3 ? i : -1));

  reset();
  for (int i = 1; i < N; i++)
    key[i] = wild[i % 4];
  making_its_keys(key, cursor, out);
  CHECK_EACH(i, N - 1, out[i] == i);

  reset();
  int *other = fenced_array(), *arrays[] = {cursor, other + N};
  for (int i = 0; i < N; i++)
    key[i] = i / 40 % 2 ? i - N : i, other[i] = i;
  changing_arrays(key, arrays, out);
  CHECK_EACH(i, N, out[i] == i);
}

int main(void) {
  key = fenced_array(), cursor = fenced_array(), out = fenced_array();
  check_ends();
  check_wild_keys();

  reset();
  CHECK(add_rows(N / 16, 16, fenced_array()) == 16L * (N / 16) * (N / 16 - 1) / 2);
  int *ends[] = {out, out + N / 2};
  deal_until(N, key[100], key, ends);
  CHECK(ends[0] == out + 50 && ends[1] == out + N / 2 + 50 && out[49] == 98);
}

// { dg-final { scan-tree-dump-times {prefetches for later atomic} 6 omp_lite_prefetch } }
// { dg-final { scan-tree-dump {= __atomic_load_4} omp_lite_prefetch } }
// { dg-final { scan-tree-dump-times {prefetches the rows that follow} 1 omp_lite_prefetch } }
// { dg-final { scan-tree-dump-times {prefetches past its cursors} 1 omp_lite_prefetch } }
