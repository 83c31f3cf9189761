// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the runtime needs from Linux and glibc: futexes, threads, CPU sets and the loader.
#ifndef OMP_LITE_OS_OS_H
#define OMP_LITE_OS_OS_H

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "os/cpu.h"
#include "os/cpus.h"
#include "os/modules.h"

// ---- thread.c ----

// Sleeps while *word is `expected`. May return early. Neither call changes errno.
void futex_wait(atomic_uint *word, unsigned expected);
void futex_wake_one(atomic_uint *word);
// Sleeps for some tens of microseconds.
void nap(void);

// Acts as a full fence at some point in every thread of the process, and takes microseconds.
// Returns false if the kernel refuses, as it will unless can_fence_all_threads.
bool fence_all_threads(void);
extern bool can_fence_all_threads; // Set by prepare_to_fence_all_threads.
void prepare_to_fence_all_threads(void);

struct os_thread {
  pthread_t handle;
  void (*run)(void *);
  void *argument;
  struct signal_stack *signal_stack;
};

// Starts a thread whose stack has `stack_size` usable bytes and reports its own overflow.
// Returns 0 or an errno value.
int os_thread_start(struct os_thread *thread, size_t stack_size, void (*run)(void *),
                    void *argument);
void os_thread_join(struct os_thread *thread);
// Frees what is left of a thread in the child of a fork.
void os_thread_forget(struct os_thread *thread);
// Ends the calling thread without running the destructors of its thread-local variables.
_Noreturn void os_thread_vanish(void);
size_t default_stack_size(void);

// Every sanitizer's library has this.
void __sanitizer_set_report_path(const char *) __attribute__((weak, visibility("default")));

// Leak checkers that come with a sanitizer are content with live threads, and lose track of
// threads that vanish.
static inline bool under_sanitizer(void) {
  return __sanitizer_set_report_path;
}

// What pthread_cleanup_push does, without its sigsetjmp or a need for libgcc's unwinder.
// glibc exports these but no longer declares them.
void _pthread_cleanup_push(struct _pthread_cleanup_buffer *buffer, void (*routine)(void *),
                           void *argument);
void _pthread_cleanup_pop(struct _pthread_cleanup_buffer *buffer, int execute);

#endif
