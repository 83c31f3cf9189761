// A simd loop's scan of numbers is vectorised, and right at every length. One of bytes is not.
// { dg-additional-options "-fdump-tree-vect-details" }

#include "../lowering/check.h"

enum { N = 70 };

static int in[N], sums[N], mixes[N];
static float fractions[N], before[N];
static unsigned char bytes[N];

__attribute__((noipa)) static int inclusive(int n) {
  int sum = 5, mixed = 2;
#pragma omp simd reduction(inscan, + : sum) reduction(inscan, ^ : mixed)
  for (int i = 0; i < n; i++) {
    sum += in[i], mixed ^= in[i];
#pragma omp scan inclusive(sum, mixed)
    sums[i] = sum, mixes[i] = mixed;
  }
  return sum;
}

__attribute__((noipa)) static float exclusive(int n) {
  float sum = 1;
#pragma omp simd reduction(inscan, + : sum)
  for (int i = 0; i < n; i++) {
    before[i] = sum;
#pragma omp scan exclusive(sum)
    sum += fractions[i];
  }
  return sum;
}

__attribute__((noipa)) static void wrapping(int n) {
  unsigned char sum = 0;
#pragma omp simd reduction(inscan, + : sum)
  for (int i = 0; i < n; i++) {
    sum += in[i];
#pragma omp scan inclusive(sum)
    bytes[i] = sum;
  }
}

int main(void) {
  for (int n = 0; n < N; n++) {
    int total = inclusive(n), sum = 5, bits = 2;
    float fraction = exclusive(n);
    wrapping(n);
    for (int i = 0; i < n; i++) {
      CHECK(before[i] == 1 + (sum - 5) / 4.0F);
      sum += in[i], bits ^= in[i];
      CHECK(sums[i] == sum && mixes[i] == bits && bytes[i] == (unsigned char)(sum - 5));
    }
    CHECK(total == sum && fraction == 1 + (sum - 5) / 4.0F);
    in[n] = n * 37 % 50;
    fractions[n] = in[n] / 4.0F;
  }
}

// { dg-final { scan-tree-dump-times {vectorized 1 loops in function} 2 vect } }
