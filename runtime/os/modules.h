// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the dynamic loader knows of the program and its libraries.
#ifndef OMP_LITE_OS_MODULES_H
#define OMP_LITE_OS_MODULES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
