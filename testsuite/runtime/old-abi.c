// The entry points that only programs built by older compilers call.
#include "runtime.h"

void GOMP_parallel_start(void (*)(void *), void *, unsigned);
void GOMP_parallel_loop_guided_start(void (*)(void *), void *, unsigned, long, long, long, long);
void GOMP_parallel_sections_start(void (*)(void *), void *, unsigned, unsigned);
void GOMP_parallel_end(void);
bool GOMP_loop_guided_next(long *, long *);
unsigned GOMP_sections_next(void);
void GOMP_loop_end_nowait(void);
void GOMP_target(int, void (*)(void *), const void *, size_t, void **, size_t *, unsigned char *);
void GOMP_teams(unsigned, unsigned);

void old_init(void *), old_destroy(void *), old_unset(void *);
int old_test(void *);
__asm__(".symver old_init, omp_init_nest_lock@OMP_1.0");
__asm__(".symver old_destroy, omp_destroy_nest_lock@OMP_1.0");
__asm__(".symver old_unset, omp_unset_nest_lock@OMP_1.0");
__asm__(".symver old_test, omp_test_nest_lock@OMP_1.0");

static int sum;

static void region(void *count) {
  meet(count, 3);
}

static void loop(void *unused) {
  (void)unused;
  for (long from, to; GOMP_loop_guided_next(&from, &to);)
    for (; from > to; from -= 2)
      __atomic_fetch_add(&sum, from, __ATOMIC_RELAXED);
  GOMP_loop_end_nowait();
}

static void sections(void *unused) {
  (void)unused;
  for (unsigned number; (number = GOMP_sections_next());)
    __atomic_fetch_sub(&sum, number, __ATOMIC_RELAXED);
}

static void target(void *addresses) {
  GOMP_teams(4, 2);
  **(int **)addresses = team_of(5);
}

int main(void) {
  int count = 0;
  GOMP_parallel_start(region, &count, 3);
  region(&count);
  GOMP_parallel_end();
  GOMP_parallel_loop_guided_start(loop, NULL, 10, 100, 0, -2, 3);
  loop(NULL);
  GOMP_parallel_end();
  GOMP_parallel_sections_start(sections, NULL, 3, 4);
  sections(NULL);
  GOMP_parallel_end();
  CHECK(sum == 2550 - 10);

  GOMP_target(-1, target, NULL, 1, &(void *){&count}, &(size_t){4}, &(unsigned char){3});
  CHECK(count == 2 && team_of(5) == 5);

  // An old nestable lock has eight bytes, and belongs to a thread and not to a task.
  int lock[3] = {0, 0, 42};
  old_init(lock);
  CHECK(old_test(lock) == 1);
#pragma omp parallel num_threads(2)
  CHECK(old_test(lock) == (me() ? 0 : 2));
  old_unset(lock);
  old_unset(lock);
  old_destroy(lock);
  CHECK(lock[2] == 42);
}
