// Worksharing that needs the device's runtime: schedules, ordering, scans and broadcasts.

#include "gpu.h"

enum { TEAMS = 2, COUNT = 211, LOOPS = 9, ROWS = 23, COLUMNS = 7 };

// Every loop but the last has `nowait`, so threads may be several loops apart. Some loops have
// fewer chunks than the team has threads, or none.
static void count_runs(int (*runs)[COUNT], int none) {
#pragma omp for schedule(dynamic) nowait
  for (int i = 0; i < COUNT; i++)
    runs[0][i]++;
#pragma omp for schedule(dynamic, 100) nowait
  for (int i = COUNT - 1; i >= 0; i--)
    runs[1][i]++;
#pragma omp for schedule(guided) nowait
  for (int i = 0; i < none; i++)
    runs[2][i]++;
#pragma omp for schedule(guided) nowait
  for (int i = 0; i < COUNT; i++)
    runs[2][i]++;
#pragma omp for schedule(monotonic : guided, 4) nowait
  for (unsigned long i = -1UL - 3 * COUNT; i < -1UL; i += 3)
    runs[3][(-2UL - i) / 3]++;
  for (int kind = omp_sched_static; kind <= omp_sched_auto; kind++) {
    omp_set_schedule(kind, 2 * (kind - omp_sched_static));
#pragma omp for schedule(runtime) nowait
    for (int i = 0; i < COUNT; i++)
      runs[3 + kind][i]++;
  }
  omp_set_schedule(omp_sched_static, 5);
#pragma omp for schedule(runtime)
  for (int i = 0; i < COUNT; i++)
    runs[8][i] += omp_get_thread_num() == i / 5 % omp_get_num_threads();
}

// The second region has another size, and must start afresh. The third is nested.
static void schedules(int threads) {
  int runs[TEAMS][LOOPS][COUNT] = {0};
#pragma omp target teams num_teams(TEAMS) thread_limit(threads)
  {
#pragma omp parallel num_threads(threads)
    count_runs(runs[omp_get_team_num()], 0);
#pragma omp parallel num_threads(threads / 2 + 1)
    {
      count_runs(runs[omp_get_team_num()], 0);
#pragma omp single
#pragma omp parallel num_threads(1)
      count_runs(runs[omp_get_team_num()], 0);
    }
  }
  for (int team = 0; team < TEAMS; team++)
    for (int loop = 0; loop < LOOPS; loop++)
      CHECK_EACH(i, COUNT, runs[team][loop][i] == 3);
}

static void ordered(int threads) {
  int order[3][COUNT], next[3] = {0};
#pragma omp target parallel num_threads(threads) map(from : order)
  {
#pragma omp for ordered schedule(dynamic) nowait
    for (int i = 0; i < COUNT; i++)
#pragma omp ordered
      order[0][next[0]++] = i;
#pragma omp for ordered schedule(static, 3) nowait
    for (int i = 0; i < COUNT; i++)
      if (i % 7 == 0)
#pragma omp ordered
        order[1][next[1]++] = i;
#pragma omp for ordered
    for (int i = 0; i < 5; i++)
#pragma omp ordered
      order[2][next[2]++] = i;
  }
  CHECK(next[0] == COUNT && next[1] == (COUNT + 6) / 7 && next[2] == 5);
  for (int loop = 0; loop < 3; loop++)
    CHECK_EACH(i, next[loop], order[loop][i] == (loop == 1 ? 7 * i : i));
}

static unsigned next_cell(unsigned (*cells)[COLUMNS], int i, int j) {
  return 1 + (i > 0 ? 3 * cells[i - 1][j] : 0) + (j > 0 ? 5 * cells[i][j - 1] : 0);
}

static void doacross(int threads, int rows, int kind, int chunk) {
  unsigned cells[ROWS][COLUMNS] = {0};
#pragma omp target parallel num_threads(threads)
  {
    omp_set_schedule(kind, chunk);
#pragma omp for ordered(2) schedule(runtime)
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < COLUMNS; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
        cells[i][j] = next_cell(cells, i, j);
#pragma omp ordered depend(source)
      }
  }
  for (int i = 0; i < rows; i++)
    CHECK_EACH(j, COLUMNS, cells[i][j] == next_cell(cells, i, j));
}

// Each of these constructs needs memory that the team shares.
static void team_memory(int threads) {
  int sums[COUNT], last[4] = {0}, sum = 0, found = 0;
  double halves = 0;
#pragma omp target parallel num_threads(threads) map(from : sums) map(sum, found, halves)
  {
#pragma omp for reduction(inscan, + : sum)
    for (int i = 0; i < COUNT; i++) {
      sum += i;
#pragma omp scan inclusive(sum)
      sums[i] = sum;
    }
    for (int round = 0; round < 4; round++) {
#pragma omp for schedule(dynamic, 2) lastprivate(conditional : found)
      for (int i = 0; i < COUNT; i++)
        if (i % (49 + round) == 0)
          found = i;
#pragma omp single
      last[round] = found;
    }
#pragma omp for reduction(+ : halves) nowait
    for (int i = 0; i < COUNT; i++)
      halves += 0.5;
  }
  CHECK_EACH(i, COUNT, sums[i] == i * (i + 1) / 2);
  CHECK_EACH(round, 4, last[round] == COUNT - 1 - (COUNT - 1) % (49 + round));
  CHECK(halves == 0.5 * COUNT);
}

static void broadcast(int threads) {
  int wrong = 0, singles = 0;
#pragma omp target teams num_teams(TEAMS) thread_limit(threads) map(singles) reduction(+ : wrong)
#pragma omp parallel num_threads(threads) reduction(+ : wrong)
  for (int round = 0; round < 3; round++) {
    int values[5] = {0};
#pragma omp single nowait
#pragma omp atomic
    singles++;
#pragma omp single copyprivate(values)
    for (int i = 0; i < 5; i++)
      values[i] = round + i + omp_get_team_num();
    for (int i = 0; i < 5; i++)
      wrong += values[i] != round + i + omp_get_team_num();
  }
  CHECK(wrong == 0 && singles == 3 * TEAMS);
}

// Stock GCC starts each of these regions and its construct with one call.
static void combined(int threads) {
  int runs[COUNT] = {0}, parts[3] = {0};
#pragma omp target
  {
#pragma omp parallel for schedule(guided, 2) num_threads(threads)
    for (int i = COUNT - 1; i >= 0; i--)
      runs[i]++;
#pragma omp parallel sections num_threads(threads)
    {
      parts[0]++;
#pragma omp section
      parts[1]++;
#pragma omp section
      parts[2]++;
    }
  }
  CHECK_EACH(i, COUNT, runs[i] == 1 && parts[i % 3] == 1);
}

int main(void) {
  static const int sizes[] = {1, 5, 32, 37, 70};
  for (int i = 0; i < 5; i++) {
    schedules(sizes[i]);
    ordered(sizes[i]);
    doacross(sizes[i], ROWS, omp_sched_static, 0);
    doacross(sizes[i], ROWS - 2, omp_sched_dynamic, 2);
    team_memory(sizes[i]);
    broadcast(sizes[i]);
    combined(sizes[i]);
  }
}
