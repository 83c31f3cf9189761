// Workers' stacks and floating-point mode, and what is said when threads or memory run out.
#include "runtime.h"

#include <fenv.h>
#include <malloc.h>
#include <signal.h>

static char large[12 << 20];
#pragma omp threadprivate(large)

static int frame_size;

static int use_stack(long bytes) {
  volatile char frame[frame_size];
  frame[0] = 1;
  return bytes > frame_size ? use_stack(bytes - frame_size) + frame[0] : 0;
}

static void overflow(void) {
#pragma omp parallel num_threads(2)
  if (me() == 1)
    use_stack(1L << 32);
}

static void exit_with_9(int number) {
  (void)number;
  _exit(9);
}

static void fault(void) {
#pragma omp parallel num_threads(2)
  if (me() == 1)
    *(volatile char *)(long)opaque(8) = 1;
}

static void fault_with_own_handler(void) {
  signal(SIGSEGV, exit_with_9);
  fault();
}

static void limit_memory(long more) {
  char text[40];
  FILE *file = fopen("/proc/self/statm", "r");
  CHECK(file && fgets(text, sizeof text, file));
  fclose(file);
  rlim_t limit = strtol(text, NULL, 10) * sysconf(_SC_PAGESIZE) + more;
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}) == 0);
}

static void too_many_threads(void) {
  limit_memory(50 << 20);
  for (int i = 0; i < 3; i++) {
    int size = team_of(40 + i);
    CHECK(size > 1 && size < 40);
  }
}

static void too_much_memory(void) {
  static char copied[64 << 20];
  limit_memory(8 << 20);
#pragma omp task firstprivate(copied)
  CHECK(!copied[opaque(0)]);
}

static void use_much_stack(int number) {
  use_stack(3L << 20);
  _exit(number);
}

// Such a handler has as much stack on a worker as if it had not asked for another.
static void handler_on_worker(void) {
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = use_much_stack, .sa_flags = SA_ONSTACK}, 0);
#pragma omp parallel num_threads(2)
  if (me() == 1)
    raise(SIGUSR1);
}

static void larger_default_stack(void) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 40 << 20);
  CHECK(pthread_setattr_default_np(&attributes) == 0);
#pragma omp parallel num_threads(2)
  if (me() == 1)
    use_stack(30 << 20);
}

static int arenas(void) {
  char *text;
  FILE *report = open_memstream(&text, &(size_t){0});
  CHECK(malloc_info(0, report) == 0 && fclose(report) == 0);
  int count = 0;
  for (const char *rest = text; (rest = strstr(rest + 1, "<heap nr="));)
    count++;
  free(text);
  return count;
}

static void workers_need_no_arena(void) {
  int sum = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : sum) num_threads(5)
  for (int i = 0; i < 100; i++)
    sum++;
  CHECK(sum == 100 && arenas() == 1);
}

// The worker has finished its part of the region when it steals the task.
static void task_changes_rounding(void) {
  int changed = 0;
#pragma omp parallel num_threads(2)
  if (me() == 0) {
    linger();
#pragma omp task shared(changed)
    {
      fesetround(FE_UPWARD);
      bump(&changed);
    }
    await(&changed, 1);
  }
#pragma omp parallel num_threads(2)
  CHECK(fegetround() == FE_TONEAREST);
}

int main(void) {
  CHECK(in_child(workers_need_no_arena).status == 0);
  for (frame_size = 1000; frame_size < 10000000; frame_size *= 100) {
    struct ending ending = in_child(overflow);
    CHECK(WTERMSIG(ending.status) == SIGSEGV && strstr(ending.errors, "OMP_STACKSIZE"));
  }
  struct ending ending = in_child(fault);
  CHECK(WTERMSIG(ending.status) == SIGSEGV && !*ending.errors);
  CHECK(in_child(fault_with_own_handler).status == 9 << 8);

  ending = in_child(too_many_threads);
  CHECK(ending.status == 0 && strstr(ending.errors, "of 40 threads"));
  CHECK(strchr(ending.errors, '\n') == strrchr(ending.errors, '\n'));
  ending = in_child(too_much_memory);
  CHECK(ending.status == 1 << 8 && strstr(ending.errors, "for a task's variables"));

  frame_size = 4096;
  CHECK(in_child(handler_on_worker).status == SIGUSR1 << 8);
  CHECK(in_child(larger_default_stack).status == 0);
  task_changes_rounding();
#pragma omp parallel num_threads(2)
  if (me() == 1) // Threadprivate data takes nothing from the stack.
    large[opaque(0)] = use_stack(7 << 20);

  const int modes[] = {FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST};
  for (int i = 0; i < 3; i++) {
    fesetround(modes[i]);
#pragma omp parallel num_threads(10)
    {
      CHECK(fegetround() == modes[i]);
      fesetround(FE_DOWNWARD);
    }
  }
}
