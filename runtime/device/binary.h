// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The program and its libraries as files: their paths, sections and symbols.
#ifndef OMP_LITE_DEVICE_BINARY_H
#define OMP_LITE_DEVICE_BINARY_H

#include <link.h>

#include "base/base.h"

struct extent {
  uintptr_t start, end;
};

static inline bool holds(struct extent extent, uintptr_t address) {
  return address - extent.start < extent.end - extent.start;
}

struct binary {
  struct extent extent; // Empty if there is no such module.
  uintptr_t bias;
  const char *name; // The loader's: "" for the program.
};

struct binary describe_binary(const struct dl_phdr_info *info);
struct binary program_binary(void);
struct binary binary_at(uintptr_t address);
// Grows with each module that is loaded or unloaded.
uint64_t loader_changes(void);
// Finds a path that does not depend on the working directory. False if the file has gone.
bool find_path(struct binary binary, char path[PATH_MAX]);

// Where a section is in memory. Empty if there is none.
struct extent find_section(struct binary binary, const char *path, const char *name);
// Writes the name of the function or variable that holds `address`, if its file has one.
bool name_symbol(uintptr_t address, char *name, size_t size);
// Looks in libgfortran if that is loaded, which also runs its constructors, or else in the program.
void *fortran_function(const char *name);

#endif
