// Directives of every kind that a header can hold, in code that is both C and C++.
#pragma once

struct range {
  int low, high;
};

static inline void widen(struct range *range, struct range by) {
  range->low = by.low < range->low ? by.low : range->low;
  range->high = by.high > range->high ? by.high : range->high;
}

#define PRAGMA(text) _Pragma(#text)
#define CHUNK 7

#pragma omp declare reduction(span                                                                 \
                              : struct range                                                       \
                              : widen(&omp_out, omp_in)) initializer(omp_priv = omp_orig)

extern int calls;
#pragma omp threadprivate(calls)

#pragma omp declare target
static inline int twice(int x) {
  return 2 * x;
}
#pragma omp end declare target

static inline int width(void) {
  struct range range = {50, 50};
  calls = 0;
#pragma omp parallel for reduction(span : range) copyin(calls)
  for (int i = 1; i <= 100; i++) {
    struct range point = {i, twice(i)};
    widen(&range, point);
    calls++;
  }
  return calls < 100 ? range.high - range.low : -1;
}

static inline int count_threads(void) {
  int threads = 0;
  PRAGMA(omp parallel) {
#pragma omp critical(count)
    threads++;
  }
  return threads;
}

static inline int sum_to(int n) {
  int sum = 0, last = 0;
#pragma omp parallel
  {
#pragma omp for schedule(dynamic, CHUNK) reduction(+ : sum) lastprivate(last)
    for (int i = 1; i < n; i++) {
      sum += i;
      last = i;
    }
#pragma omp single
#pragma omp task shared(sum) depend(inout : sum)
#pragma omp atomic
    sum += last + 1;
  }
  return sum;
}
