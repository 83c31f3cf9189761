// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Which OpenMP runtime a module's calls go to.
#ifndef OMP_LITE_OS_LINKAGE_H
#define OMP_LITE_OS_LINKAGE_H

#include "os/modules.h"

bool is_this_runtime(const struct module *module);
// Under whatever name: Python wheels give their copies ones such as libgomp-a34b3233.so.1.
bool is_libgomp(const struct module *module);

struct linkage {
  struct module runtime;
  const uintptr_t *witness; // A word of the user's that points into it, or NULL.
};

// What settle_linkage needs the loader's lock for. Our constructor calls it, but may not be first.
void find_global_runtime(void);
// Finds the runtime that gets a module's standard calls, and sees that it goes on getting them all.
struct linkage settle_linkage(const struct module *user);
// Points a module's OpenMP calls at what `replacement` gives for their names, unless that is NULL.
bool redirect_calls(const void *address, void *(*replacement)(const char *name));

#endif
