// Correct programs that a careless checker would report, and what a device must get right.
#include <assert.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1000 };

#pragma omp declare target
static int counter = 5;
static int arrived;
static const int primes[] = {2, 3, 5};
static int *kept;

static int next_ticket(void) {
  static int ticket = 100;
  return ticket++;
}

static int twice(int x) {
  return 2 * x;
}
#pragma omp end declare target

static void every_thread_knows_its_device(void) {
  int wrong = 0, threads = 0, tasks = 0;
#pragma omp target teams num_teams(2) reduction(+ : wrong, threads) map(wrong, threads, tasks)
#pragma omp parallel num_threads(2) reduction(+ : wrong, threads)
  {
    threads++;
    wrong += omp_is_initial_device() || omp_get_device_num() != 0 || omp_get_num_devices() != 1;
#pragma omp task shared(tasks)
    if (!omp_is_initial_device()) {
#pragma omp atomic
      tasks++;
    }
  }
  assert(!wrong && threads >= 2 && tasks == threads);
  assert(omp_is_initial_device() && omp_get_device_num() == 1 && omp_get_initial_device() == 1);
}

static void variables_are_separate(void) {
  int seen, tickets[2];
  next_ticket();
  assert(next_ticket() == 101);
#pragma omp target update to(primes)
#pragma omp target map(from : seen, tickets)
  {
    seen = counter++;
    tickets[0] = next_ticket();
    tickets[1] = next_ticket();
  }
  assert(seen == 5 && counter == 50 && tickets[1] == 101 && next_ticket() == 102);
}

static void scratch_arrays(void) {
  int in[N], work[N], out[N], sum = 0;
  for (int i = 0; i < N; i++)
    in[i] = i;
#pragma omp target map(to : in) map(alloc : work) map(sum)
  {
    for (int i = 0; i < N; i++)
      work[i] = in[i] % 2;
    for (int i = 0; i < N; i++)
      sum += work[i];
  }
#pragma omp target map(to : in) map(from : out)
  for (int i = 0; i < N; i++)
    out[i] = in[i] *= 2;
  assert(sum == N / 2 && out[7] == 14);
}

// The last region's results are of no use to anyone.
static void working_storage(void) {
  int now[N] = {0}, next[N] = {0};
#pragma omp target data map(now) map(to : next)
  for (int step = 0; step < 3; step++) {
#pragma omp target
    for (int i = 0; i < N; i++)
      now[i] = next[i];
#pragma omp target
    for (int i = 0; i < N; i++)
      next[i] = now[i] + 1;
  }
  assert(now[7] == 2);
}

static void test_for_separate_memory(void) {
  int is_shared = 0;
#pragma omp target map(to : is_shared)
  is_shared = 1;
  assert(!is_shared);
  int answer;
#pragma omp target map(to : is_shared) map(from : answer)
  {
    is_shared = 1;
    answer = 42;
  }
  assert(!is_shared && answer == 42);
}

static void changes_that_are_undone(void) {
  int values[N] = {1, 2};
#pragma omp target map(to : values)
  for (int i = 0; i < 2; i++)
    ((volatile int *)values)[1] ^= 1;
}

static void pointers_that_are_not_followed(void) {
  struct {
    int value, *host_only;
  } record = {1, malloc(sizeof(int))};
  int *optional = record.host_only;
  volatile int has_option = 0;
#pragma omp target map(record)
  record.value += has_option ? *optional : 1;
  assert(record.value == 2 && record.host_only == optional);
  free(optional);
}

static void the_devices_own_heap(void) {
  uintptr_t address;
  int value;
#pragma omp target map(from : address)
  {
    kept = malloc(sizeof *kept);
    *kept = 42;
    address = (uintptr_t)kept;
  }
  assert(omp_target_memcpy(&value, (void *)address, sizeof value, 0, 0, 1, 0) == 0 && value == 42);
#pragma omp target
  free(kept);
}

static void function_pointers(void) {
  int (*volatile function)(int) = twice, result;
#pragma omp target firstprivate(function) map(from : result)
  result = function(4);
  assert(result == 8);
}

enum { MEETERS = 3 };

// None can finish unless all are on the device at once.
static void *meet(void *unused) {
  int values[N] = {0};
#pragma omp target map(values)
  {
    __atomic_add_fetch(&arrived, 1, __ATOMIC_SEQ_CST);
    while (__atomic_load_n(&arrived, __ATOMIC_SEQ_CST) % MEETERS)
      sched_yield();
    values[N - 1] = 1;
  }
  assert(values[N - 1] == 1 && arrived == 0);
  return unused;
}

static void concurrent_regions(void) {
  pthread_t threads[MEETERS];
  for (int i = 0; i < MEETERS; i++)
    pthread_create(&threads[i], NULL, meet, NULL);
  for (int i = 0; i < MEETERS; i++)
    pthread_join(threads[i], NULL);
  int chain[8][N] = {{0}};
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < 64; i++) {
    int *link = chain[i % 8];
#pragma omp target map(link [0:N]) depend(inout : link[0]) nowait
    link[N - 1]++;
  }
  for (int i = 0; i < 8; i++)
    assert(chain[i][N - 1] == 8);
}

// More than Linux would allow, if each had pages of its own.
static void many_mappings(void) {
  enum { MANY = 40000 };
  static long cells[MANY];
  for (int i = 0; i < MANY; i++) {
    cells[i] = i;
#pragma omp target enter data map(to : cells [i:1])
  }
  long *last = &cells[MANY - 1];
#pragma omp target map(always, from : last [0:1])
  ++*last;
  assert(*last == MANY);
  for (int i = 0; i < MANY; i++) {
#pragma omp target exit data map(delete : cells [i:1])
  }
}

static int until_exit[N];

static void unmap_at_exit(void) {
#pragma omp target exit data map(delete : until_exit)
}

int main(int argc, char **argv) {
  (void)argv;
  atexit(unmap_at_exit);
  counter = 50;
#pragma omp target enter data map(to : until_exit)
  every_thread_knows_its_device();
  variables_are_separate();
  scratch_arrays();
  working_storage();
  test_for_separate_memory();
  changes_that_are_undone();
  pointers_that_are_not_followed();
  the_devices_own_heap();
  function_pointers();
  concurrent_regions();
  if (argc > 1)
    many_mappings();
#pragma omp target data map(to : argc)
  exit(puts("done") < 0);
}
