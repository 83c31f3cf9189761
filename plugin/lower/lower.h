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
  unsigned reduction_flags;
  tree scan_pass;
  gimple_seq scan_phase; // Lowered, and waiting for the input phase.
  tree simd_id, lane;
  gimple_seq body; // Of a loop that may have a version for a warp, and so needs it twice.
  struct task_reductions *task_reductions;
};

// The private side of a variable.
struct copy {
  tree type;               // Of the object, or of an array section's elements.
  tree count;              // Of the elements of an array section.
  tree size;               // In bytes.
  tree original;           // The object outside; the first element of a section.
  tree bias;               // Bytes from the start of the variable to a section.
  tree present;            // For an optional argument.
  tree source;             // What a firstprivate or linear copy starts from.
  tree object;             // The copy.
  tree replacement;        // What the variable stands for in the body.
  tree heap;               // Memory to free, or null.
  tree stack_mark;         // What to restore the stack to, or null.
  tree stamp;              // Conditional lastprivate: 1 + the last iteration that assigned it.
  tree lanes;              // simd: an array with a partial result for each lane.
  tree linear_value;       // For the coming iteration, or for an array the iteration that it is at.
  unsigned payload_offset; // In a task's record.
  tree total;              // Scan: the running result.
  tree published_total;    // The same for other threads, so that `total` can be a register.
  tree total_before;       // In lanes: the same, without this iteration's contribution.
  tree inputs;             // Scan: each iteration's contribution.
  tree hidden_meaning;
  bool is_bound;
  bool is_handed_over; // To the thread that folds it in, which destroys it if `heap` is null by
                       // then.
  bool is_borrowed;    // Someone else constructs and destroys the object.
};

#define FOR_EACH_COPY(v, r)                                                                        \
  for (variable * v : (r)->variables)                                                              \
    if ((v)->copy)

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
tree declare_namesake(tree decl, tree type);
// These have it show, in the current scope, what the body means by a variable.
void show_meaning(tree decl, tree meaning);
void show_copy(const variable *v);
void show_meanings_through_copies(const region *r);

// storage.c
enum { LARGEST_STACK_OBJECT = 64 << 10 };
enum { DEFAULT_MEMORY_ALLOCATOR = 1 }; // omp_default_mem_alloc
tree allocate_buffer(tree size, unsigned alignment, tree *heap);
void free_buffer(tree heap);
bool needs_heap(const variable *v);
void allocate_on_heap(variable *v);
void allocate_copy(variable *v);
void place_copy(variable *v, tree address);
void free_heap_of(const variable *v, tree heap);
void free_copy(variable *v);
tree stand_in(tree decl, tree address);
tree base_address(tree decl);
tree stand_in_for_base(tree decl, tree address);
tree rebind(tree decl, tree meaning); // Returns the meaning before, to be put back.

// private.c
tree snapshot(const variable *v);
void prepare_copy(variable *v);
void prepare_copies(region *r);
bool copies_as_value(const variable *v);
bool copies_as_bytes(const variable *v);
void initialise_copy(variable *v);
void construct_copy(variable *v);
void construct_copies(region *r);
void construct_copies_before(region *r, sequence *body);
void bind_copy(variable *v);
void bind_copies(region *r);
void unbind_copy(variable *v);
void unbind_copies(region *r);
void copy_out(region *r, tree is_last);
void destroy_object(variable *v, tree object);
void destroy_copy(variable *v);
void destroy_copies_after(region *r, sequence *body);
bool reads_originals_late(const region *r);
void emit_from_hook(tree code);
void emit_assignment(tree clause, tree to, tree from);
tree whole_object(tree decl);
tree begin_if_present(const variable *v);

// string.c
tree use_current_length(tree decl);
void restore_length(tree decl, tree stale);
void recopy_string_components(tree to, tree from);

// conditional.c
void note_assignment(tree stored);
unsigned start_conditionals(region *r);
void copy_out_conditionals(region *r);

// operator.c
bool is_builtin_scalar_reduction(const variable *v);
bool has_builtin_operator(const variable *v);
void emit_builtin_combine(variable *v, tree into, tree from); // On one element.
void emit_atomic_combine(variable *v, tree into, tree from);
void emit_identity(variable *v, tree object, tree original);
void emit_combine(variable *v, tree into, tree from);
void emit_reduction_destructor(variable *v, tree object);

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

// linear.c
void prepare_linears(region *r);
void start_linears(region *r, tree first_iteration);
void step_linears(region *r);

// simd.c
tree ask_vectoriser(const region *r, internal_fn question, tree argument);
struct counted_loop begin_lane_loop(const region *r);
tree lane_array(const variable *v, unsigned most_lanes);
tree in_lane(tree array, tree lane);
void stand_for_lane(variable *v, tree array, const region *r);
void begin_lanes(region *r);
void emit_simd_marker(region *r);
void find_lane(region *r);
void emit_body_in_lane(region *r);
void end_lanes(region *r);

// warp.c
bool may_use_warp(const region *r);
tree try_warp(region *r);

// scan.c
#define FOR_EACH_SCANNED(v, r)                                                                     \
  FOR_EACH_COPY (v, r)                                                                             \
    if ((v)->is_scanned)
bool has_scan(const region *r);
void run_scan(region *r, iteration_range range);

// scan-lanes.c
bool scans_in_lanes(const region *r);
void begin_scan_lanes(region *r, unsigned most_lanes);
void lower_scan_in_lanes(region *block, region *loop, bool is_input_phase);
void end_scan_lanes(region *r);

// depend.c
tree build_dependences(region *r, tree *heap);

#endif
