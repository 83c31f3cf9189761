// Loops that must get a warp's lanes, loops that must not, and the results of both. A comment
// before a directive says what -fplugin-arg-omp-explain must say of it.
#include <assert.h>
#include <complex.h>
#include <limits.h>
#include <math.h>
#include <omp.h>
#include <stdbool.h>

enum { N = 1003, ROWS = 17, COLUMNS = 59 };

#pragma omp declare target
static int values[N];

__attribute__((noinline)) static int twice(int x) {
  return 2 * x;
}

__attribute__((noinline)) static int through_frame(int x) {
  volatile long slots[4];
  slots[x & 3] = x;
  return (int)slots[x & 3];
}

__attribute__((noipa)) static void set(int *to, int x) {
  *to = x;
}

static int row_sum(int count) {
  int sum = 0;
  // expect: spread over
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < count; i++)
    sum += i;
  return sum;
}
#pragma omp end declare target

#define CHECK_VALUES(expected)                                                                     \
  _Pragma("omp target update from(values)") for (int i = 0; i < N; i++)                            \
      assert(values[i] == (expected))

static void reductions(void) {
  long sum = 5;
  float half = 0;
  double most = -1, any = 0;
  unsigned char bits = 0;
  bool all = true;
  double complex both = 0;
  // expect: spread over
#pragma omp target teams distribute parallel for simd num_teams(3) reduction(+ : sum, half, both) \
    reduction(max : most) reduction(| : bits) reduction(&& : all) reduction(|| : any)
  for (int i = 0; i < N; i++) {
    sum += i;
    half += 0.5F;
    both += CMPLX(1, i);
    most = i % 700 > most ? i % 700 : most;
    bits |= i == 999 ? 64 : 1;
    all = all && i != 1002;
    any = any || i == 14;
  }
  assert(sum == 5 + N * (N - 1) / 2 && half == N * 0.5F && both == CMPLX(N, sum - 5));
  assert(most == 699 && bits == 65 && !all && any == 1);

  int counts[3] = {0};
  // expect: copies of 'counts'
#pragma omp target teams distribute parallel for simd num_teams(2) reduction(+ : counts)
  for (int i = 0; i < 300; i++)
    counts[i % 3]++;
  assert(counts[0] == 100 && counts[1] == 100 && counts[2] == 100);
}

static void last_and_linear(int count) {
  int i, last = 0, odd = 1;
  // expect: spread over
#pragma omp target parallel for simd lastprivate(last) linear(odd : 2) map(i, last, odd)
  for (i = 0; i < count; i++) {
    last = 3 * i;
    values[i] = odd;
    odd += 2;
  }
  assert(i == count && last == 3 * (count - 1) && odd == 2 * count + 1);

  // expect: copies of 'last'
#pragma omp target parallel for simd lastprivate(conditional : last) map(last)
  for (int k = 0; k < count; k++)
    if (k % 97 == 0)
      last = k;
  assert(last == (count - 1) / 97 * 97);
}

static void nests(int rows, int columns) {
  int row, column;
  // expect: spread over
#pragma omp target teams distribute parallel for simd collapse(2) num_teams(2) map(row, column)
  for (row = rows - 1; row >= 0; row--)
    for (column = 0; column < 2 * columns; column += 2)
      values[row * columns + column / 2] = row - column;
  assert(row == -1 && column == 2 * columns);
  CHECK_VALUES(i / columns - 2 * (i % columns));

  long sum = 0;
  // expect: spread over
#pragma omp target teams loop collapse(3) num_teams(2) reduction(+ : sum)
  for (int a = 0; a < 50; a++)
    for (unsigned b = 0; b < 7; b++)
      for (char c = 0; c < 3; c++)
        sum += a * 21 + b * 3 + c;
  assert(sum == 1050 * 1049 / 2);
}

static void extreme_bounds(void) {
  int count = 0;
  // expect: spread over
#pragma omp target simd reduction(+ : count)
  for (int i = INT_MAX - 70; i < INT_MAX; i++)
    count += i > 0;
    // expect: spread over
#pragma omp target simd reduction(+ : count)
  for (int i = -2000000000; i < 2000000000; i += 100000000)
    count += i % 100000000 == 0;
  assert(count == 70 + 40);
}

