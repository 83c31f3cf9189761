// SPDX-License-Identifier: GPL-3.0-or-later
// The holds clause, for a GCC that has no assumptions of its own.
#ifndef OMP_LITE_ASSUME_H
#define OMP_LITE_ASSUME_H

bool is_assumption_to_lower(tree call);
void lower_assumption(tree call);

// Passes: for after early inlining, and for after the first propagation of value ranges.
void settle_assumptions(void);
void drop_assumptions_in_loops(void);

#endif
