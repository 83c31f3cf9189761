// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Sets of CPUs, and what Linux says of their topology and quota.
#ifndef OMP_LITE_OS_CPUS_H
#define OMP_LITE_OS_CPUS_H

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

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

static inline void cpus_unite(struct cpus *set, const struct cpus *other) {
  CPU_OR_S(sizeof *set, set->bits, set->bits, other->bits);
}

static inline unsigned cpus_count(const struct cpus *set) {
  return CPU_COUNT_S(sizeof *set, set->bits);
}

#define FOR_EACH_CPU(cpu, set)                                                                     \
  for (int(cpu) = cpus_next(set, 0); (cpu) < MAX_CPUS; (cpu) = cpus_next(set, (cpu) + 1))

// The first member that is at least `cpu`, or MAX_CPUS.
int cpus_next(const struct cpus *set, int cpu);
void thread_affinity(struct cpus *set);
// Returns false if that is the calling thread.
bool main_thread_affinity(struct cpus *set);
bool set_thread_affinity(const struct cpus *set);

// Returns a file's text, to be freed, or NULL. The format gives its path.
__attribute__((format(printf, 1, 2))) char *read_file(const char *format, ...);

enum cpu_domain { DOMAIN_THREAD, DOMAIN_CORE, DOMAIN_CACHE, DOMAIN_SOCKET, DOMAIN_NUMA };

// The CPUs that share a domain with `cpu`. If the system does not say, a core has one CPU, a cache
// is a socket's, and there is one socket and one node. Here and below, `root` is put before /proc
// and /sys: it is "" except in tests.
void cpu_neighbours(const char *root, int cpu, enum cpu_domain domain, struct cpus *set);
// How many CPUs' worth of time the process's cgroups allow, rounded up; UINT_MAX if unlimited.
unsigned cgroup_cpu_quota(const char *root);

#endif
