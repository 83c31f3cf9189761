// SPDX-License-Identifier: GPL-3.0-or-later
// The optimisations that are not part of one construct's lowering.
#ifndef OMP_LITE_OPTIMISE_H
#define OMP_LITE_OPTIMISE_H

struct frame;
struct region;

// restrict.c. The outliner traces a function's pointers before it moves anything.
void trace_pointers(gimple_seq body);
void keep_restrict(const frame *f);
void forget_pointers(void);

// constants.c
void admit_constants(const frame *f);
void propagate_constants(void);

#endif
