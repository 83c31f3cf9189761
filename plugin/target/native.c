// SPDX-License-Identifier: GPL-3.0-or-later
// An NVIDIA GPU with our runtime for the device, where a thread is a CUDA thread. An object may
// still be linked with GCC's, so each use of ours stands under a test, beside the standard calls.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "gcc/libgomp.h"
#include "target/target.h"
#include "target/shared.h"

tree begin_if_native(void) {
  tree otherwise = begin_if_on_device();
  emit_goto_if(compare(EQ_EXPR, runtime_call(RT_omp_lite_gpu_is_native), integer_zero_node),
               otherwise);
  return otherwise;
}

static void fork_team(tree closure, const team_request *team) {
  if (team->fork == FORK_ANYWHERE)
    return gomp_fork_team(closure, team);
  if (team->fork == FORK_IN_REPLICA)
    return emit_direct_call(closure);
  tree branch = begin_if_native();
  if (team->fork == FORK_OF_WHOLE_KERNEL)
    emit_direct_call(closure);
  else
    emit(runtime_call(RT_omp_lite_gpu_fork, SLOT(closure, FUNCTION), SLOT(closure, RECORD),
                      team->threads));
  branch = begin_else(branch);
  gomp_fork_team(closure, team);
  end_if(branch);
}

static void fork_league(tree closure, const league *teams) {
  if (!teams->replicas)
    return gpu_fork_league(closure, teams);
  tree branch = begin_if_native();
  emit_direct_call(closure);
  branch = begin_else(branch);
  gpu_fork_league(closure, teams);
  end_if(branch);
}

const target native_target = {
    .name = "a GPU",
    .team_closure = REGION_CLOSURE,
    .fork_team = fork_team,
    .fork_league = fork_league,
    .launch_on_device = gpu_launch_on_device,
    .tell_tool = tell_no_tool,
    .require_all_memory = require_nothing,
    .try_atomic_addition = try_no_addition,
    .awaited_taskloop = 0,
    .in_line = NULL,
    .reductions = NULL,
    .has_kernels = true,
    .is_device = true,
    .takes_map_names = false,
    .has_newer_dependences = LIBGOMP_HAS_NEWER_DEPENDENCES,
    .has_interop = LIBGOMP_HAS_INTEROP,
    .has_graphs = false,
    .has_free_agents = false,
    .has_transparent_tasks = false,
};
