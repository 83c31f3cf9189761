// A region that cannot tell gives the same results on fewer threads, bit for bit.
// { dg-additional-options "-fplugin-arg-omp-force -fplugin-arg-omp-sums-in-order -fdump-ipa-all" }
#include <assert.h>
#include <omp.h>
#include <string.h>

enum { N = 1000, MOST_THREADS = 70 };
static double data[N];

struct results {
  double sum, product;
  int owners[N], counts[N], last, visits[MOST_THREADS];
};

// A fence for `wait` keeps a region on its whole team.
#define OMP(...) _Pragma(#__VA_ARGS__)
// clang-format off
#define REGIONS(name, wait) \
  static __attribute__((noipa)) void name(struct results *out, int n, int threads) { \
    double sum = 0.1, product = 1; \
    int count = 0, last = -1; \
    OMP(omp parallel for num_threads(threads) reduction(+ : sum) reduction(* : product)) \
    for (int i = 0; i < n; i++) \
      wait, sum += data[i], product *= 1 + data[i] / 1e6; \
    OMP(omp parallel for num_threads(threads) firstprivate(count) lastprivate(last)) \
    for (int i = 0; i < n; i++) \
      wait, out->counts[last = i] = count++; \
    OMP(omp parallel for num_threads(threads)) \
    for (int i = 0; i < n; i++) \
      wait, out->owners[i] = omp_get_thread_num() + 100 * omp_get_num_threads(); \
    OMP(omp parallel num_threads(threads)) \
    wait, out->visits[omp_get_thread_num()]++; \
    out->sum = sum, out->product = product, out->last = last; \
  }
// clang-format on

REGIONS(in_turns, (void)0)
REGIONS(whole_team, __atomic_signal_fence(__ATOMIC_SEQ_CST))

static __attribute__((noipa)) void one_call(double *to, int n) {
  double square;
#pragma omp parallel for private(square) num_threads(3)
  for (int i = n - 1; i >= 0; i--) {
    square = data[i] * data[i];
    to[i] += square;
  }
}

static void check_one_call(void) {
  for (int n = 0; n < N; n = 2 * n + 1) {
    double to[N] = {0};
    for (int run = 0; run < 4; run++)
      one_call(to, n);
    for (int i = 0; i < N; i++)
      assert(i < n ? to[i] > 3.9 * data[i] * data[i] && to[i] < 4.1 * data[i] * data[i]
                   : to[i] == 0);
  }
}

int main(void) {
  static struct results expected, actual;
  for (int i = 0; i < N; i++)
    data[i] = 1e3 / (i + 3);
  check_one_call();
  for (int threads = 2; threads <= MOST_THREADS; threads += 1 + threads / 3)
    for (int n = 1; n < N; n = 3 * n + 2) {
      memset(&expected, 0, sizeof expected);
      whole_team(&expected, n, threads);
      assert(expected.last == n - 1 && expected.visits[threads - 1] == 1);
      for (int run = 0; run < 9; run++) {
        memset(&actual, 0, sizeof actual);
        in_turns(&actual, n, threads);
        assert(actual.product == expected.product && actual.last == expected.last);
        assert(actual.sum == expected.sum);
        assert(!memcmp(actual.owners, expected.owners, sizeof actual.owners) &&
               !memcmp(actual.counts, expected.counts, sizeof actual.counts) &&
               !memcmp(actual.visits, expected.visits, sizeof actual.visits));
      }
    }
}

// { dg-final { scan-tree-dump-times {in_turns\S* may take turns} 4 omp_lite_turns { target lite } } }
// { dg-final { scan-tree-dump-not {whole_team\S* may take turns} omp_lite_turns { target lite } } }

// { dg-final { scan-tree-dump-times {or be called} 1 omp_lite_turns { target lite } } }
