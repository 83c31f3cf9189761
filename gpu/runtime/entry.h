// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the device's runtime has for the code that gpu/link puts at the start and end of a kernel.
//
// The linker moves every variable whose name starts with omp_lite_shared_ to the block's shared
// memory, where it starts unset. A kernel pays only for the variables and functions that it
// reaches.
#ifndef OMP_LITE_GPU_ENTRY_H
#define OMP_LITE_GPU_ENTRY_H

#include "gpu_image.h"

// The compiler drops whatever the program does not use, and cannot see that these will be.
#define KEPT __attribute__((used, externally_visible))

// Set by every thread as the kernel starts, so it needs no barrier.
extern const struct gpu_launch *omp_lite_shared_launch;

// Each thread has this many bytes of local memory for the runtime, aligned to 16.
enum { GPU_THREAD_STATE_SIZE = 256 };

// Called by every thread of a generic kernel, and of an SPMD kernel that reaches the variable
// omp_lite_shared_team. Such a kernel is in a team's parallel region from the start.
KEPT void omp_lite_gpu_start(void *thread_state, enum gpu_mode mode);
// In its place in a bare kernel, each of whose threads is a team of one.
KEPT void omp_lite_gpu_start_bare(void *thread_state, enum gpu_mode mode);
// Every thread sets this as it starts a kernel that reaches it.
extern unsigned omp_lite_shared_is_bare;

// In a generic kernel the last warp's first lane goes on to the region, and the others of that warp
// exit. Every other thread is a worker, and runs:
//
//   while ((fn = omp_lite_gpu_await())) { fn(omp_lite_shared_argument); omp_lite_gpu_join(); }
//
// A worker that a region does not need stays inside omp_lite_gpu_await.
KEPT void (*omp_lite_gpu_await(void))(void *);
extern void *omp_lite_shared_argument;
KEPT void omp_lite_gpu_join(void);
// Called by the initial thread at the end of the region. It ends the workers' loops.
KEPT void omp_lite_gpu_finish(void);

// Called by every thread at the end of an SPMD kernel that reaches omp_lite_shared_tasks. The
// runtime's barriers call it too. It has nothing to do in a program whose kernels do not reach the
// comment "omp-lite: events", and there the linker may delete every call of it.
KEPT void omp_lite_gpu_finish_tasks(void);

// Stops the kernel if a stack in device memory has no room to grow from `before` to `after`.
KEPT void omp_lite_gpu_check_stack(uint64_t before, uint64_t after);

#endif
