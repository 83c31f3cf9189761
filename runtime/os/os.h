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

// ---- cpus.c ----

enum { MAX_CPUS = 8192 }; // The most that Linux can be configured for.

struct cpus {
  cpu_set_t bits[MAX_CPUS / CPU_SETSIZE];
};

static inline bool cpus_has(const struct cpus *set, size_t cpu) {
  return CPU_ISSET_S(cpu, sizeof *set, set->bits);
}

static inline void cpus_add(struct cpus *set, size_t cpu) {
  CPU_SET_S(cpu, sizeof *set, set->bits);
}

static inline void cpus_remove(struct cpus *set, size_t cpu) {
  CPU_CLR_S(cpu, sizeof *set, set->bits);
}

static inline void cpus_intersect(struct cpus *set, const struct cpus *other) {
  CPU_AND_S(sizeof *set, set->bits, set->bits, other->bits);
}

static inline unsigned cpus_count(const struct cpus *set) {
  return CPU_COUNT_S(sizeof *set, set->bits);
}

#define FOR_EACH_CPU(cpu, set)                                                                     \
  for (int(cpu) = cpus_next(set, 0); (cpu) < MAX_CPUS; (cpu) = cpus_next(set, (cpu) + 1))

// The first member that is at least `cpu`, or MAX_CPUS.
int cpus_next(const struct cpus *set, int cpu);
void thread_affinity(struct cpus *set);
bool set_thread_affinity(const struct cpus *set);
// Moves the calling thread to another CPU if it may use one. Its affinity stays as it was.
void leave_cpu(int cpu);

enum cpu_domain { DOMAIN_THREAD, DOMAIN_CORE, DOMAIN_CACHE, DOMAIN_SOCKET, DOMAIN_NUMA };

// The CPUs that share a domain with `cpu`; only itself if the system does not say. Here and below,
// `root` is put before /proc and /sys: it is "" except in tests.
void cpu_neighbours(const char *root, int cpu, enum cpu_domain domain, struct cpus *set);
// How many CPUs' worth of time the process's cgroups allow, rounded up; UINT_MAX if unlimited.
unsigned cgroup_cpu_quota(const char *root);

// ---- modules.c ----

// dlopen, in the shared library only (api/shared_only.c): glibc warns at a static link that
// mentions it, and a static runtime is always bound directly.
void *shared_dlopen(const char *name, int flags) __attribute__((weak));

struct module {
  uintptr_t start, end;
  // A dlopen handle on the library that serves this module's OpenMP calls, or NULL if we do.
  void *other_runtime;
};

// Describes the program or shared library that holds the code at `address`.
struct module module_at(const void *address);
// The same without `other_runtime`, and so without binding anything.
struct module module_extent(const void *address);
// A dlopen handle with every call bound, or NULL. It works in any program that has a loader.
void *load_library(const char *file);
// Points a module's OpenMP calls at what `replacement` gives for their names, unless that is NULL.
bool redirect_calls(const void *address, void *(*replacement)(const char *name));
// A dlopen handle on a libgomp that is in the process beside us, or NULL.
void *loaded_libgomp(void);
// The path of the shared library that holds an address, or "".
const char *module_name(const void *address);
// The size of the thread-local variables of all that is loaded.
size_t loaded_tls_size(void);

#endif
