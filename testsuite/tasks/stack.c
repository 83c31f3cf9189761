// Tasks that start their successors need the stack of only a few of them, however large that is.
// { dg-additional-options "-O3" { target O2 } }
#include "../runtime/runtime.h"

enum { STACK = 4 << 20, LINKS = 100 };

static int done, threads, cell;

static __attribute__((noinline)) void touch(volatile char *frame, int size) {
  for (int i = size - 1; i >= 0; i -= 4096)
    frame[i] = 1;
  bump(&done);
}

// The frame is in use until the successor has been made.
#define CHAIN(name, size, ...)                                                                     \
  static inline void name(int left) {                                                              \
    volatile char frame[size];                                                                     \
    omp_event_handle_t event = 0;                                                                  \
    touch(frame, size);                                                                            \
    if (left) {                                                                                    \
      OMP(task __VA_ARGS__) {                                                                      \
        name(left - 1);                                                                            \
        if (event)                                                                                 \
          omp_fulfill_event(event);                                                                \
      }                                                                                            \
    }                                                                                              \
    frame[0] = 2;                                                                                  \
  }

CHAIN(medium, 100 << 10)
CHAIN(huge, 1200 << 10)
CHAIN(dependent, 300 << 10, depend(inout : cell))
CHAIN(detached, 300 << 10, detach(event))

static void (*chain)(int);

// With the queue full, every task that may be a plain call is one.
static void after_a_flood(void) {
  for (int i = 0; i < 1000; i++) {
#pragma omp task
    opaque(i);
  }
#pragma omp taskgroup
  chain(LINKS - 1);
}

// Synchronous recursion costs little stack for each level, if the runtime is optimised. If it is
// not, its frames are larger by no fault of its own, and tasks.exp says so.
static void through_constructs(int left) {
  if (left > 3000) {
#pragma omp parallel num_threads(1)
    through_constructs(left - 1);
  } else if (left) {
#pragma omp taskloop num_tasks(2)
    for (int i = 0; i < 2; i++)
      through_constructs(i ? 0 : left - 1);
  }
}

static void *recurse(void *unused) {
  through_constructs(8000);
  return unused;
}

static void *run(void *unused) {
  done = 0;
  if (threads) {
#pragma omp parallel num_threads(threads)
#pragma omp single
    after_a_flood();
  } else {
    after_a_flood();
  }
  CHECK(done == LINKS);
  return unused;
}

int main(void) {
  void (*const chains[])(int) = {medium, huge, dependent, detached};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, getenv("RUNTIME_HAS_LARGE_FRAMES") ? 2 * STACK : STACK);
  pthread_attr_setguardsize(&attributes, 4 * STACK);
  pthread_t thread;
  CHECK(pthread_create(&thread, &attributes, recurse, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
  pthread_attr_setstacksize(&attributes, STACK);
  for (size_t i = 0; i < sizeof chains / sizeof *chains; i++)
    for (threads = 0; threads <= 2; threads++) {
      chain = chains[i];
      CHECK(pthread_create(&thread, &attributes, run, NULL) == 0);
      CHECK(pthread_join(thread, NULL) == 0);
    }
}
