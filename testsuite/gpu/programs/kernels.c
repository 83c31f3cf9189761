// Regions that every thread can run from the start, and those that only look so. A comment gives
// what `explain` is to say of the directive after it.

#include "gpu.h"

static void grids(int n, int threads) {
  static int cells[FEW], cube[5][7][11];
  int last = -1, i, step = 4;
  // expect: every thread runs
#pragma omp target teams distribute parallel for lastprivate(last, i) map(cells)
  for (i = n - 1; i >= 0; i -= 2)
    cells[i] = last = i + 1;
  CHECK(last == 1 && i == -2);
  CHECK_EACH(k, FEW, cells[k] == (k % 2 ? 0 : k + 1));

  // expect: every thread runs
#pragma omp target teams distribute parallel for simd collapse(3) num_threads(threads) num_teams(3)
  for (int x = 0; x < 5; x++)
    for (long y = 12; y >= 0; y -= 2)
      for (unsigned char z = 0; z < 11; z++)
        cube[x][y / 2][z] += 1 + z + 100 * x + 1000 * (int)y;
  CHECK_EACH(k, 385,
             cube[k / 77][k / 11 % 7][k % 11] == 1 + k % 11 + 100 * (k / 77) + 2000 * (k / 11 % 7));

  // expect: every thread runs
#pragma omp target teams distribute parallel for dist_schedule(static, 100) schedule(dynamic, 7)
  for (int k = 0; k < n; k++)
    cells[k] = -k;
  CHECK_EACH(k, FEW, cells[k] == -k);

  // expect: 'lastprivate' clause with a schedule
#pragma omp target teams distribute parallel for dist_schedule(static, 100) lastprivate(last)
  for (int k = 0; k < n; k++)
    last = 2 * k;
  CHECK(last == 2 * (n - 1));

  // expect: every thread runs
#pragma omp target parallel for linear(step : 3) map(step)
  for (int k = 0; k < n; k++)
    cells[k] = step, step += 3;
  CHECK_EACH(k, FEW, cells[k] == 4 + 3 * k);
  CHECK(step == 4 + 3 * n);

  last = 7;
#pragma omp target teams distribute parallel for lastprivate(last) reduction(+ : step)
  for (int k = 0; k < n - FEW; k++)
    step += last = k;
  CHECK(step == 4 + 3 * n);
}

static void clauses(int yes, int no) {
  int sizes[2] = {0};
  // expect: every thread runs
#pragma omp target teams distribute parallel for if (parallel : no) num_teams(1)
  for (int i = 0; i < 9; i++)
    sizes[0] = omp_get_num_threads();
    // expect: cannot evaluate its 'num_threads'
#pragma omp target parallel num_threads(sizes[0] + 2) if (yes)
#pragma omp masked
  sizes[1] = omp_get_num_threads();
  CHECK(sizes[0] == 1 && sizes[1] == 3);
#ifndef WHOLE_WARPS
#pragma omp target
  for (int i = 0; i < 2; i++)
#pragma omp parallel num_threads(150 * yes)
#pragma omp masked
    sizes[i] = omp_get_num_threads();
  CHECK(sizes[0] == 150 && sizes[1] == 150);
#endif
}

static void count_up(int *counter, int *ticket) {
#pragma omp atomic capture
  *ticket = (*counter)++;
}

// Nothing maps these counters, but the region has one of each.
static void one_for_the_league(void) {
  int seen[FEW] = {0}, next = 0, other = 0;
  // expect: every thread runs
#pragma omp target teams distribute parallel for
  for (int i = 0; i < FEW; i++) {
    int ticket;
    count_up(&next, &ticket);
    seen[ticket]++;
  }
#pragma omp target teams distribute num_teams(7)
  for (int i = 0; i < FEW; i++) {
    int ticket;
#pragma omp atomic capture
    ticket = other++;
    seen[ticket]++;
  }
  CHECK_EACH(i, FEW, seen[i] == 2);
  CHECK(next == 0 && other == 0);
}

static void one_for_each_team(void) {
  int arrived = 0, wrong = 0;
  // expect: may change a variable that is the team's
#pragma omp target teams firstprivate(arrived) num_teams(3) reduction(+ : wrong)
#pragma omp parallel reduction(+ : wrong)
  {
#pragma omp atomic
    arrived++;
#pragma omp barrier
    wrong += arrived != omp_get_num_threads();
  }
  CHECK(wrong == 0);
}

static void code_on_the_way(void) {
  int cells[64] = {7}, calls = 0;
  // expect: every thread runs
#pragma omp target
  {
    int before = cells[0] > 5 ? cells[0] : 0;
#pragma omp parallel for
    for (int i = 0; i < 64; i++)
      cells[i] = before + i + 1;
  }
  CHECK_EACH(i, 64, cells[i] == 8 + i);
  // expect: outside any parallel region
#pragma omp target map(calls)
  {
    int first = calls++;
#pragma omp parallel for
    for (int i = 0; i < 64; i++)
      cells[i] = first;
  }
  // expect: outside any parallel region
#pragma omp target
  {
    int own = 0, *alias = &own;
#pragma omp parallel for
    for (int i = 0; i < 64; i++) {
#pragma omp atomic capture
      cells[i] = ++*alias;
    }
  }
  CHECK_EACH(i, 64, (calls += cells[i]) > 0);
  CHECK(calls == 1 + 64 * 65 / 2);
}

static void simd_alone(float scale, double offset) {
  float values[FEW];
  long sum = 0;
  // expect: every thread runs
#pragma omp target teams distribute simd reduction(+ : sum) map(from : values)
  for (int i = 0; i < FEW; i++)
    sum += (long)(values[i] = scale * (float)i + (float)offset);
  CHECK_EACH(i, FEW, values[i] == 2 * i + 5);
  CHECK(sum == FEW * (FEW + 4));
  // expect: outside any parallel region
#pragma omp target teams distribute simd safelen(8) num_teams(1)
  for (int i = 8; i < FEW; i++)
    values[i] = values[i - 8];
  CHECK_EACH(i, FEW, values[i] == 2 * (i % 8) + 5);
}

// Their sums depend on the order, and so show that it is fixed.
static double inexact_sums(void) {
  double whole = 0, by_teams = 0, bins[300] = {0};
#pragma omp target teams distribute parallel for reduction(+ : whole)
  for (int i = 1; i < 20 * FEW; i++)
    whole += 1.0 / i;
#pragma omp target teams distribute reduction(+ : by_teams, bins) num_teams(5)
  for (int i = 1; i < 40; i++) {
#pragma omp parallel for reduction(+ : by_teams) num_threads(37)
    for (int j = 0; j < 100; j++)
      by_teams += 1.0 / (i + j);
    bins[i % 2] += 1.0 / i;
  }
  return whole + by_teams + bins[1];
}

int main(void) {
  grids(FEW, 45);
  clauses(1, 0);
  one_for_the_league();
  one_for_each_team();
  code_on_the_way();
  simd_alone(2, 5);
  double first = inexact_sums();
  CHECK(first > 70 && first < 110);
#ifndef WHOLE_WARPS // GCC's library for the device has only atomics.
  CHECK_EACH(run, 2, inexact_sums() == first);
#endif
}
