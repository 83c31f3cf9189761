// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Bare kernels on the host.
#ifndef OMP_LITE_API_OMPX_H
#define OMP_LITE_API_OMPX_H

#include "core/thread_block.h"
#include "device/streams.h"

// Stops the program if a GPU would refuse so many threads.
struct grid grid_for(void (*fn)(void *), void *data, const struct launch_size *size);
// Takes a struct grid, and stands for the function of its target region.
void grid_run(void *grid);

#endif
