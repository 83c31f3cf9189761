// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Futexes, and worker threads whose stack overflow is explained before it kills the process.
#include "os/os.h"

#include <errno.h>
#include <linux/futex.h>
#include <linux/membarrier.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/context.h"

static void futex(atomic_uint *word, int operation, unsigned value) {
  int saved = errno;
  syscall(SYS_futex, word, operation, value, NULL);
  errno = saved;
}

void futex_wait(atomic_uint *word, unsigned expected) {
  futex(word, FUTEX_WAIT_PRIVATE, expected);
}

// Inlined, it would make every unlock save registers.
__attribute__((noinline)) void futex_wake_one(atomic_uint *word) {
  futex(word, FUTEX_WAKE_PRIVATE, 1);
}

void nap(void) {
  int saved = errno;
  syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = 20000}, NULL); // No cancellation point.
  errno = saved;
}

static long membarrier(int command) {
  int saved = errno;
  long result = syscall(SYS_membarrier, command, 0, 0);
  errno = saved;
  return result;
}

bool can_fence_all_threads;

// Registering takes milliseconds once there are several threads, so is then left until it is
// needed.
void prepare_to_fence_all_threads(void) {
  long commands = membarrier(MEMBARRIER_CMD_QUERY);
  can_fence_all_threads = commands > 0 && commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED;
  if (can_fence_all_threads && __libc_single_threaded)
    membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
}

bool fence_all_threads(void) {
  return membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) == 0 ||
         (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) == 0 &&
          membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) == 0);
}

enum { GUARD_SIZE = 64 << 10, SIGNAL_STACK_SIZE = 64 << 10, LEAST_DEFAULT_STACK = 8 << 20 };

// The handler finds this through sigaltstack, as thread-local storage is not safe in a handler.
struct signal_stack {
  struct signal_stack *self; // Tells ours from one that the program set up.
  uintptr_t stack_end;
  int length;
  char message[200];
  char space[SIGNAL_STACK_SIZE];
};

static struct sigaction fallback;

static void on_segfault(int number, siginfo_t *info, void *context) {
  stack_t current;
  sigaltstack(NULL, &current);
  const struct signal_stack *ours = current.ss_sp;
  bool faulted = info->si_code > 0;
  if (faulted && current.ss_size == sizeof *ours && ours->self == ours) {
    // A large frame can jump over the guard, which the stack pointer then shows.
    bool in_guard = ours->stack_end - (uintptr_t)info->si_addr <= GUARD_SIZE;
    if (in_guard || interrupted_stack_pointer(context) < ours->stack_end)
      (void)!write(STDERR_FILENO, ours->message, ours->length);
  }
  sigaction(number, &fallback, NULL); // The fault happens again on return, and ends the process.
  if (!faulted)
    raise(number);
}

// A handler of the program's own stays. The one that gfortran gives every program only prints a
// backtrace, so it can follow ours.
static void install_handler(void) {
  sigaction(SIGSEGV, NULL, &fallback);
  if (fallback.sa_handler != SIG_DFL &&
      !strstr(module_name((const void *)fallback.sa_handler), "/libgfortran"))
    return;
  fallback.sa_flags |= SA_ONSTACK;
  struct sigaction action = {.sa_sigaction = on_segfault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  sigaction(SIGSEGV, &action, NULL);
}

static void *thread_main(void *argument) {
  struct os_thread *thread = argument;
  struct signal_stack *stack = thread->signal_stack;
  pthread_attr_t attributes;
  stack_t existing;
  sigaltstack(NULL, &existing); // A sanitizer brings its own.
  if (existing.ss_flags & SS_DISABLE && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *end;
    size_t size;
    pthread_attr_getstack(&attributes, &end, &size);
    pthread_attr_destroy(&attributes);
    stack->stack_end = (uintptr_t)end;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof *stack}, NULL);
  }
  thread->run(thread->argument);
  if (existing.ss_flags & SS_DISABLE)
    sigaltstack(&existing, NULL);
  return NULL;
}

int os_thread_start(struct os_thread *thread, size_t stack_size, void (*run)(void *),
                    void *argument) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handler);

  struct signal_stack *stack = malloc(sizeof *stack);
  if (!stack)
    return ENOMEM;
  stack->self = stack;
  stack->length = snprintf(stack->message, sizeof stack->message,
                           "omp-lite: a worker thread overflowed its stack of %zu KB; "
                           "try a larger one, such as OMP_STACKSIZE=%zuM\n",
                           stack_size >> 10, (stack_size >> 18) + 32);
  *thread = (struct os_thread){.run = run, .argument = argument, .signal_stack = stack};

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setguardsize(&attributes, GUARD_SIZE);
  // glibc takes thread-local variables, and so threadprivate arrays, out of the stack.
  int error = pthread_attr_setstacksize(&attributes, stack_size + loaded_tls_size() + GUARD_SIZE);
  if (!error)
    error = pthread_create(&thread->handle, &attributes, thread_main, thread);
  pthread_attr_destroy(&attributes);
  if (error)
    free(stack);
  return error;
}

void os_thread_join(struct os_thread *thread) {
  int cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  pthread_join(thread->handle, NULL);
  pthread_setcancelstate(cancel_state, NULL);
  os_thread_forget(thread);
}

void os_thread_forget(struct os_thread *thread) {
  free(thread->signal_stack);
}

void os_thread_vanish(void) {
  for (;;)
    syscall(SYS_exit, 0);
}

size_t default_stack_size(void) {
  struct rlimit limit;
  bool larger = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
                limit.rlim_cur > LEAST_DEFAULT_STACK;
  return larger ? limit.rlim_cur : LEAST_DEFAULT_STACK;
}
