// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// glibc's contexts cost a system call for each switch, so one is used only to get onto a new stack.
// After that GCC's own setjmp does, which saves no more than a call would.
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "os/fibre.h"
#include "os/os.h"

enum { MAPPED_SIZE = GUARD_SIZE + FIBRE_STACK_SIZE };

bool fibre_create(struct fibre *fibre, void (*start)(void)) {
  char *memory = mmap(NULL, MAPPED_SIZE, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    return false;
  *fibre = (struct fibre){.memory = memory, .start = start};
  if (mprotect(memory + GUARD_SIZE, FIBRE_STACK_SIZE, PROT_READ | PROT_WRITE) == 0)
    return true;
  fibre_destroy(fibre);
  return false;
}

void fibre_destroy(struct fibre *fibre) {
  munmap(fibre->memory, MAPPED_SIZE);
}

// If all the stacks started at the same place in a page, they would share a few sets of the cache.
static size_t stagger(const struct fibre *fibre) {
  enum { STEP = 64, PLACES = 61 };
  return (uintptr_t)fibre->memory / MAPPED_SIZE % PLACES * STEP;
}

static __attribute__((noinline)) _Noreturn void begin(struct fibre *fibre) {
  ucontext_t context;
  getcontext(&context);
  context.uc_link = NULL;
  context.uc_stack =
      (stack_t){.ss_sp = fibre->memory + GUARD_SIZE, .ss_size = FIBRE_STACK_SIZE - stagger(fibre)};
  makecontext(&context, fibre->start, 0);
  fibre->start = NULL;
  setcontext(&context);
  abort();
}

// GCC wants the jump in another function than the one that it returns to.
static __attribute__((noipa)) void resume(struct fibre *fibre) {
  if (fibre->start)
    begin(fibre);
  __builtin_longjmp(fibre->registers, 1);
}

__attribute__((noipa)) void fibre_switch(struct fibre *from, struct fibre *to) {
  if (!__builtin_setjmp(from->registers))
    resume(to);
}
