// The OMP_LITE_ entry points, called as generated code calls them, and nested teams.
#include "stress.h"

#include <pthread.h>
#include <string.h>

#include "lite.h"

bool GOMP_barrier_cancel(void);
bool GOMP_cancel(int which, bool do_cancel);

enum { MOST_WORDS = 40, CANCEL_PARALLEL = 1 };

// Folding joins two runs of threads, which must be neighbours.
struct record {
  unsigned first, end;
  const uint64_t *borrowed;
  uint64_t words[MOST_WORDS];
};

static void reduce(uint64_t *seed, unsigned flags, unsigned index, unsigned size, bool exact) {
  unsigned words = draw(seed, draw(seed, 2) ? MOST_WORDS : 4);
  uint64_t lent = *seed;
  struct record mine = {index, index + 1, &lent, {0}};
  for (unsigned i = 0; i < words; i++)
    mine.words[i] = lent + i;
  flags |= draw(seed, 3) ? 0 : OMP_LITE_REDUCE_BORROWED;
  size_t bytes = sizeof mine - (MOST_WORDS - words) * sizeof lent;
  jitter();
  for (struct record *other = NULL; (other = omp_lite_reduce(&mine, bytes, flags, other));) {
    jitter();
    CHECK(exact ? other->first == mine.end : other->first >= mine.end);
    CHECK(!exact || !(flags & OMP_LITE_REDUCE_BORROWED) || *other->borrowed == lent);
    mine.end = other->end;
    for (unsigned i = 0; i < words; i++)
      mine.words[i] += other->words[i];
  }
  if (index == 0 && exact) {
    CHECK(mine.end == size);
    for (unsigned i = 0; i < words; i++)
      CHECK(mine.words[i] == size * (lent + i));
  }
  explicit_bzero(&lent, sizeof lent);
}

struct captures {
  uint64_t seed;
  unsigned length, canceller;
  unsigned char bytes[120];
};

static void reducing_region(void *data, unsigned index, unsigned size) {
  const struct captures *captures = data;
  CHECK((int)index == omp_get_thread_num() && (int)size == omp_get_num_threads());
  uint64_t seed = captures->seed, final_seed = ~seed;
  bool cancels = captures->canceller < size && omp_get_cancellation();
  bool cancelled = false;
  for (unsigned steps = draw(&seed, 12); steps && !cancelled; steps--) {
    cancelled = steps == 2 && index == captures->canceller && GOMP_cancel(CANCEL_PARALLEL, true);
    if (cancelled)
      break;
    bool barrier = !draw(&seed, 3);
    reduce(&seed, barrier ? OMP_LITE_REDUCE_AT_BARRIER : 0, index, size, !cancels);
    cancelled = barrier && GOMP_barrier_cancel();
  }
  bool may_skip = cancels && captures->length % 2;
  if (!may_skip || !cancelled)
    reduce(&final_seed, OMP_LITE_REDUCE_AT_JOIN, index, size, !may_skip);
  for (unsigned i = 0; i < captures->length; i++)
    CHECK(captures->bytes[i] == i);
}

void reductions(uint64_t seed, int threads) {
  for (int region = 0; region < 10; region++) {
    struct captures captures = {.seed = seed};
    captures.length = draw(&seed, sizeof captures.bytes);
    captures.canceller = draw(&seed, 3 * threads);
    for (unsigned i = 0; i < captures.length; i++)
      captures.bytes[i] = i;
    size_t size = sizeof captures - sizeof captures.bytes + captures.length;
    omp_lite_parallel(reducing_region, &captures, draw(&seed, 8) ? size : 0, threads, 0, 0);
  }
}

struct league {
  int teams, next, threads;
};

void GOMP_teams_reg(void (*fn)(void *), void *data, unsigned teams, unsigned limit, unsigned flags);

static void one_team(void *data) {
  struct league *league = data;
  int number = omp_get_team_num(), members = 0;
#pragma omp parallel reduction(+ : members)
  members += omp_get_team_num() == number && omp_get_num_teams() == league->teams;
  CHECK(members >= 1 && members <= (league->threads - 1) / league->teams + 1);
  jitter();
  omp_lite_teams_turn_begin();
  CHECK(league->next++ == number);
  omp_lite_teams_turn_end();
}

void leagues(uint64_t seed, int threads) {
  struct league league = {1 + draw(&seed, 2 * threads), 0, threads};
  omp_set_num_threads(threads);
  GOMP_teams_reg(one_team, &league, league.teams, 0, 0);
  CHECK(league.next == league.teams);
}

// Returns how many threads ran at the bottom, which is `budget`.
static int nest(uint64_t seed, int budget, int level) {
  CHECK(omp_get_level() == level);
  if (budget == 1 && draw(&seed, 2))
    return 1;
  int size = level > 2 ? budget : 1 + (int)draw(&seed, budget < 5 ? budget : 5), total = 0;
#pragma omp parallel num_threads(size) reduction(+ : total)
  {
    int index = omp_get_thread_num();
#pragma omp task shared(total)
    total = nest(extend(seed, index), (budget + index) / size, level + 1);
#pragma omp taskwait
    CHECK(omp_get_ancestor_thread_num(level + 1) == omp_get_thread_num());
    CHECK(omp_get_team_size(level + 1) == size);
  }
  return total;
}

static void *nest_from_own_thread(void *argument) {
  const uint64_t *seed_and_threads = argument;
  omp_set_max_active_levels(8);
  for (int i = 0; i < 3; i++)
    CHECK(nest(seed_and_threads[0] + i, seed_and_threads[1], 0) == (int)seed_and_threads[1]);
  return NULL;
}

void nesting(uint64_t seed, int threads) {
  uint64_t arguments[] = {seed, threads / 4 + 2};
  pthread_t other;
  CHECK(pthread_create(&other, NULL, nest_from_own_thread, arguments) == 0);
  nest_from_own_thread(arguments);
  pthread_join(other, NULL);
  omp_set_max_active_levels(1);
  if (draw(&seed, 8) == 0)
    CHECK(omp_pause_resource_all(omp_pause_hard) == 0);
}
