// Random sequences of barriers and worksharing constructs, with and without cancellation.
#include "stress.h"

enum { STEPS = 40, MOST_ITEMS = 300 };

// Each step of a region has its own, so that threads may be at different steps.
struct step {
  int items[MOST_ITEMS];
  int count; // Each of the first `count` items must end up as 1.
  int next;
};

static int last;

static void barrier_step(struct step *step, int count) {
  (void)count;
  step->items[omp_get_thread_num()]++;
#pragma omp barrier
  CHECK(step->items[(omp_get_thread_num() + 1) % omp_get_num_threads()] == 1);
#pragma omp single nowait
  step->count = omp_get_num_threads();
}

static void single_step(struct step *step, int count) {
  for (int i = 0; i < count / 8; i++) {
#pragma omp single nowait
    step->items[i]++;
  }
  int copied = -1;
#pragma omp single copyprivate(copied)
  copied = step->count = count / 8;
  CHECK(copied == count / 8);
}

#define LOOP_STEP(name, directive)                                                                 \
  static void name(struct step *step, int count) {                                                 \
    _Pragma(directive) for (int i = 0; i < count; i++) {                                           \
      jitter();                                                                                    \
      step->items[i]++;                                                                            \
      if (i == 0)                                                                                  \
        step->count = count;                                                                       \
    }                                                                                              \
  }

LOOP_STEP(stealing_step, "omp for schedule(dynamic) nowait")
LOOP_STEP(chunked_step, "omp for schedule(dynamic, 7)")
LOOP_STEP(monotonic_step, "omp for schedule(monotonic: dynamic, 2) nowait")
LOOP_STEP(runtime_step, "omp for schedule(runtime) nowait")

static void lastprivate_step(struct step *step, int count) {
  (void)step;
#pragma omp for schedule(dynamic) lastprivate(last)
  for (int i = 0; i <= count; i++)
    last = i;
  CHECK(last == count);
#pragma omp barrier
#pragma omp for schedule(runtime) lastprivate(conditional : last)
  for (int i = 0; i <= count; i++)
    if (i % 5 == 0)
      last = i;
  CHECK(last == count / 5 * 5);
#pragma omp barrier
}

static void ordered_step(struct step *step, int count) {
#pragma omp for ordered schedule(runtime) nowait
  for (int i = 0; i < count / 4; i++) {
    jitter();
    if (i % 3 != 1) {
#pragma omp ordered
      {
        CHECK(step->next == i);
        step->next = i + 1 + (i % 3 == 0);
      }
    }
  }
}

static void doacross_step(struct step *step, int count) {
  enum { WIDTH = 5 };
  int rows = count / WIDTH;
#pragma omp for ordered(2) schedule(runtime) nowait
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < WIDTH; column++) {
#pragma omp ordered depend(sink : row - 1, column)
      jitter();
      step->items[row * WIDTH + column] = row ? step->items[(row - 1) * WIDTH + column] : 1;
      if (row == 0 && column == 0)
        step->count = rows * WIDTH;
#pragma omp ordered depend(source)
    }
}

static void sections_step(struct step *step, int count) {
  (void)count;
#pragma omp sections nowait
  {
#pragma omp section
    step->items[0]++;
#pragma omp section
    step->items[1]++;
#pragma omp section
    step->count = 2;
  }
}

static void critical_step(struct step *step, int count) {
  (void)count;
#pragma omp critical
  {
    int mine = step->count;
    jitter();
    step->items[mine]++;
    step->count = mine + 1;
  }
}

static void tasks_step(struct step *step, int count) {
#pragma omp for schedule(dynamic, 16)
  for (int i = 0; i < count; i++) {
#pragma omp task
    step->items[i]++;
  }
  CHECK(!count || step->items[omp_get_thread_num() % count] == 1);
#pragma omp single nowait
  step->count = count;
}

static void (*const kinds[])(struct step *, int) = {
    barrier_step,  single_step,    stealing_step, stealing_step,    stealing_step,
    chunked_step,  monotonic_step, runtime_step,  lastprivate_step, ordered_step,
    doacross_step, sections_step,  critical_step, tasks_step};

static void take_step(struct step *step, uint64_t *seed) {
  jitter();
  omp_set_schedule(omp_sched_static + draw(seed, 4), draw(seed, 4));
  int count = draw(seed, draw(seed, 2) ? MOST_ITEMS : 8);
  kinds[draw(seed, COUNT_OF(kinds))](step, count);
}

void worksharing(uint64_t seed, int threads) {
  struct step *steps = calloc(STEPS, sizeof *steps);
  CHECK(steps);
#pragma omp parallel num_threads(threads) firstprivate(seed)
  {
    CHECK(omp_get_num_threads() == threads);
    for (int i = 0; i < STEPS; i++)
      take_step(&steps[i], &seed);
  }
  for (const struct step *step = steps; step < steps + STEPS; step++)
    for (int i = 0; i < MOST_ITEMS; i++)
      CHECK(step->items[i] == (i < step->count));
  free(steps);
}

// One thread cancels the region at some step. The team must then be as good as new.
void cancellation(uint64_t seed, int threads) {
  int canceller = draw(&seed, threads), when = draw(&seed, 8), finished = 0, iterations = 0;
  omp_set_schedule(omp_sched_static + draw(&seed, 3), 1);
#pragma omp parallel num_threads(threads)
  {
    for (int step = 0; step < 8; step++) {
      jitter();
#pragma omp cancel parallel if (step == when && omp_get_thread_num() == canceller)
#pragma omp task
      jitter();
#pragma omp for schedule(dynamic) nowait
      for (int i = 0; i < 20; i++)
        jitter();
#pragma omp for schedule(runtime)
      for (int i = 0; i < 100; i++) {
#pragma omp cancel for if (i == 10 * step)
      }
#pragma omp for schedule(runtime)
      for (int i = 0; i < 100; i++)
        __atomic_fetch_add(&iterations, step < when - 1, __ATOMIC_RELAXED);
    }
    __atomic_fetch_add(&finished, 1, __ATOMIC_RELAXED);
  }
  CHECK(finished == (omp_get_cancellation() ? 0 : threads));
  CHECK(iterations == 100 * (when ? when - 1 : 0));
  worksharing(seed, threads);
}
