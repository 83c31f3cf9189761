// Transparent tasks have the dependences that OpenMP gives them, and wait for nothing else.
// { dg-set-target-env-var OMP_NUM_THREADS "4" }
#include "../lowering/check.h"

#include <stdlib.h>
#include <string.h>

// Each of these hangs if a task waits for an event that it has no dependence on.
static void events(void) {
  int x = 0, y = 0, seen = 0, evaluated = 0;
  omp_event_handle_t event;
#pragma omp taskgroup
  {
#pragma omp task depend(out : x) detach(event) shared(x)
    x = 1;
#pragma omp taskgroup
#pragma omp task transparent
    linger();
#pragma omp task transparent shared(x, seen)
#pragma omp task depend(in : x) shared(x, seen)
    seen = x;
#pragma omp task transparent(omp_not_impex + bump(&evaluated)) shared(x)
#pragma omp task depend(in : x) if (0)
    omp_fulfill_event(event);
  }
  CHECK(seen == 1 && evaluated == 1);

#pragma omp task transparent(omp_export) depend(out : y) shared(x, event)
  {
    omp_event_handle_t own;
#pragma omp task depend(out : x) detach(own) shared(x)
    x = 2;
    event = own;
  }
#pragma omp task depend(in : x, y) shared(x, y, seen)
  seen = x + y;
#pragma omp taskwait depend(in : y)
  linger();
  CHECK(seen == 1);
  y = 3;
  omp_fulfill_event(event);
#pragma omp taskwait
  CHECK(seen == 5);
}

static void side_by_side(void) {
  int met = 0, items[2];
  for (int i = 0; i < 2; i++) {
#pragma omp task transparent depend(out : items[i]) shared(met)
    meet(&met, 2);
  }
#pragma omp taskwait
  (void)items;
}

// A random tree of tasks, whose leaves must see what they would if it ran in order. Each task that
// has children writes a token that all later ones read, so that what it exports counts for them.
enum { CELLS = 4, WIDTH = 4, TOKENS = (WIDTH + 1) * (WIDTH + 1) * (WIDTH + 1) };
static unsigned cells[CELLS], sum;
static char tokens[TOKENS];
#define AFTER_EARLIER depend(iterator(j = 0 : place), in : tokens[j])

static unsigned mix(unsigned seed) {
  seed = (seed ^ seed >> 15) * 2654435761U + 1;
  return seed ^ seed >> 13;
}

static void tree(unsigned seed, int first, int step, bool is_serial) {
  for (int i = 0; i < WIDTH; i++) {
    unsigned own = mix(seed + i), *cell = &cells[own / 8 % CELLS];
    int place = first + (i + 1) * step;
    bool defers = !is_serial && own / 64 % 8;
    if (own % 8 < 3 && step) {
      OMP(task transparent AFTER_EARLIER depend(out
                                                : tokens[place]) if (defers) threadset(omp_pool))
      tree(own, place, step / (WIDTH + 1), is_serial);
    } else if (own % 8 < 5) {
      OMP(task AFTER_EARLIER depend(inout : *cell) if (defers))
      *cell = mix(*cell + own);
    } else {
      OMP(task AFTER_EARLIER depend(in : *cell) if (defers) threadset(omp_pool))
      __atomic_fetch_add(&sum, mix(*cell ^ own), __ATOMIC_RELAXED);
    }
  }
  if (seed % 4 == 0) {
#pragma omp taskwait
  }
}

static unsigned digest(unsigned seed, bool is_serial) {
  memset(cells, 0, sizeof cells);
  sum = 0;
#pragma omp taskgroup
#pragma omp task
  tree(seed, 0, TOKENS / (WIDTH + 1), is_serial);
  for (int i = 0; i < CELLS; i++)
    sum = mix(sum + cells[i]);
  return sum;
}

// So many children, of few parents or of many, that their creators have to help.
static void chain(int parents, int children) {
  int next = 0;
#pragma omp taskgroup
  for (int parent = 0; parent < parents; parent++) {
#pragma omp task transparent depend(inout : parents) shared(next)
    for (int i = 0; i < children; i++) {
#pragma omp task depend(inout : next) shared(next)
      CHECK(next++ == parent * children + i);
    }
  }
  CHECK(next == parents * children);
}

static void all(int seeds) {
  chain(2, 3000);
  chain(3000, 1);
  events();
  for (int seed = 0; seed < seeds; seed++)
    CHECK(digest(mix(seed), false) == digest(mix(seed), true));
}

int main(int count, char **arguments) {
  int seeds = count > 1 ? strtol(arguments[1], NULL, 10) : 40;
  all(seeds);
  for (int threads = 1; threads <= 4; threads++) {
#pragma omp parallel num_threads(threads)
#pragma omp single
    {
      all(seeds);
      if (threads > 1)
        side_by_side();
    }
  }
  return 0;
}
