// SPDX-License-Identifier: GPL-3.0-or-later
// The libgomp that comes with this GCC.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "gcc/libgomp.h"
#include "target/target.h"
#include "target/shared.h"

void gomp_fork_team(tree closure, const team_request *team) {
  emit(runtime_call(RT_GOMP_parallel, SLOT(closure, FUNCTION), SLOT(closure, RECORD), team->threads,
                    team->proc_bind));
}

void gomp_fork_league(tree closure, const league *teams, unsigned flags) {
  emit(runtime_call(RT_GOMP_teams_reg, SLOT(closure, FUNCTION), SLOT(closure, RECORD), teams->most,
                    teams->thread_limit, size_int(flags)));
}

static void fork_league(tree closure, const league *teams) {
  gomp_fork_league(closure, teams, 0);
}

void tell_no_tool(unsigned, tree, bool) {}

void require_nothing(void) {}

tree try_no_addition(tree, tree) {
  return NULL_TREE;
}

const target libgomp_target = {
    .name = "libgomp",
    .team_closure = REGION_CLOSURE,
    .fork_team = gomp_fork_team,
    .fork_league = fork_league,
    .launch_on_device = emit,
    .tell_tool = tell_no_tool,
    .require_all_memory = require_nothing,
    .try_atomic_addition = try_no_addition,
    .awaited_taskloop = 0,
    .in_line = NULL,
    .reductions = NULL,
    .has_kernels = false,
    .is_device = false,
    .takes_map_names = false,
    .has_newer_dependences = LIBGOMP_HAS_NEWER_DEPENDENCES,
    .has_interop = LIBGOMP_HAS_INTEROP,
    .has_graphs = false,
    .has_free_agents = false,
    .has_transparent_tasks = false,
};
