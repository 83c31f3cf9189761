// simd loops give the serial result for every trip count, with whole vectors and without.
// { dg-do run }

#include "../check.h"

enum { N = 70 };

#pragma omp declare simd uniform(table) linear(i) notinbranch
#pragma omp declare simd uniform(table) inbranch
__attribute__((noinline)) int scaled(const int *table, int i, int factor) {
  return table[i] * factor;
}

static void check_length(int n) {
  _Alignas(32) int in[N], out[N + 4] = {0};
  int i, scratch = -1, last = -1, pair[2], sum = 3, bins[2] = {0};
  float peak = -1;
  for (i = 0; i < N; i++)
    in[i] = i;

#pragma omp simd aligned(in : 32) private(scratch, pair) lastprivate(last) reduction(+ : sum, bins) \
    reduction(max : peak)
  for (i = 0; i < n; i++) {
    pair[i % 2] = scratch = in[i];
    sum += last = pair[i % 2] + scratch;
    bins[i % 2]++;
    peak = (float)in[i] > peak ? (float)in[i] : peak;
  }
  CHECK(i == n && scratch == -1 && last == 2 * (n - 1) && sum == 3 + n * (n - 1));
  CHECK(peak == n - 1 && bins[0] == (n + 1) / 2 && bins[1] == n / 2);

#pragma omp simd safelen(4)
  for (i = 0; i < n; i++)
    out[i + 4] = out[i] + 1;
  CHECK_EACH(k, n, out[k + 4] == k / 4 + 1);

#pragma omp simd nontemporal(out) if (n % 2)
  for (i = 0; i < n; i++)
    out[i] = scaled(in, i, 2) + (i % 3 ? 0 : scaled(in, n - 1 - i, 1));
  CHECK_EACH(k, n, out[k] == 2 * k + (k % 3 ? 0 : n - 1 - k));

  int length = 0;
#pragma omp simd
  for (i = 0; i < n; i++) {
#pragma omp ordered simd
    out[length++] = -i;
#pragma omp atomic
    sum -= 2 * i;
  }
  CHECK_EACH(k, n, out[k] == -k && sum == 3);
}

int main(void) {
  for (int n = opaque(1); n <= N; n++)
    check_length(n);
}
