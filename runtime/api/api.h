// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The prototypes of all that the runtime exports, and what the files that define them share.
#ifndef OMP_LITE_API_API_H
#define OMP_LITE_API_API_H

#include "core/team.h"

#define EXPORT __attribute__((visibility("default")))

#define ABI(version, result, name, parameters) EXPORT result name parameters;
#include "abi.def"
#undef ABI

// In the flags of the GOMP_parallel family, this is the proc_bind clause.
static inline enum binding binding_clause(unsigned flags) {
  return flags & 7;
}

// Passing a function arguments that it does not take is harmless in both supported ABIs.
static inline region_fn *as_region_fn(void (*fn)(void *)) {
  return (region_fn *)(void (*)(void))fn;
}

// A nestable lock, as big as omp_nest_lock_t. `owner` is anything that identifies one.
struct nest_lock {
  struct mutex mutex;
  int depth;
  _Atomic(const void *) owner;
};

// Returns the new depth, or 0 if the lock is taken and `block` is false.
int nest_lock_acquire(struct nest_lock *lock, const void *owner, bool block);

#endif
