// The host runs a copy of each target region's body, which must have its own variables and labels,
// and share all else with the code around it.
#include <assert.h>
#include <omp.h>

struct range {
  int low, high;
};
#pragma omp declare reduction(                                                                     \
    widen                                                                                          \
    : struct range                                                                                 \
    : omp_out = (struct range){omp_in.low < omp_out.low ? omp_in.low : omp_out.low,                \
                               omp_in.high > omp_out.high ? omp_in.high : omp_out.high})           \
    initializer(omp_priv = omp_orig)

static void sizes(int n) {
  typedef int row[n];
  row table[3];
  long outer, inner;
  n = 2; // The types above keep the size that they had.
#pragma omp target map(from : table, outer, inner)
  {
    int own[n + 1], (*second)[sizeof(row) / sizeof(int)] = &table[1];
    outer = sizeof *(row *)table;
    inner = sizeof own;
    for (int i = 0; i <= n; i++)
      own[i] = 0;
#pragma omp parallel for reduction(+ : own[:n + 1])
    for (int i = 0; i < 30; i++)
      own[i % (n + 1)]++;
    (*second)[4] = own[n];
  }
  assert(outer == 5 * sizeof(int) && inner == 3 * sizeof(int) && table[1][4] == 10);
}

static int jumps(int which) {
  int result = 0;
#pragma omp target map(result)
  {
    static const int steps[] = {1, 10, 100};
  again:
    switch (which) {
    case 0: break;
    default: result += steps[--which]; goto again;
    }
  }
  return result;
}

static void constructs(void) {
  int chain[20] = {1}, last, tasks = 0;
  struct range seen = {5, 5};
#pragma omp target map(chain, last, seen, tasks)
#pragma omp parallel num_threads(4)
  {
    int mine = 0;
#pragma omp for ordered(1)
    for (int i = 1; i < 20; i++) {
#pragma omp ordered depend(sink : i - 1)
      chain[i] = 2 * chain[i - 1];
#pragma omp ordered depend(source)
    }
#pragma omp for reduction(widen : seen) lastprivate(last) collapse(2)
    for (int i = 0; i < 6; i++)
      for (int j = i; j < 9; j++) {
        seen.low = i < seen.low ? i : seen.low;
        seen.high = last = j > seen.high ? j : seen.high;
      }
#pragma omp task shared(mine) depend(iterator(k = 0 : 3), out : chain[k])
    mine++;
#pragma omp taskwait
#pragma omp atomic
    tasks += mine == 1 && omp_get_num_threads() > 0;
  }
  assert(chain[19] == 1 << 19 && seen.low == 0 && seen.high == 8 && last == 8 && tasks > 0);
}

static void temporaries(int n) {
  int result, corner;
#pragma omp target map(from : result, corner)
  {
    _Atomic int total = 1;
    int grid[4][4] = {{0}};
    total += __extension__({
      int twice = 2 * n;
      twice;
    });
    result = total;
    __asm__("" : "+r"(result));
#pragma omp parallel for ordered(2)
    for (int i = 1; i < 4; i++)
      for (int j = 1; j < 4; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
        grid[i][j] = grid[i - 1][j] + grid[i][j - 1] + 1;
#pragma omp ordered depend(source)
      }
    corner = grid[3][3];
  }
  assert(result == 2 * n + 1 && corner == 19);
}

// This cannot be copied, so one body serves both sides.
static int uncopied(void) {
  int result = 0;
#pragma omp target map(result)
  {
#pragma omp target update to(result) if (0)
    result = 6;
  }
  return result;
}

int main(void) {
  sizes(5);
  constructs();
  temporaries(4);
  assert(jumps(3) == 111 && uncopied() == 6);
}
