// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Chooses the runtime of a module that the loader has just bound to ours.
#ifndef OMP_LITE_API_NEWCOMER_H
#define OMP_LITE_API_NEWCOMER_H

#include "os/modules.h"

// For the module's first constructor, as it takes the loader's locks. Returns whether the module,
// and all that the same dlopen brought, were sent to libgomp. `has_started` tells of an address
// whether its module has been promised our runtime.
bool send_to_libgomp_if_in_use(const struct module *newcomer, bool (*has_started)(const void *));

#endif
