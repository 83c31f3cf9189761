// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Explains a worker's stack overflow before it kills the process.
//
// The handler needs a stack of its own. But any handler of the program's with SA_ONSTACK then runs
// there too, in place of the thread's stack, so it is as large as that and has a guard.
#include "os/os.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/context.h"

// The handler finds this through sigaltstack, as thread-local storage is not safe in a handler.
struct signal_stack {
  struct signal_stack *self; // Tells ours from one that the program set up.
  size_t size;               // Including this header.
  _Atomic uintptr_t stack_end;
  int length;
  char message[200];
};

static struct sigaction fallback;

static const struct signal_stack *current_signal_stack(void) {
  stack_t current;
  sigaltstack(NULL, &current);
  const struct signal_stack *stack = current.ss_sp;
  return current.ss_size % GUARD_SIZE == sizeof *stack && stack->self == stack ? stack : NULL;
}

static void on_segfault(int number, siginfo_t *info, void *context) {
  const struct signal_stack *ours = current_signal_stack();
  bool faulted = info->si_code > 0;
  if (faulted && ours) {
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

static bool is_limited(int resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

// Its pages are seldom touched, so it costs only address space. Where that is limited, the program
// has better uses for it.
struct signal_stack *signal_stack_create(size_t stack_size) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handler);
  if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA))
    return NULL;
  size_t size = (stack_size / GUARD_SIZE + 1) * GUARD_SIZE + sizeof(struct signal_stack);
  char *guard = mmap(NULL, GUARD_SIZE + size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (guard == MAP_FAILED)
    return NULL;
  mprotect(guard, GUARD_SIZE, PROT_NONE);
  madvise(guard + GUARD_SIZE, size, MADV_NOHUGEPAGE);
  struct signal_stack *stack = (struct signal_stack *)(guard + GUARD_SIZE);
  stack->self = stack;
  stack->size = size;
  stack->length = snprintf(stack->message, sizeof stack->message,
                           "omp-lite: a worker thread overflowed its stack of %zu KB; "
                           "try a larger one, such as OMP_STACKSIZE=%zuM\n",
                           stack_size >> 10, (stack_size >> 18) + 32);
  return stack;
}

void signal_stack_watch(struct signal_stack *stack, uintptr_t stack_end) {
  if (stack)
    stack->stack_end = stack_end;
}

// A sanitizer brings its own.
void signal_stack_use(struct signal_stack *stack) {
  stack_t existing;
  sigaltstack(NULL, &existing);
  if (stack && existing.ss_flags & SS_DISABLE)
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = stack->size}, NULL);
}

void signal_stack_leave(struct signal_stack *stack) {
  if (stack && current_signal_stack() == stack)
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
}

void signal_stack_free(struct signal_stack *stack) {
  if (stack)
    munmap((char *)stack - GUARD_SIZE, GUARD_SIZE + stack->size);
}
