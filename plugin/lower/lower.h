// SPDX-License-Identifier: GPL-3.0-or-later
// Lowering, which takes over from the gimplifier at each anchor.
#ifndef OMP_LITE_LOWER_LOWER_H
#define OMP_LITE_LOWER_LOWER_H

// Once the function has been planned.
void begin_lowering(void);
// For the gimplifier's hook. Statements go onto `before`.
gimplify_status lower_expression(tree *expr, gimple_seq *before);

#endif
