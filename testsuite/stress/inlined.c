// The paths that generated code inlines: direct calls of tasks, batches of chunks, and gathering.
#include "stress.h"

#include <sched.h>
#include <string.h>

#include "lite.h"

void GOMP_task(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size, long align,
               bool if_clause, unsigned flags, void **depend, int priority, void *detach);
void GOMP_taskwait(void), GOMP_barrier(void), GOMP_loop_end(void), GOMP_loop_end_nowait(void);

// ---- Tasks, of which few ever ask for a frame ----

struct node {
  int *visits;
  int first, end; // Its own number and those of its descendants.
  uint64_t seed;
  int threads;            // The control variable that it should inherit.
  omp_nest_lock_t *taken; // Held by an ancestor.
};

static void visit(void *data);

static void spawn(struct node node, bool deferrable) {
  if (omp_lite_may_call(omp_lite_seat, deferrable, __builtin_dwarf_cfa())) {
    omp_lite_call_begin(omp_lite_seat);
    visit(&node);
    omp_lite_call_end(omp_lite_seat);
  } else if (deferrable) {
    omp_lite_task(visit, &node, sizeof node);
  } else {
    GOMP_task(visit, &node, NULL, sizeof node, _Alignof(struct node), deferrable, 0, NULL, 0, NULL);
  }
}

static void visit(void *data) {
  struct node node = *(struct node *)data, child = node;
  unsigned style = draw(&node.seed, 32);
  omp_nest_lock_t lock;
  if (style == 0) {
    omp_set_num_threads(child.threads = node.first + 1);
  } else if (style == 1) {
    CHECK(!node.taken || !omp_test_nest_lock(node.taken));
    omp_init_nest_lock(&lock);
    omp_set_nest_lock(&lock);
  } else if (style == 2) {
    jitter();
  }
  child.taken = style == 1 ? &lock : NULL;
  int children[3], count = 0;
  for (child.end = node.first + 1; child.end < node.end; count++) {
    children[count] = child.first = child.end;
    child.end =
        count == 2 ? node.end : child.first + 1 + (int)draw(&node.seed, node.end - child.first);
    child.seed = extend(node.seed, count);
    spawn(child, draw(&node.seed, 8));
  }
  if (style % 2) {
    if (omp_lite_may_have_children())
      GOMP_taskwait();
    while (count--)
      CHECK(node.visits[children[count]] == 1);
  }
  if (style == 1) {
    CHECK(omp_test_nest_lock(&lock) == 2);
    omp_unset_nest_lock(&lock);
    omp_unset_nest_lock(&lock);
  }
  CHECK(style > 4 || omp_get_max_threads() == child.threads);
  node.visits[node.first]++;
}

void direct_calls(uint64_t seed, int threads) {
  enum { NODES = 20000 };
  int *visits = calloc(NODES, sizeof *visits);
  CHECK(visits);
#pragma omp parallel num_threads(threads)
#pragma omp single nowait
  spawn((struct node){visits, 0, NODES, seed, omp_get_max_threads(), NULL}, true);
  for (int i = 0; i < NODES; i++)
    CHECK(visits[i] == 1);
  free(visits);
}

// ---- Loops ----

enum { LOOPS = 12, MOST_ITERATIONS = 6000, DYNAMIC = 2 };

