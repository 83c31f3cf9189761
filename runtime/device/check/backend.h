// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The checking device, as the rest of the runtime sees it.
#ifndef OMP_LITE_CHECK_BACKEND_H
#define OMP_LITE_CHECK_BACKEND_H

#include "device/backend.h"

extern const struct backend checking_backend;

#endif
