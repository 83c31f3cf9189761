// SPDX-License-Identifier: GPL-3.0-or-later
// Checking: gives every variable its sharing, and reports every error that the front ends have
// left. It covers the whole function before any of it is gimplified, so a variable that a task
// shares can still be put in memory.
#ifndef OMP_LITE_CHECK_CHECK_H
#define OMP_LITE_CHECK_CHECK_H

void check_function(void);
// The `default` clause that is about this variable, if there is one.
struct clause *default_clause_for(const struct region *r, tree decl);

#endif
