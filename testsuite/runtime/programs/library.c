// A library whose `work` returns whether all its OpenMP calls acted on one team. With LITE it makes
// the calls that -fopenmp-lite code makes.
// { dg-do compile }
#include <omp.h>
#include <stddef.h>

enum { THREADS = 3 };

void omp_lite_parallel(void (*)(void *, unsigned, unsigned), void *, size_t, unsigned, unsigned);
void *omp_lite_reduce(void *, size_t, unsigned, void *);

// Its calls are first made, and so perhaps first bound, on the second run.
static int loop(void) {
  int count = 0;
#pragma omp for schedule(dynamic)
  for (int i = 0; i < 100; i++)
    count++;
  return count;
}

static void region(void *data, unsigned index, unsigned size) {
  int *result = data;
  int mine = (*result ? loop() : 100 * !index) + 1000 * ((int)index == omp_get_thread_num());
#pragma omp barrier
#ifdef LITE
  for (int *other = NULL; (other = omp_lite_reduce(&mine, sizeof mine, 0, other));)
    mine += *other;
  if (index == 0)
    result[1] = mine * (size == THREADS);
#else
#pragma omp atomic
  result[1] += mine * (size == THREADS);
#endif
}

int work(void) {
  static int runs;
  int result[2] = {runs++, 0};
#ifdef LITE
  omp_lite_parallel(region, result, 0, THREADS, 0);
#else
#pragma omp parallel num_threads(THREADS)
  region(result, omp_get_thread_num(), omp_get_num_threads());
#endif
  return result[1] == 1000 * THREADS + 100;
}
