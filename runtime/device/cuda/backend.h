// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// NVIDIA GPUs, as a back end over the CUDA driver.
#ifndef OMP_LITE_DEVICE_CUDA_BACKEND_H
#define OMP_LITE_DEVICE_CUDA_BACKEND_H

#include "device/backend.h"

// As `struct own_backends` asks.
const struct backend *cuda_open(const struct backend *plugin, const char **why_not);

#endif
