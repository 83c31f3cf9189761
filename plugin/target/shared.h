// SPDX-License-Identifier: GPL-3.0-or-later
// The operations that one table takes from another.
#ifndef OMP_LITE_TARGET_SHARED_H
#define OMP_LITE_TARGET_SHARED_H

// libgomp.c
void gomp_fork_team(tree closure, const team_request *team);
void gomp_fork_league(tree closure, const league *teams, unsigned flags);
void tell_no_tool(unsigned event, tree count, bool tests_first);
void require_nothing(void);
tree try_no_addition(tree address, tree value);

// lite.c
void lite_tell_tool(unsigned event, tree count, bool tests_first);

// lite-in-line.c
extern const in_line_operations lite_in_line;

// gpu.c
void gpu_fork_league(tree closure, const league *teams);
void gpu_launch_on_device(tree call);

#endif
