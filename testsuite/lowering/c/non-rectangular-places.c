// A chunk of a non-rectangular nest finds its first iteration, and does not walk the rows to it.
#include "../check.h"

struct shape {
  int rows, lower_slope, lower, upper_slope, upper, step;
};

static unsigned long digest(unsigned long value) {
  return (value + 1) * (value ^ 0x9e3779b97f4a7c15);
}

// Each team looks up where its share starts.
#define COMPARE(depth, loops, value)                                                               \
  do {                                                                                             \
    unsigned long serial = 0, sum = 0;                                                             \
    loops serial += digest(value);                                                                 \
    OMP(teams distribute collapse(depth) num_teams(19) reduction(+ : sum))                         \
    loops sum += digest(value);                                                                    \
    CHECK(sum == serial);                                                                          \
  } while (0)

#define ROWS(type) for (type i = 0; i < s.rows; i++)
#define UP(type)                                                                                   \
  for (type j = s.lower_slope * i + s.lower; j < s.upper_slope * i + s.upper; j += s.step)
#define DOWN(type)                                                                                 \
  for (type j = s.upper_slope * i + s.upper; j >= s.lower_slope * i + s.lower; j -= s.step)

static void compare(struct shape s) {
  COMPARE(2, ROWS(int) UP(int), i * 1000 + j);
  COMPARE(2, ROWS(long) DOWN(long), i * 1000 + j);
  COMPARE(3, for (int k = 0; k < 3; k++) ROWS(int) UP(int), k * 99999 + i * 1000 + j);
  COMPARE(3, ROWS(int) for (int k = 0; k < s.step - 1; k++) UP(int), k * 99999 + i * 1000 + j);
  COMPARE(3, ROWS(int) UP(int) for (int k = 0; k < 2; k++), k * 99999 + i * 1000 + j);
  COMPARE(3, ROWS(int) UP(int) for (int k = 0; k < i; k++), k * 99999 + i * 1000 + j);
  COMPARE(3, for (int k = 0; k < s.rows; k++) for (int i = 0; i <= k; i++) UP(int),
          k * 99999 + i * 1000 + j);
}

// The lower bound wraps after the first rows, which leaves the later ones empty.
static void wrapping(unsigned rows) {
  COMPARE(2, for (unsigned i = 0; i < rows; i++) for (unsigned j = 3 - i; j < 6; j++),
          i * 1000 + j);
  COMPARE(2, for (unsigned i = 0; i < rows; i++) for (unsigned j = i - 3; j < 6; j++),
          i * 1000 + j);
}

// Only the last two rows have iterations, and nothing could walk to them.
static void far_rows(long long rows) {
  int ran = 0;
#pragma omp parallel for collapse(2) reduction(+ : ran)
  for (long long i = 0; i < rows; i++)
    for (long long j = rows - 3; j < i; j++)
      ran++;
  CHECK(ran == 3);
}

int main(void) {
  static const int rows[] = {0, 1, 2, 7};
  for (int r = 0; r < 4; r++)
    for (int lower_slope = -2; lower_slope <= 2; lower_slope++)
      for (int upper_slope = -2; upper_slope <= 2; upper_slope++)
        for (int upper = -9; upper <= 9; upper += 2)
          for (int step = 1; step <= 3; step++)
            compare((struct shape){rows[r], lower_slope, 1, upper_slope, upper, step});
  wrapping(opaque(12));
  far_rows((long long)opaque(1) << 60);
}
