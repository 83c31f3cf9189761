// Races of many kinds. Where two threads take part, FIRST and SECOND fix the order in which they
// act by means that order nothing, so the outcome does not depend on timing. A team of one has
// races only between its tasks.
#include <omp.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

static int step;
static volatile int sink;

static void done(void) {
  __atomic_fetch_add(&step, 1, __ATOMIC_RELAXED);
}

static void await(int steps) {
  while (__atomic_load_n(&step, __ATOMIC_RELAXED) < steps)
    sched_yield();
}

#define FIRST if (omp_get_thread_num() == 0)
#define SECOND if (omp_get_thread_num() == 1 && (await(1), 1))
#define TWO _Pragma("omp parallel num_threads(2)")
#define ONE _Pragma("omp parallel num_threads(1)")

// Each race has its own variable, as the sanitizer reports an address once.
#define RACE(name)                                                                                 \
  static void name(volatile long *x);                                                              \
  __attribute__((constructor)) static void list_##name(void) {                                     \
    races[race_count++] = name;                                                                    \
  }                                                                                                \
  static void name(volatile long *x)

static void (*races[64])(volatile long *);
static int race_count;

// ---- Between threads ----

RACE(both_write) {
  TWO {
    await(omp_get_thread_num());
    *x = 1; // race: both-write
    done();
  }
}

RACE(carried_dependence) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++) {
    await(i);
    sink = i ? x[i] : 0, x[i + 1] = 1; // race: carried-dependence
    done();
  }
}

RACE(missing_reduction) {
#pragma omp parallel for num_threads(2) schedule(dynamic)
  for (int i = 0; i < 2; i++) {
    done(), await(2 + i);
    *x += i; // race: missing-reduction
    done();
  }
}

RACE(nowait_loop) {
  TWO {
#pragma omp for nowait
    for (int i = 0; i < 2; i++)
      if (i == 0)
        *x = 1, done(); // race: nowait-loop
    SECOND sink = *x;   // race: nowait-loop
  }
}

RACE(nowait_single) {
  TWO {
    await(omp_get_thread_num());
#pragma omp single nowait
    *x = 1, done();   // race: nowait-single
    SECOND sink = *x; // race: nowait-single
  }
}

RACE(master_has_no_barrier) {
  TWO {
#pragma omp master
    *x = 1, done();   // race: master
    SECOND sink = *x; // race: master
  }
}

RACE(sections) {
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    *x = 1, done(), await(2); // race: sections
#pragma omp section
    await(1), *x = 2, done(); // race: sections
  }
}

RACE(after_a_barrier) {
  TWO {
#pragma omp barrier
    FIRST *x = 1, done(); // race: after-barrier
    SECOND sink = *x;     // race: after-barrier
#pragma omp barrier
  }
}

RACE(after_a_reduction) {
  int sum = 0;
  TWO {
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < 2; i++)
      sum++;
    FIRST *x = sum, done(); // race: after-reduction
    SECOND sink = *x;       // race: after-reduction
  }
}

RACE(barriers_of_two_teams) {
  omp_set_max_active_levels(2);
  TWO {
    int outer = omp_get_thread_num();
    TWO {
      if (outer == 0)
        FIRST *x = 1; // race: two-teams
      await(2 * outer);
#pragma omp barrier
      if (outer == 1)
        FIRST sink = *x; // race: two-teams
      done();
    }
  }
  omp_set_max_active_levels(1);
}

RACE(critical_and_none) {
  TWO {
    FIRST {
#pragma omp critical
      *x = 1; // race: critical-and-none
      done();
    }
    SECOND sink = *x; // race: critical-and-none
  }
}

RACE(two_names) {
  TWO {
    FIRST {
#pragma omp critical(one)
      *x = 1; // race: two-names
      done();
    }
    SECOND {
#pragma omp critical(other)
      *x = 2; // race: two-names
    }
  }
}

RACE(two_locks) {
  omp_lock_t locks[2];
  omp_init_lock(&locks[0]), omp_init_lock(&locks[1]);
  TWO {
    await(omp_get_thread_num());
    omp_set_lock(&locks[omp_get_thread_num()]);
    *x = 1; // race: two-locks
    omp_unset_lock(&locks[omp_get_thread_num()]);
    done();
  }
}

RACE(failed_test_of_a_lock) {
  static omp_lock_t lock;
  omp_init_lock(&lock);
  TWO {
    FIRST {
      omp_set_lock(&lock);
      *x = 1; // race: failed-test
      omp_unset_lock(&lock);
      omp_set_lock(&lock), done(), await(2), omp_unset_lock(&lock);
    }
    SECOND if (!omp_test_lock(&lock)) *x = 2, done(); // race: failed-test
  }
}

RACE(after_unlocking) {
  static omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
  TWO {
    await(omp_get_thread_num());
    omp_set_nest_lock(&lock);
    omp_unset_nest_lock(&lock);
    *x = 1; // race: after-unlocking
    done();
  }
}

RACE(atomic_and_plain) {
  TWO {
    FIRST *x = 1, done();                              // race: atomic-and-plain
    SECOND __atomic_fetch_add(x, 1, __ATOMIC_RELAXED); // race: atomic-and-plain
  }
}

RACE(relaxed_flag) {
  static int flag;
  TWO {
    FIRST {
      *x = 1; // race: relaxed-flag
#pragma omp atomic write
      flag = 1;
    }
    for (int seen = 0; !seen; sched_yield())
#pragma omp atomic read
      seen = flag;
    if (omp_get_thread_num() == 1)
      sink = *x; // race: relaxed-flag
  }
}

