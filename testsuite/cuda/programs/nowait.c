// `nowait` and `depend` on a GPU.
#include "gates.h"
#include "scenes.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE = 100000 };

// ---- These need native kernels ----

static void overlap(void) {
  int first = 0, second = 0;
#pragma omp target nowait map(from : first)
  {
    __atomic_store_n(&gates[1], 1, __ATOMIC_RELEASE);
    pass(0);
    first = 1;
  }
#pragma omp target nowait map(from : second)
  {
    pass(1);
    __atomic_store_n(&gates[0], 1, __ATOMIC_RELEASE);
    second = 2;
  }
#pragma omp taskwait
  CHECK(first == 1 && second == 2);
}

static void threads_overlap(void) {
  int passed[2] = {0, 0};
#pragma omp parallel for num_threads(2)
  for (int me = 0; me < 2; me++) {
    int result;
#pragma omp target map(from : result)
    {
      __atomic_store_n(&gates[me], 1, __ATOMIC_RELEASE);
      pass(!me);
      result = me + 1;
    }
    passed[me] = result;
  }
  CHECK(passed[0] == 1 && passed[1] == 2);
}

// Each region's data goes back to the host before the next takes it from there.
static void through_host(void) {
  static int large[LARGE];
  int small = 0, seen = 0;
#pragma omp target nowait depend(out : small) map(from : small, large)
  pass(0), small = large[LARGE - 1] = 3;
  for (int i = 0; i < 5; i++) {
#pragma omp target nowait depend(inout : small) map(tofrom : small, large)
    small++, large[LARGE - 1] *= 2;
  }
#pragma omp target nowait depend(in : small) map(to : small) map(from : seen)
  seen = small;
  CHECK(small == 0);
  open_gate(0);
#pragma omp taskwait
  CHECK(small == 8 && seen == 8 && large[LARGE - 1] == 96);
}

// The region's mappings outlast the constructs around it, and its private data its caller's.
static void outlives(void) {
  static int large[LARGE];
  int copied[100] = {4};
#pragma omp target data map(tofrom : large)
#pragma omp target nowait firstprivate(copied)
  pass(0), large[7] = copied[0];
  copied[0] = 0;
  CHECK(large[7] == 0 && PRESENT(large));
  omp_pause_resource(omp_pause_soft, DEVICE);
  open_gate(0);
#pragma omp taskwait
  CHECK(large[7] == 4 && !PRESENT(large));
}

// What is copied back must be what the first left, though the second is ready to change it.
static void always(void) {
  int x = 0, y = 0;
#pragma omp target enter data map(to : x)
#pragma omp target nowait depend(out : x) map(always, from : x)
  pass(0), x = 1;
#pragma omp target nowait depend(inout : x) map(alloc : x)
  x = 2;
#pragma omp target nowait depend(inout : x) map(always, to : x) map(from : y)
  y = x;
  open_gate(0);
#pragma omp taskwait
  CHECK(x == 1 && y == 1);
#pragma omp target exit data map(delete : x)
}

// The first region's copy goes when it ends, so the second gets the host's value.
static void fresh_copy(void) {
  int x = 1, y = 0;
#pragma omp target nowait depend(out : x) map(to : x)
  pass(0), __atomic_store_n(&x, 2, __ATOMIC_RELAXED);
#pragma omp target nowait depend(in : x) map(to : x) map(from : y)
  y = x;
  open_gate(0);
#pragma omp taskwait
  CHECK(y == 1);
}

// ---- These hold for any code ----

static void waits(void) {
  int x = 0, seen = 0;
#define BUMP(clauses) _Pragma(#clauses) x++
#pragma omp taskgroup
  BUMP(omp target nowait map(tofrom : x));
  CHECK(x == 1);
  BUMP(omp target nowait map(tofrom : x));
#pragma omp barrier
  CHECK(x == 2);
  BUMP(omp target nowait map(tofrom : x) depend(out : x));
#pragma omp taskwait depend(in : x)
  CHECK(x == 3);
  BUMP(omp target nowait map(tofrom : x) depend(out : x));
  BUMP(omp target map(tofrom : x) depend(inout : x));
  CHECK(x == 5);
  BUMP(omp target nowait map(tofrom : x) depend(out : x));
#pragma omp task depend(inout : x) shared(x, seen)
  seen = x++;
  BUMP(omp target nowait map(tofrom : x) depend(inout : x));
  BUMP(omp target nowait map(tofrom : x) depend(mutexinoutset : x));
  BUMP(omp target nowait map(tofrom : x) depend(mutexinoutset : x));
#pragma omp taskwait
  CHECK(seen == 6 && x == 10);
#pragma omp task final(1) shared(x)
  {
    BUMP(omp target nowait map(tofrom : x));
    CHECK(x == 11);
  }
#pragma omp taskwait
  for (int size = 1; size <= 2; size++) {
#pragma omp parallel num_threads(size)
#pragma omp masked
    BUMP(omp target nowait map(tofrom : x));
    CHECK(x == 11 + size);
  }
}

