// A combiner runs under the runtime's lock for atomics, and may call code that needs that lock too.
#include "runtime.h"

enum { THREADS = 3, LENGTH = 10 };

struct row {
  long cells[LENGTH];
};

static long double calls;

static void add_rows(struct row *sum, const struct row *row) {
  long least = 0, most = 0;
#pragma omp parallel for reduction(min : least) reduction(max : most)
  for (int i = 0; i < LENGTH; i++) {
    sum->cells[i] += row->cells[i];
    least = row->cells[i] < least ? row->cells[i] : least;
    most = row->cells[i] > most ? row->cells[i] : most;
  }
  CHECK(least == 0 && most == LENGTH - 1);
#pragma omp atomic
  calls++;
}

#pragma omp declare reduction(+ : struct row : add_rows(&omp_out, &omp_in))

int main(void) {
  struct row sum = {{0}};
#pragma omp parallel num_threads(THREADS) reduction(+ : sum)
  for (int i = 0; i < LENGTH; i++)
    sum.cells[i] = i;
  for (int i = 0; i < LENGTH; i++)
    CHECK(sum.cells[i] == (long)THREADS * i);
  CHECK(calls == THREADS);
}