// One iteration of some dynamic loops ends only once all the other chunks have.
static void run_loop(uint64_t *seed, unsigned char *visits, unsigned *done) {
  uint64_t count = draw(seed, draw(seed, 3) ? MOST_ITERATIONS : 20);
  uint64_t chunk = draw(seed, 2) ? 1 : 1 + draw(seed, 9);
  unsigned schedule = draw(seed, 4) ? DYNAMIC : 1 + draw(seed, 3);
  bool sticks = schedule == DYNAMIC && omp_get_num_threads() > 1 && draw(seed, 2);
  uint64_t stuck = draw(seed, count + 1), pause = draw(seed, 2000) + 1;
  if (sticks)
    GOMP_barrier(); // A member that is two loops behind cannot be robbed.
  OMP_LITE_FOR_EACH_CHUNK(first, length, count, schedule, chunk) {
    CHECK(schedule != DYNAMIC ||
          (first % chunk == 0 && length == (count - first < chunk ? count - first : chunk)));
    while (sticks && stuck - first < length &&
           __atomic_load_n(done, __ATOMIC_RELAXED) < count - length)
      sched_yield();
    if (first % pause == 0)
      jitter();
    for (uint64_t i = first; i < first + length; i++)
      visits[i]++;
    if (sticks)
      __atomic_fetch_add(done, length, __ATOMIC_RELAXED);
  }
  (draw(seed, 2) ? GOMP_loop_end : GOMP_loop_end_nowait)();
#pragma omp master
  for (uint64_t i = count; i < MOST_ITERATIONS; i++)
    visits[i]++;
}

void batches(uint64_t seed, int threads) {
  unsigned char(*visits)[MOST_ITERATIONS] = calloc(LOOPS, sizeof *visits);
  unsigned done[LOOPS] = {0};
  CHECK(visits);
#pragma omp parallel num_threads(threads) firstprivate(seed)
  for (int loop = 0; loop < LOOPS; loop++)
    run_loop(&seed, visits[loop], &done[loop]);
  for (int loop = 0; loop < LOOPS; loop++)
    for (int i = 0; i < MOST_ITERATIONS; i++)
      CHECK(visits[loop][i] == 1);
  free(visits);
}

// ---- Array reductions ----

enum { MERGES = 6, MOST_BINS = 700 };

static void merge(uint64_t *seed, uint64_t *total, unsigned flags) {
  unsigned index = omp_get_thread_num(), size = omp_get_num_threads();
  unsigned bins = 1 + draw(seed, MOST_BINS);
  uint64_t on_stack[MOST_BINS], *record[20];
  flags |= draw(seed, 3) ? 0 : OMP_LITE_REDUCE_BORROWED;
  // Too much to keep, now and then, and not in all threads.
  size_t spare = !draw(seed, 16) && index == size / 2 ? 5 << 20 : 0;
  uint64_t *scratch = omp_lite_scratch(bins * sizeof *scratch + spare, 8 << draw(seed, 8));
  uint64_t *mine = record[0] = flags & OMP_LITE_REDUCE_BORROWED ? on_stack : scratch;
  for (unsigned i = 0; i < bins; i++)
    mine[i] = index + i;
  jitter();
  size_t words = 1 + draw(seed, COUNT_OF(record));
  memset(record + 1, 0, sizeof record - sizeof *record);
  void **all = omp_lite_gather(record, words * sizeof *record);
  CHECK(all);
  jitter();
  for (unsigned i = bins * index / size; i < bins * (index + 1) / size; i++) {
    omp_lite_block_lock(&total[i]);
    for (unsigned other = 0; other < size; other++)
      total[i] += (*(uint64_t **)all[other])[i];
    total[i] -= size * i + size * (size - 1) / 2;
    omp_lite_block_unlock(&total[i]);
  }
  omp_lite_gather_end(all, flags);
  omp_lite_scratch_free(scratch);
  explicit_bzero(on_stack, sizeof on_stack);
}

static void merge_repeatedly(uint64_t seed, int threads, uint64_t *total) {
  for (int region = 0; region < 2; region++) {
#pragma omp parallel num_threads(threads) firstprivate(seed)
    {
      for (int i = 0; i < MERGES; i++) {
        merge(&seed, total, OMP_LITE_REDUCE_AT_BARRIER);
#pragma omp barrier
      }
      merge(&seed, total, OMP_LITE_REDUCE_AT_JOIN);
    }
    seed++;
  }
}

// A second, small team reduces into the same array meanwhile.
void gathering(uint64_t seed, int threads) {
  uint64_t total[MOST_BINS] = {0};
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
  merge_repeatedly(seed + omp_get_thread_num(), omp_get_thread_num() ? 2 : threads, total);
  omp_set_max_active_levels(1);
  for (int i = 0; i < MOST_BINS; i++)
    CHECK(total[i] == 0);
}
