// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Setting up a thread calls malloc, and a program's own malloc may call OpenMP's queries.
#ifndef OMP_LITE_CORE_STAND_IN_H
#define OMP_LITE_CORE_STAND_IN_H

// A member that answers them as the thread's initial one will. It can run no construct.
struct member *stand_in(void);

#endif