static void waits_in_region(void) {
#pragma omp parallel num_threads(3)
  {
#pragma omp single nowait
#pragma omp task
    {
      int x = 0;
      for (int i = 0; i < 10; i++) {
        BUMP(omp target nowait map(tofrom : x) depend(inout : x));
#pragma omp task depend(inout : x) shared(x)
        x *= 2;
      }
#pragma omp taskwait
      CHECK(x == 2046);
    }
    int x = 0;
    BUMP(omp target nowait map(tofrom : x));
#pragma omp barrier
    CHECK(x == 1);
  }
}

// More chains than there are streams.
static void pipeline(void) {
  enum { CHUNKS = 20, SIZE = 20000 };
  static int data[CHUNKS * SIZE];
  for (int *chunk = data; chunk < data + CHUNKS * SIZE; chunk += SIZE) {
    chunk[SIZE - 1] = chunk - data;
#pragma omp target enter data nowait depend(out : chunk[0]) map(to : chunk[:SIZE])
    for (int step = 0; step < 3; step++) {
#pragma omp target nowait depend(inout : chunk[0]) map(tofrom : chunk[:SIZE])
      chunk[SIZE - 1] = chunk[SIZE - 1] * 2 + step;
    }
#pragma omp target update nowait depend(inout : chunk[0]) from(chunk[:SIZE])
#pragma omp target exit data nowait depend(inout : chunk[0]) map(release : chunk[:SIZE])
  }
#pragma omp taskwait
  for (int i = 0; i < CHUNKS; i++)
    CHECK(data[(i + 1) * SIZE - 1] == 8 * i * SIZE + 4 && !PRESENT(data + i * SIZE));
}

// Independent regions share the arrays, which go back when the last ends.
static void independent(void) {
  static int small[30], large[LARGE];
  const int table[] = {1, 2, 3};
  for (int i = 0; i < 30; i++) {
#pragma omp target nowait map(tofrom : small) map(to : table)
    small[i] = table[i % 3];
#pragma omp target nowait map(tofrom : large) map(to : table)
    large[i] = table[i % 3];
  }
#pragma omp taskwait
  for (int i = 0; i < 30; i++)
    CHECK(small[i] == i % 3 + 1 && large[i] == small[i]);
}

static void two_devices(void) {
  int x = 1;
  for (int i = 0; i < 6; i++) {
#pragma omp target nowait device(i % 2) depend(inout : x) map(tofrom : x)
    x = 2 * x + omp_get_device_num();
  }
#pragma omp taskwait
  CHECK(x == 85);
}

static void routines(void) {
  static int from[LARGE], to[LARGE];
  int *memory = omp_target_alloc(sizeof from, DEVICE);
  omp_depend_t order;
#pragma omp depobj(order) depend(inout : memory)
  from[0] = from[LARGE - 1] = 5;
  CHECK(!omp_target_memcpy_async(memory, from, sizeof from, 0, 0, DEVICE, HOST, 1, &order));
  omp_target_memset_async(memory, 0, sizeof(int), DEVICE, 1, &order);
#pragma omp target nowait depend(inout : memory) is_device_ptr(memory)
  memory[1] = memory[0] + memory[LARGE - 1] + 1;
  CHECK(!omp_target_memcpy_async(to, memory, sizeof to, 0, 0, HOST, DEVICE, 1, &order));
#pragma omp taskwait
  CHECK(to[0] == 0 && to[1] == 6 && to[LARGE - 1] == 5);
  omp_target_free(memory, DEVICE);
}

// More than may be in flight at once, and more arguments than the pinned buffer holds.
static void flood(void) {
  long sum = 0, terms[16] = {0};
#pragma omp target data map(tofrom : sum)
  {
    for (int i = 0; i < 5000; i++) {
      terms[i % 16] = i;
#pragma omp target nowait depend(inout : sum) map(tofrom : sum) firstprivate(terms)
      sum += terms[i % 16];
    }
#pragma omp taskwait
  }
  CHECK(sum == 5000 * 4999 / 2);
}

static int late;

static void *start_late(void *unused) {
#pragma omp target nowait map(tofrom : late)
  late++;
  return unused;
}

static void print_late(void) {
  printf("late is %d\n", late);
}

static void endings(void) {
  pthread_t thread;
  int status;
  pthread_create(&thread, NULL, start_late, NULL);
  pthread_join(thread, NULL);
  CHECK(late == 1);
  start_late(NULL);
  if (!fork()) {
#pragma omp taskwait
    exit(late);
  }
  CHECK(wait(&status) > 0 && WEXITSTATUS(status) == 2);
}

static void exits(void) {
  atexit(print_late);
  start_late(NULL);
}

SCENES(SCENE(overlap), SCENE(threads_overlap), SCENE(through_host), SCENE(outlives), SCENE(always),
       SCENE(fresh_copy), SCENE(waits), SCENE(waits_in_region), SCENE(pipeline), SCENE(independent),
       SCENE(two_devices), SCENE(routines), SCENE(flood), SCENE(endings), SCENE(exits))
