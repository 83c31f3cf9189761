// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The whole runtime is one translation unit, so that its own names cannot clash with a program's.
#pragma omp declare target
// NOLINTBEGIN(bugprone-suspicious-include)
#include "thread.c"
#include "barrier.c"
#include "parallel.c"
#include "league.c"
#include "reduce.c"
#include "atomic.c"
#include "memory.c"
#include "loop.c"
#include "loop_forms.c"
#include "ordered.c"
#include "workshare.c"
#include "lock.c"
#include "task.c"
#include "job.c"
#include "task_reduction.c"
#include "icvs.c"
#include "team_pool.c"
#include "allocator.c"
#include "ompx.c"
#include "affinity.c"
#include "error.c"
#include "language.c"
#include "fortran.c"
#include "math.c"
// NOLINTEND(bugprone-suspicious-include)
#pragma omp end declare target
