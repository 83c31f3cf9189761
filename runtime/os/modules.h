// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the dynamic loader knows of the program and its libraries.
//
// A region may run while its primary thread holds the loader's locks, as in a constructor, and the
// child of a fork may find them held for ever. So only load_library and module_overwrite take one.
#ifndef OMP_LITE_OS_MODULES_H
#define OMP_LITE_OS_MODULES_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// dlopen, in the shared library only (shared_only.c): glibc warns at a static link that
// mentions it, and a static runtime is always bound directly.
void *shared_dlopen(const char *name, int flags) __attribute__((weak));

// The program or a shared library. All is 0 where there is none.
struct module {
  uintptr_t start, end;     // If the program's segments lie apart, only one of them.
  uintptr_t bias;           // What the loader added to its addresses.
  const Elf64_Dyn *dynamic; // This tells one module from another.
  const char *name;
};

struct module module_at(const void *address);
// Whether module_at gives none for one that another thread is still loading. It does from
// glibc 2.35.
bool modules_are_hidden_until_relocated(void);
// The path of the shared library that holds an address, or "".
const char *module_name(const void *address);
// Steps through all modules. `cursor` starts as NULL. None may be unloaded meanwhile.
bool next_module(const void **cursor, struct module *module);

// An entry of the dynamic section that is a number, or one that is an address; 0 if it is absent.
uintptr_t module_number(const struct module *module, long tag);
const void *module_table(const struct module *module, long tag);
// If so, it has slots that module_overwrite cannot change.
bool module_has_text_relocations(const struct module *module);
// Whether a DT_NEEDED entry with this name means the module.
bool module_is_named(const struct module *module, const char *name);
// Steps through those entries, and gives NULL at the end. `cursor` starts as 0.
const char *next_needed_name(const struct module *user, size_t *cursor);
bool module_needs(const struct module *user, const struct module *library);
// The default version of a function that the module itself exports, or NULL.
void *module_function(const struct module *module, const char *name);
// Stores a word that may have been made read-only after relocation.
bool module_overwrite(uintptr_t *word, uintptr_t value);

// A dlopen handle with every call bound, or NULL. It works in any program that has a loader.
void *load_library(const char *file);
// At least the size of the thread-local variables that glibc takes out of a new thread's stack.
size_t loaded_tls_size(void);

#endif