RACE(outside_the_ordered_region) {
#pragma omp parallel for ordered num_threads(2)
  for (int i = 0; i < 2; i++) {
#pragma omp ordered
    await(i);
    *x = i; // race: outside-ordered
    done();
  }
}

RACE(wrong_sink) {
#pragma omp parallel for ordered(1) num_threads(2) schedule(static, 1)
  for (int i = 0; i < 4; i++) {
#pragma omp ordered depend(sink : i - 3)
    await(i);
    if (i >= 2)
      *x = i; // race: wrong-sink
#pragma omp ordered depend(source)
    done();
  }
}

RACE(library_call) {
  void *(*volatile fill)(void *, int, size_t) = memset;
  TWO {
    FIRST fill((void *)x, 1, 8), done(); // race: library-call
    SECOND sink = *x;                    // race: library-call
  }
}

RACE(stolen_task) {
  TWO FIRST {
#pragma omp task
    *x = 1, done();   // race: stolen-task
    await(1), *x = 2; // race: stolen-task
  }
}

// ---- On one thread ----

RACE(sibling_tasks) {
  ONE {
#pragma omp task
    *x = 1; // race: siblings
#pragma omp task
    *x = 2; // race: siblings
  }
}

RACE(missing_taskwait) {
  ONE {
#pragma omp task
    *x = 1;    // race: missing-taskwait
    sink = *x; // race: missing-taskwait
  }
}

RACE(grandchild) {
  ONE {
#pragma omp task
#pragma omp task
    *x = 1; // race: grandchild
#pragma omp taskwait
    sink = *x; // race: grandchild
  }
}

RACE(cousins) {
  ONE for (int i = 0; i < 2; i++)
#pragma omp task
#pragma omp task depend(inout : x[0])
      *x = i; // race: cousins
}

RACE(before_the_taskgroup) {
  ONE {
#pragma omp task
    *x = 1; // race: before-taskgroup
#pragma omp taskgroup
#pragma omp task
    x[1] = 1;
    sink = *x; // race: before-taskgroup
  }
}

RACE(writer_declared_as_reader) {
  ONE {
#pragma omp task depend(in : x[0])
    *x = 1; // race: declared-in
#pragma omp task depend(in : x[0])
    sink = *x; // race: declared-in
  }
}

RACE(wrong_address) {
  ONE {
#pragma omp task depend(out : x[1])
    *x = 1; // race: wrong-address
#pragma omp task depend(out : x[2])
    *x = 2; // race: wrong-address
  }
}

RACE(two_mutex_sets) {
  ONE for (int i = 0; i < 2; i++)
#pragma omp task depend(mutexinoutset : x[i])
      *x += 1; // race: two-mutex-sets
}

RACE(taskwait_for_another) {
  ONE {
#pragma omp task depend(out : x[0])
    x[0] = 1; // race: taskwait-depend
#pragma omp task depend(out : x[1])
    x[1] = 1;
#pragma omp taskwait depend(in : x[1])
    sink = x[0]; // race: taskwait-depend
  }
}

RACE(undeferred_sibling) {
  ONE {
#pragma omp task
    *x = 1; // race: undeferred
#pragma omp task if (0)
    *x = 2; // race: undeferred
  }
}

RACE(taskyield_does_not_wait) {
  ONE {
#pragma omp task priority(1)
    *x = 1; // race: taskyield
#pragma omp taskyield
    *x = 2; // race: taskyield
  }
}

RACE(taskloop) {
  ONE
#pragma omp taskloop num_tasks(4)
      for (int i = 0; i < 4; i++) *x += i; // race: taskloop
}

RACE(taskloop_nogroup) {
  ONE {
#pragma omp taskloop nogroup
    for (int i = 0; i < 4; i++)
      x[i] = i;  // race: nogroup
    sink = x[3]; // race: nogroup
  }
}

RACE(after_fulfilling) {
  ONE {
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : x[1])
    x[1] = 1;
#pragma omp task depend(in : x[1])
    sink = *x; // race: after-fulfilling
    omp_fulfill_event(event);
    *x = 1; // race: after-fulfilling
  }
}

RACE(shared_local) {
  ONE {
    long local = *x;
#pragma omp task shared(local)
    local++;      // race: shared-local
    sink = local; // race: shared-local
#pragma omp taskwait
  }
}

RACE(freed_under_a_task) {
  ONE {
    volatile long *block = malloc(sizeof *block);
#pragma omp task
    *block = *x;         // race: freed
    free((void *)block); // race: freed
  }
}

RACE(target_nowait) {
#pragma omp target nowait map(tofrom : x[:1])
  *x = 1;    // race: target-nowait
  sink = *x; // race: target-nowait
#pragma omp taskwait
}

RACE(regions_in_two_tasks) {
  ONE for (int i = 0; i < 2; i++)
#pragma omp task
      ONE {
    *x = i; // race: regions-in-tasks
#pragma omp barrier
  }
}

RACE(teams_one_after_another) {
  omp_set_num_threads(1);
#pragma omp teams num_teams(2)
  *x = 1; // race: teams
}

int main(void) {
  static long variables[64][4];
  for (int i = 0; i < race_count; i++) {
    step = 0;
    races[i](variables[i]);
  }
}