static void private_memory(void) {
  int pair[2], scalar;
  // expect: spread over
#pragma omp target parallel for simd private(pair, scalar)
  for (int i = 0; i < N; i++) {
    int local[4];
    for (int k = 0; k < 4; k++)
      set(&local[k], i + k);
    set(&pair[i & 1], i);
    set(&scalar, twice(i));
    values[i] = local[i & 3] - pair[i & 1] + scalar;
  }
  CHECK_VALUES(i % 4 + 2 * i);

  // expect: too large
#pragma omp target parallel for simd
  for (int i = 0; i < N; i++) {
    int large[100];
    set(&large[i % 100], i);
    values[i] = large[i % 100];
  }
  CHECK_VALUES(i);
}

static void calls(void) {
  // expect: spread over
#pragma omp target parallel for simd
  for (int i = 0; i < N; i++)
    values[i] = (int)sqrt(i * i) + (int)exp(-i - 1.0);
  CHECK_VALUES(i);
  // expect: calls 'through_frame'
#pragma omp target parallel for simd
  for (int i = 0; i < N; i++)
    values[i] = -through_frame(i);
  CHECK_VALUES(-i);
  // expect: calls 'sin'
#pragma omp target parallel for simd
  for (int i = 0; i < N; i++)
    values[i] = sin(i * 1e-3) < 2;
  CHECK_VALUES(1);
  // expect: one lane
#pragma omp target parallel for simd
  for (int i = 0; i < N; i++)
    values[i] = row_sum(i % 40);
  CHECK_VALUES(i % 40 * (i % 40 - 1) / 2);
}

static void dependences(bool in_lanes) {
  int next = 0;
  // expect: spread over
#pragma omp target simd if (simd : in_lanes)
  for (int i = 0; i < N; i++)
    values[i] = next++; // omp-lite: no-shared-write
  CHECK_VALUES(i);
  // expect: depend on each other
#pragma omp target simd safelen(40)
  for (int i = 41; i < N; i++)
    values[i] = values[i - 41];
  CHECK_VALUES(i % 41);

  // expect: another construct
#pragma omp target simd map(next)
  for (int i = 0; i < N; i++) {
#pragma omp ordered simd
    values[next++] = i;
  }
  CHECK_VALUES(i);

#pragma omp target map(next)
  {
    int found = -1;
    // expect: used afterwards
#pragma omp simd
    for (int i = 0; i < N; i++)
      if (values[i] == 77)
        found = i;
    next = found;
  }
  assert(next == 77);
}

static void without_simd(int threads) {
  int counts[4] = {0}, seen = 0;
  double sum = 0;
#pragma omp target teams distribute parallel for num_teams(2) reduction(+ : sum)
  for (int i = 0; i < 1000; i++) {
    sum += i;
#pragma omp atomic
    counts[i % 4]++;
  }
  assert(sum == 499500 && counts[0] == 250 && counts[3] == 250);

  // With one thread, a program may count on the order.
#pragma omp target parallel for num_threads(threads) firstprivate(seen)
  for (int i = 0; i < N; i++)
    values[i] = seen++;
  CHECK_VALUES(i);

#pragma omp target parallel for schedule(static, 2)
  for (int i = 0; i < N; i++)
    values[i] = i % 2 ? values[i - 1] : i;
  CHECK_VALUES(i / 2 * 2);

  int shares[64] = {0}, total = 0;
#pragma omp target parallel for num_threads(4)
  for (int i = 0; i < N; i++)
    shares[omp_get_thread_num()]++;
  for (int i = 0; i < 4; i++)
    total += shares[i];
  assert(total == N);

#pragma omp target parallel for map(sum)
  for (int i = 0; i < 100; i++)
#pragma omp atomic
    sum += 1;
  assert(sum == 499600);
}

int main(void) {
  reductions();
  last_and_linear(N);
  last_and_linear(5);
  nests(ROWS, COLUMNS);
  nests(N, 1);
  extreme_bounds();
  private_memory();
  calls();
  dependences(false);
  without_simd(1);
}
