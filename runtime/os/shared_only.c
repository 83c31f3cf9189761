// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the shared library has and the archive does not. modules.h says why.
#include <dlfcn.h>

#include "os/modules.h"

void *shared_dlopen(const char *name, int flags) {
  return dlopen(name, flags);
}
