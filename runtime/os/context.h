// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The registers of the code that a signal interrupted.
#ifndef OMP_LITE_OS_CONTEXT_H
#define OMP_LITE_OS_CONTEXT_H

#include <stdint.h>
#include <ucontext.h>

#ifdef __x86_64__

static inline uintptr_t interrupted_stack_pointer(const ucontext_t *context) {
  return context->uc_mcontext.gregs[REG_RSP];
}

static inline uintptr_t *interrupted_instruction(ucontext_t *context) {
  return (uintptr_t *)&context->uc_mcontext.gregs[REG_RIP];
}

#else

static inline uintptr_t interrupted_stack_pointer(const ucontext_t *context) {
  return context->uc_mcontext.sp;
}

static inline uintptr_t *interrupted_instruction(ucontext_t *context) {
  return (uintptr_t *)&context->uc_mcontext.pc;
}

#endif

#endif
