// SPDX-License-Identifier: GPL-3.0-or-later
// Lowering: each construct becomes plain GIMPLE, runtime calls and closures.
#ifndef OMP_LITE_LOWER_H
#define OMP_LITE_LOWER_H

// What the constructs inside a region need to know of the code around them.
struct lowering {
  tree closure;      // If the region has one.
  tree cancel_label; // Where a thread goes when it finds the region cancelled.
  struct loop_nest *nest;
  tree begin, end;  // The logical iterations of the chunk being run.
  tree iteration;   // The logical iteration, or the section's number.
  tree ran_last;    // Whether this thread has run the last one.
  tree team_memory; // Zeroed, and shared by the team for the length of the construct.
  gswitch *choice;  // Among the sections.
  unsigned reduction_flags;
  tree scan_pass;
  gimple_seq scan_phase; // Lowered, and waiting for the input phase.
  tree simd_id, lane;
  gimple_seq body; // Of a loop that may have a version for a warp, and so needs it twice.
  struct task_reductions *task_reductions;
};

// lower.c
gimplify_status lower_expression(tree *expr, gimple_seq *before);
region *current_region(void);
void lower_body(region *r);
// For a construct that an exception may leave. `cleanup` runs however the body ends.
void lower_body_before(region *r, gimple_seq cleanup);
tree condition_of(const region *r, omp_clause_code code);
// Like use_lite_runtime, for code that stands under a test for the host.
bool host_calls_lite(const region *r);

// closure.c
tree thread_number(void);
tree team_size(void);
tree known_result(tree call);
tree new_closure(int kind);
void begin_closure(tree closure, sequence *body);
void end_closure(tree closure, sequence *body, sequence *launch);
void end_launch(sequence *launch);
void emit_direct_call(tree closure);

// snapshots.c. For a launch that has just been begun.
void snapshot_captures(sequence *launch);

// launch.c
tree launch_hints(const region *target);

// The constructs, in the files named after their families.
void lower_parallel(region *r);
void lower_teams(region *r);
void lower_for(region *r);
void lower_distribute(region *r);
void lower_loop(region *r);
void lower_simd(region *r);
void lower_scan(region *r);
void lower_sections(region *r);
void lower_section(region *r);
void lower_single(region *r);
void lower_scope(region *r);
void lower_masked(region *r);
void lower_critical(region *r);
void lower_ordered(region *r);
void lower_task(region *r);
void lower_taskloop(region *r);
void lower_taskgroup(region *r);
void lower_taskwait_depend(region *r);
void lower_target(region *r);
void lower_target_data(region *r);
void lower_data_motion(region *r);
tree lower_atomic(tree expr);
void lower_dispatch(region *r);
void lower_interop(region *r);
void choose_variant(tree call);
void lower_allocate_directives(tree block);
void mark_simd_loops(void);

// debug.c
// A local that a debugger shows under the name of `decl`.
tree declare_debug_local(tree decl, tree type);
// These have it show, in the current scope, what the body means by a variable.
void show_alias(tree decl, tree value_expr);
void show_copy(const variable *v);
void show_aliases_of_copies(const region *r);

// reduction.c
#define FOR_EACH_REDUCTION(v, r)                                                                   \
  FOR_EACH_COPY (v, r)                                                                             \
    if (is_team_reduction(v))
bool is_team_reduction(const variable *v);
bool has_team_reductions(const region *r);
void reduce_alone(region *r);
void reduce_under_lock(region *r);
void reduce_in_own_turn(region *r);
void reduce_on_either_side(region *r, void (*reduce_on_host)(region *));
void plan_team_reductions(region *r, unsigned lite_flags);
void reduce_over_team(region *r);

// slices.c
bool suits_slices(const region *r);
void construct_sliced_copies(region *r);
void reduce_round_the_array(region *r);
void reduce_by_slices(region *r, tree mine, unsigned flags);

// task-reduction.c
bool is_task_reduction(const variable *v);
tree describe_task_reductions(region *r);
tree task_reduction_storage(const region *r);
void use_own_task_reductions(region *r, tree storage);
void join_task_reductions(region *r);
void finish_task_reductions(region *r, tree first_thread, tree end_thread, tree cancelled);

// cancel.c
region *cancellable_parallel(const region *r);
void emit_barrier(const region *r);
void lower_cancel(tree call, bool is_request);
void begin_cancellable(region *r);
void end_cancellable(region *r);

// event.c
void emit_event(unsigned event, tree count);
void emit_extra_barrier(const region *r);
bool is_flush(tree call);
void lower_flush(tree call);
void show_flushes_to_sanitizer(tree *body);

// schedule.c
struct iteration_range {
  tree begin, end;
};
typedef void chunk_emitter(region *r);
void run_chunk(region *r, tree begin, tree end, chunk_emitter *emit_chunk);
void run_static(region *r, iteration_range range, tree chunk_size, tree worker, tree workers,
                chunk_emitter *emit_chunk);
bool run_schedule(region *r, iteration_range range, chunk_emitter *emit_chunk);
void announce_construct(region *r, tree reductions, tree memory_size);

// fast-path.c
bool inlines_runtime(void);
tree try_direct_task(const region *r, tree closure);
void emit_taskwait(void);
void run_batches(region *r, iteration_range range, tree first_batch, tree fixed_size,
                 chunk_emitter *emit_chunk);

// loop.c
iteration_range open_loop(region *r);
void emit_loop_chunk(region *r);
void close_loop(region *r);

// workshare.c
void begin_worksharing(region *r, sequence *body);
void finish_worksharing(region *r, sequence *body, bool runtime_knows);

// depend.c
tree build_dependences(region *r, tree *heap);

#include "lower/data/copy.h"
#include "lower/loops/simd.h"

#endif
