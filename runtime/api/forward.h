// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The services of lite.h, built from another runtime's standard entry points. Code that is bound to
// stock libgomp needs them, as they must then act on its teams and not ours.
#ifndef OMP_LITE_API_FORWARD_H
#define OMP_LITE_API_FORWARD_H

#include "api/callers.h"

void forward_parallel(const struct runtime *other, region_fn *fn, void *data, unsigned num_threads,
                      unsigned flags);
void *forward_reduce(const struct runtime *other, void *mine, size_t size, unsigned flags,
                     void *previous);
// The table follows a pointer that is not null, which tells it from one of ours.
void **forward_gather(const struct runtime *other, const void *mine);
void forward_gather_end(void **all);
struct omp_lite_loop *forward_loop_begin(const struct runtime *other, uint64_t count,
                                         unsigned schedule, uint64_t chunk);
struct omp_lite_loop *forward_loop_next(const struct runtime *other);

#endif
