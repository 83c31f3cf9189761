// SPDX-License-Identifier: GPL-3.0-or-later
// Our runtime. runtime/lite.h describes the entry points that it has beyond libgomp's.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "target/target.h"
#include "target/shared.h"
#include "lite.h"

// The most that it promises a record that it copies to the workers.
enum { COPIED_RECORD_ALIGNMENT = 8 };

static void fork_team(tree closure, const team_request *team) {
  tree can_move = compare(LE_EXPR, SLOT(closure, ALIGNMENT), size_int(COPIED_RECORD_ALIGNMENT));
  // passes/turns.c decides whether these count.
  unsigned flags = (team->suits_one_thread ? OMP_LITE_SUITS_ONE_THREAD : 0) |
                   (team->trips ? OMP_LITE_TRIPS_BOUND_WORK : 0);
  emit(runtime_call(RT_omp_lite_parallel, SLOT(closure, FUNCTION), SLOT(closure, RECORD),
                    choose(can_move, SLOT(closure, SIZE), size_zero_node), team->threads,
                    add_constant(team->proc_bind, flags), team->trips ?: size_zero_node));
}

static void fork_league(tree closure, const league *teams) {
  gomp_fork_league(closure, teams, teams->only_forks ? OMP_LITE_TEAMS_ONLY_FORK : 0);
}

// -fopenmp-simd links no runtime.
void lite_tell_tool(unsigned event, tree count, bool tests_first) {
  if (!has_runtime())
    return;
  tree unwatched =
      tests_first ? begin_if(expecting(runtime_variable(RT_omp_lite_watched), false)) : NULL_TREE;
  emit(runtime_call(RT_omp_lite_event, size_int(event), count ? count : size_zero_node));
  end_if(unwatched);
}

// The object may be linked with libgomp instead. One that would take the null pointer for an
// ordinary address lacks this function too, so the link fails.
static void require_all_memory(void) {
  emit(runtime_reference(RT_GOMP_taskwait_depend_nowait));
}

// ---- Reductions ----

static unsigned wait_flag(team_wait wait) {
  gcc_assert(wait != NO_WAIT);
  return wait == BARRIER_WAIT ? OMP_LITE_REDUCE_AT_BARRIER : OMP_LITE_REDUCE_AT_JOIN;
}

static tree next_child(tree mine, team_wait wait, bool is_borrowed, tree child) {
  return runtime_call(RT_omp_lite_reduce, address_of(mine), size_of(TREE_TYPE(mine)),
                      size_int(wait_flag(wait) | (is_borrowed ? OMP_LITE_REDUCE_BORROWED : 0)),
                      child);
}

static tree gather(tree mine) {
  return evaluate(runtime_call(RT_omp_lite_gather, address_of(mine), size_of(TREE_TYPE(mine))));
}

static void end_gather(tree all, team_wait wait) {
  emit(runtime_call(RT_omp_lite_gather_end, all, size_int(wait_flag(wait))));
}

static tree allocate_scratch(tree size, unsigned alignment) {
  return evaluate(runtime_call(RT_omp_lite_scratch, size, size_int(alignment)));
}

static void free_scratch(tree memory) {
  emit(runtime_call(RT_omp_lite_scratch_free, memory));
}

static void lock_block(tree address) {
  emit(runtime_call(RT_omp_lite_block_lock, address));
}

static void unlock_block(tree address) {
  emit(runtime_call(RT_omp_lite_block_unlock, address));
}

static void begin_turn(void) {
  emit(runtime_call(RT_omp_lite_teams_turn_begin));
}

static void end_turn(void) {
  emit(runtime_call(RT_omp_lite_teams_turn_end));
}

static const reduction_operations reductions = {
    .next_child = next_child,
    .gather = gather,
    .end_gather = end_gather,
    .allocate_scratch = allocate_scratch,
    .free_scratch = free_scratch,
    .locked_block = OMP_LITE_LOCKED_BLOCK,
    .lock_block = lock_block,
    .unlock_block = unlock_block,
    .begin_turn = begin_turn,
    .end_turn = end_turn,
};

const target lite_target = {
    .name = "omp-lite's runtime",
    .team_closure = TEAM_CLOSURE,
    .fork_team = fork_team,
    .fork_league = fork_league,
    .launch_on_device = emit,
    .tell_tool = lite_tell_tool,
    .require_all_memory = require_all_memory,
    .try_atomic_addition = try_no_addition,
    .awaited_taskloop = OMP_LITE_TASKLOOP_AWAITED,
    .in_line = &lite_in_line,
    .reductions = &reductions,
    .has_kernels = false,
    .is_device = false,
    .takes_map_names = true,
    .has_newer_dependences = true,
    .has_interop = true,
    .has_graphs = true,
    .has_free_agents = true,
    .has_transparent_tasks = true,
};
