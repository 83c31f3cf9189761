// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The flags of GOMP_task and GOMP_taskloop, for the host's runtime and the GPU's.
#ifndef OMP_LITE_TASK_FLAGS_H
#define OMP_LITE_TASK_FLAGS_H

enum {
  TASK_FINAL = 1 << 1,
  TASK_DEPEND = 1 << 3,
  TASK_PRIORITY = 1 << 4,
  TASKLOOP_UP = 1 << 8,
  TASKLOOP_GRAINSIZE = 1 << 9,
  TASKLOOP_IF = 1 << 10,
  TASKLOOP_NOGROUP = 1 << 11,
  TASKLOOP_REDUCTION = 1 << 12,
  TASK_DETACH = 1 << 13,
  TASKLOOP_STRICT = 1 << 14,
};

#endif
