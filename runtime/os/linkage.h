// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Which OpenMP runtime a module's calls go to.
#ifndef OMP_LITE_OS_LINKAGE_H
#define OMP_LITE_OS_LINKAGE_H

#include "os/modules.h"

struct module this_runtime(void);
bool is_this_runtime(const struct module *module);
// Whether it is the one that a module gets before those that it was linked against.
bool is_global_runtime(const struct module *module);
// Under whatever name: Python wheels give their copies ones such as libgomp-a34b3233.so.1.
bool is_libgomp(const struct module *module);

struct linkage {
  struct module runtime;
  const uintptr_t *bound_slot; // A GOT entry of the module that points into it, or NULL.
};

// The part of settle_linkage that needs the loader's lock. Our constructor calls it, but may not be
// first.
void find_global_runtime(void);
// Finds the runtime that gets a module's standard calls, and sees that it goes on getting them all.
struct linkage settle_linkage(const struct module *user);
// None if the module has no standard call that is bound yet.
struct module bound_runtime(const struct module *user);
// Whether another runtime has all the standard functions that a module could get from this one.
bool can_serve(const struct module *runtime, const struct module *user);
// Points all of a module's standard calls at a runtime. No thread may be in one of its constructs.
bool bind_calls(const struct module *user, const struct module *runtime);
// Points a module's OpenMP calls at what `replacement` gives for their names, unless that is NULL.
bool redirect_calls(const void *address, void *(*replacement)(const char *name));

#endif
