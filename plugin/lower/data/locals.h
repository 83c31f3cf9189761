// SPDX-License-Identifier: GPL-3.0-or-later
// The local variables that do not stay on the stack.
#ifndef OMP_LITE_LOWER_DATA_LOCALS_H
#define OMP_LITE_LOWER_DATA_LOCALS_H

// allocate.c
void lower_allocate_directives(tree block);

// locals.c. The stages before lowering see the variables as they were written, and the gimplifier
// sees them moved.
void hide_moved_locals(void);
void show_moved_locals(void);
void move_large_locals(tree block);

#endif
