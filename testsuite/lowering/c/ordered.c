// Ordered regions run in iteration order under every schedule, even if some iterations skip them.
// { dg-do run }

#include "../check.h"

enum { N = 30 };

static int sequence[N], length;

static void append(int value) {
  if (value == 0)
    linger();
#pragma omp ordered
  sequence[length++] = value;
}

#define CHECK_ORDER(type, ...)                                                                     \
  length = 0;                                                                                      \
  OMP(parallel for num_threads(4) ordered __VA_ARGS__)                                             \
  for (type i = 2 * N; i > 0; i--)                                                                 \
    if (i % 2 == 0)                                                                                \
      append(N - (int)i / 2);                                                                      \
  CHECK_EACH(k, N, length == N && sequence[k] == k)

int main(void) {
  CHECK_ORDER(int, schedule(static));
  CHECK_ORDER(int, schedule(static, 3));
  CHECK_ORDER(long, schedule(dynamic));
  CHECK_ORDER(unsigned long long, schedule(guided, 2));
  CHECK_ORDER(short, schedule(runtime));

  length = 0;
#pragma omp parallel for simd num_threads(3) ordered collapse(2) schedule(static, 2)
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 6; j++) {
#pragma omp ordered threads simd
      sequence[length++] = N - (6 * i + j);
    }
  CHECK_EACH(k, N, sequence[k] == N - k);
}
