// A program's own malloc may call OpenMP's queries, which the runtime's own allocations then do.
// { dg-require-gcc 12 }
#include "runtime.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t), __libc_free(void *);
// NOLINTEND(bugprone-reserved-identifier)

static volatile int is_asking, least_threads;
static int calls;

static void ask(void) {
  if (!is_asking)
    return;
  bump(&calls);
  CHECK(omp_get_max_threads() >= least_threads && omp_get_thread_limit() >= 1);
  CHECK(omp_get_thread_num() < omp_get_num_threads() && omp_get_num_procs() >= 1);
  CHECK(omp_get_num_teams() == 1 && omp_get_team_size(0) == 1 && !omp_get_cancellation());
  CHECK(omp_get_place_num() < 1 || omp_get_place_num() < omp_get_num_places());
  CHECK(omp_get_default_allocator() == omp_default_mem_alloc && omp_is_initial_device());
  CHECK(omp_get_max_active_levels() >= 1 && !omp_in_final());
}

void *malloc(size_t size) {
  ask();
  return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
  ask();
  return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
  ask();
  return __libc_realloc(memory, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
  ask();
  *memory = __libc_memalign(alignment, size);
  return !*memory;
}

void free(void *memory) {
  ask();
  __libc_free(memory);
}

static void allocate_something(void) {
  void *volatile memory = malloc(1);
  free(memory);
}

static void *run_tasks(void *unused) {
#pragma omp parallel num_threads(3)
  for (int i = 0; i < 1000; i++) {
#pragma omp task
    allocate_something();
  }
  return unused;
}

static void (*first_call)(void);

static void run(void) {
  is_asking = 1;
  first_call();
  pthread_t thread;
  CHECK(!pthread_create(&thread, NULL, run_tasks, NULL) && !pthread_join(thread, NULL));
  CHECK(peek(&calls) > 6000 && omp_get_max_threads() == least_threads);
}

static void start_with_query(void) {
  CHECK(omp_get_num_places() >= 0);
}

static void start_with_region(void) {
  CHECK(team_of(2) == 2);
}

static void print_max_threads(void) {
  fprintf(stderr, "%d\n", omp_get_max_threads());
}

int main(void) {
  void (*first_calls[])(void) = {allocate_something, start_with_query, start_with_region};
  char *settings[] = {"OMP_NUM_THREADS=", "OMP_NUM_THREADS= '999' ", "OMP_PROC_BIND=spread",
                      "OMP_PLACES=threads", "OMP_NUM_THREADS=bad"};
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
    putenv(settings[i]);
    struct ending plain = in_child(print_max_threads);
    const char *warning_end = strstr(plain.errors, "using ");
    least_threads = strtol(warning_end ? warning_end + 6 : plain.errors, NULL, 10);
    CHECK(least_threads >= 1);
    for (int k = 0; k < 3; k++) {
      first_call = first_calls[k];
      CHECK(in_child(run).status == 0);
    }
  }
}
