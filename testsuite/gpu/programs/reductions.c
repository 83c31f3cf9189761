// Reductions and atomics across teams, warps and lanes. Every sum is exact in any order.

#include "gpu.h"
#include <complex.h>

// Runs the loop on the device and then serially, with STEP updating `x` for iteration `i`.
#define REDUCE(count, type, operator, start, step, ...)                                            \
  do {                                                                                             \
    type x = (start);                                                                              \
    OMP(target __VA_ARGS__ reduction(operator: x))                                                 \
    for (int i = 0; i < (count); i++)                                                              \
      (step);                                                                                      \
    type reduced = x;                                                                              \
    x = (start);                                                                                   \
    for (int i = 0; i < (count); i++)                                                              \
      (step);                                                                                      \
    CHECK(reduced == x);                                                                           \
  } while (0)

#define EVERY_LEVEL teams distribute parallel for simd

static void constructs(void) {
  REDUCE(MANY, double, +, 1, x += i, EVERY_LEVEL);
  REDUCE(MANY, long, +, 1, x += i, teams distribute parallel for);
  REDUCE(FEW, int, +, 1, x += i, teams distribute);
  REDUCE(FEW, float, +, 1, x += (float)i, parallel for);
  REDUCE(FEW, int, +, 1, x += i, simd);
  REDUCE(FEW, int, +, 1, x += i, teams loop);
}

static void operators_and_types(void) {
  REDUCE(FEW, double, *, 3, x *= i % 100 ? 1 : 2, EVERY_LEVEL);
  REDUCE(FEW, unsigned char, +, 3, x += i, EVERY_LEVEL);
  REDUCE(FEW, unsigned short, ^, 3, x ^= 37 * i, EVERY_LEVEL);
  REDUCE(FEW, unsigned long, |, 0, x |= 1UL << i % 50, EVERY_LEVEL);
  REDUCE(FEW, unsigned, &, ~0U, x &= ~(1U << i % 20), EVERY_LEVEL);
  REDUCE(FEW, bool, &&, true, x = x && i != 777, EVERY_LEVEL);
  REDUCE(FEW, int, ||, 0, x = x || i == 777, EVERY_LEVEL);
  REDUCE(FEW, int, max, -5000, x = x > -1 - i % 601 ? x : -1 - i % 601, EVERY_LEVEL);
  REDUCE(FEW, double, min, 5000, x = x < 2000 - i ? x : 2000 - i, EVERY_LEVEL);
  REDUCE(FEW, double complex, +, 1, x += i + I, EVERY_LEVEL);
}

typedef struct {
  int value, at;
} Peak;

#pragma omp declare reduction(highest:Peak                                                         \
                              : omp_out = omp_in.value > omp_out.value ? omp_in : omp_out)         \
    initializer(omp_priv = {-1, -1})

static void aggregates(int bins) {
  Peak peak = {-1, -1};
#pragma omp target teams distribute parallel for reduction(highest : peak)
  for (int i = 0; i < FEW; i++)
    if (i * 5 % FEW > peak.value)
      peak = (Peak){i * 5 % FEW, i};
  CHECK(peak.value == FEW - 1 && peak.at * 5 % FEW == FEW - 1);

  int whole[4] = {0}, part[12] = {0};
#pragma omp target teams distribute parallel for reduction(+ : whole, part [1:bins])
  for (int i = 0; i < 1000; i++) {
    whole[i % 4]++;
    part[1 + i % bins]++;
  }
  CHECK_EACH(i, 4, whole[i] == 250);
  CHECK_EACH(i, 12, part[i] == (i >= 1 && i <= bins ? 1000 / bins : 0));
}

static void a_sum_for_each_row(void) {
  int sums[50];
#pragma omp target teams distribute map(from : sums)
  for (int row = 0; row < 50; row++) {
    int sum = row;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 100; i++)
      sum += row * i;
    sums[row] = sum;
  }
  CHECK_EACH(row, 50, sums[row] == row * 4951);
}

static void prefix_sums(void) {
  int sums[FEW], sum = 0;
#pragma omp target map(from : sums) map(sum)
#pragma omp parallel for reduction(inscan, + : sum)
  for (int i = 0; i < FEW; i++) {
    sum += i;
#pragma omp scan inclusive(sum)
    sums[i] = sum;
  }
  CHECK_EACH(i, FEW, sums[i] == i * (i + 1) / 2);
}

static void atomics(void) {
  int tickets[FEW] = {0}, next = 0, largest = 0;
  double total = 0;
  short small[2] = {0};
#pragma omp target teams distribute parallel for map(next, largest, total)
  for (int i = 0; i < FEW; i++) {
    int ticket;
#pragma omp atomic capture
    ticket = next++;
    tickets[ticket]++;
#pragma omp atomic
    total += i;
#pragma omp atomic
    small[i % 2]++;
#pragma omp atomic compare
    largest = largest < i ? i : largest;
  }
  CHECK_EACH(i, FEW, tickets[i] == 1);
  CHECK(2 * total == FEW * (FEW - 1) && largest == FEW - 1);
  CHECK(small[0] == FEW / 2 + 1 && small[1] == FEW / 2);
}

int main(void) {
  constructs();
  operators_and_types();
  aggregates(10);
  a_sum_for_each_row();
  prefix_sums();
  atomics();
}
