// SPDX-License-Identifier: GPL-3.0-or-later
// The local variables that do not stay on the stack.
#ifndef OMP_LITE_LOWER_DATA_LOCALS_H
#define OMP_LITE_LOWER_DATA_LOCALS_H

// allocate.c
void lower_allocate_directives(tree block);

// team-variables.c. A static one is replaced where the gimplifier meets it. But that does not look
// into the constant addresses of a MEM_REF, or of a constructor that is assigned.
void place_team_variable(tree decl);
gimplify_status lower_team_static(tree *variable);
void evaluate_team_addresses(tree expr);

// locals.c. The stages before lowering see the variables as they were written, and the gimplifier
// sees them moved.
void hide_moved_locals(void);
void show_moved_locals(void);
void move_large_locals(tree block);

// A pass on the whole file.
void check_team_addresses(void);

#endif
