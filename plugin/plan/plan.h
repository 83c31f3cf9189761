// SPDX-License-Identifier: GPL-3.0-or-later
// The plan: how each construct is to be compiled, and why. It is made once, for the whole function,
// before any code is written. Lowering follows it and explain/ prints it. Only the planner asks
// which runtime or device the code is for.
//
// A reason is a phrase that follows "because".
#ifndef OMP_LITE_PLAN_PLAN_H
#define OMP_LITE_PLAN_PLAN_H

#include "target/target.h"

// ---- Private copies ----

enum storage {
  ON_STACK,
  ON_HEAP,
  IN_BUFFER,           // On the stack if it turns out to be small, and otherwise on the heap.
  ON_STACK_IF_IT_FITS, // The same, with all the stack that an object may have.
  IN_SCRATCH,          // The runtime's, for an array that other threads read.
  IN_TASK_RECORD,      // After the task's captures.
  IN_TASK_REDUCTION,   // In the block that the runtime gives each thread.
  IN_SCAN_ARRAYS,      // There is one for each iteration or lane.
  IN_MAPPED_BYTES,     // Where the runtime has put the original's, for a target region.
};

// An object of more bytes is never on the stack.
enum { LARGEST_STACK_OBJECT = 64 << 10 };

struct copy_plan {
  tree type;          // Of the object, or of an array section's elements.
  HOST_WIDE_INT size; // In bytes. Negative if it is known only at run time.
  bool is_section, is_optional;
  enum storage storage;
  const char *reason;
  bool is_handed_over;       // To the thread that folds it in, which then destroys it.
  bool is_made_with_task;    // As the task is created, by its copy function.
  bool starts_from_snapshot; // A task captures the original's bytes, and copies those.
  bool is_refreshed;         // A replay of its task's graph gives it the original's value then.
  bool is_league_wide;       // A target's scalar, of which each team must not have its own.
  bool travels_as_word;      // A target's, in the place of an address.
  variable *first_value;     // Of a taskloop's C++ iterator: a copy outside, for the tasks to copy.
};

#define FOR_EACH_COPY(v, r)                                                                        \
  for (variable * v : (r)->variables)                                                              \
    if ((v)->plan)
#define FOR_EACH_REDUCTION(v, r)                                                                   \
  FOR_EACH_COPY (v, r)                                                                             \
    if (is_team_reduction(v))
#define FOR_EACH_SCANNED(v, r)                                                                     \
  FOR_EACH_COPY (v, r)                                                                             \
    if ((v)->is_scanned)

// Whether it has the gaps of an original that is an assumed-shape array.
bool follows_strides(const variable *v);
// Whether assignment alone copies it, so that it can be passed around as a value.
bool copies_as_value(const variable *v);
// Whether one thread could write an original while another is still constructing its copy from it.
bool reads_originals_late(const region *r);

// ---- Schedules ----

enum schedule_method {
  NO_SCHEDULE,
  COMPUTED_IN_LINE, // Static.
  CHUNKS_IN_LINE,   // The runtime hands out batches of them.
  CALL_PER_CHUNK,
  TWO_PASSES, // Static, for a scan.
  AMONG_TEAMS,
  AS_TASKS,
  // These are for native kernels, where neighbouring threads should touch neighbouring memory.
  ONE_IN_TURN,  // An iteration to each thread or team, and then round again.
  ACROSS_GRID,  // Likewise, among the threads of all the teams.
  LEFT_TO_GRID, // Of the `distribute` above such a loop.
};

struct schedule_plan {
  enum schedule_method method;
  const char *reason;
  schedule_kind kind;
  bool is_monotonic, is_nonmonotonic;
};

// ---- Reductions ----

enum reduction_method {
  NO_REDUCTION,
  BY_OWN_THREAD, // simd
  UNDER_LOCK,
  BY_LAST_ARRIVAL,  // Each leaves its results in team memory, and the last folds them all.
  FOR_EVERY_THREAD, // Thread 0 folds them all, and each thread folds that into its own original.
  BY_TREE,
  BY_SLICES,       // Each thread folds one slice of all the copies.
  ROUND_THE_ARRAY, // Each thread folds its own copy, starting at a different place.
  IN_TURN,         // Teams, by their numbers.
  BY_ATOMICS,      // And under the lock, for the variables that do not suit them.
  // These are for native kernels. In any other image they give way to BY_ATOMICS.
  BY_SHUFFLES,      // Within each warp, and then across the team's warps.
  THREAD_BY_THREAD, // For objects that cannot be moved as bytes.
  BY_LAST_TEAM,     // Each leaves its results in device memory, and the last folds them all.
  TEAM_BY_TEAM,
};

struct reduction_plan {
  enum reduction_method method;
  const char *reason;
};

// Of the reductions, those that are not a task's or a scan's.
bool is_team_reduction(const variable *v);
bool has_team_reductions(const region *r);
bool has_private_original(const variable *v);
bool is_task_reduction(const variable *v);
bool opens_task_reduction(const variable *v);
bool is_builtin_scalar_reduction(const variable *v);
bool suits_atomics(const variable *v);
// Whether a built-in operator works on each of its elements, which lie in the object itself.
bool is_plain_array(const variable *v);
bool has_scan(const region *r);
// The one operation by which the vectoriser can scan it, or ERROR_MARK.
tree_code lane_combiner(const variable *v);

// ---- Native kernels ----

// Of a `target`. The trees can be evaluated on the host, just before it, and may be null.
struct kernel_plan {
  bool is_spmd; // Every thread runs all of it. See runtime/gpu_image.h.
  const char *reason;
  tree trips, threads; // For the hints of those names.
};

// Whether it has the same value just before a target region as at its start.
bool host_can_evaluate(const region *target, tree expr);

// ---- Variables with a team's allocator ----

enum variable_home { HOME_IN_FRAME, HOME_IN_TEAM, HOME_IN_TEAM_IF_BARE };

// For a variable that is declared in `r`, which may be null.
enum variable_home home_of_automatic(const region *r, tree decl);

// ---- Constructs ----

// GCC's time on a function grows faster than its loops and live variables do. Past this many loop
// and worksharing constructs and tasks, or reductions on one, they are lowered to the least code.
enum { CROWD = 128 };

struct plan {
  // For a `target` construct this is that of its body. The plan around it has that of its launch.
  const struct target *target;
  // Set if the same code is to run on the host too. Under a test for the host, it may use this.
  const struct target *host_side;
  bool is_for_device_alone; // The host's compiler sees the code too, but is to drop it.
  const char *target_reason;
  bool is_crowded; // That is so in the function that the body goes into.

  schedule_plan schedule;
  reduction_plan reduction, host_reduction; // The second goes with `host_side`.
  team_wait wait_after_reduction;

  bool is_in_line;     // A task, taskwait or single uses its target's in-line operations.
  bool is_transparent; // A task that the runtime is told is so, or the taskwait that ends one.
  bool uses_pool; // Free agents may run its tasks, or for a taskgroup some that are written in it.
  bool ends_with_barrier, ends_region;
  bool follows_all_siblings; // In place of omp_all_memory, for a target without it.
  bool is_recorded;          // Of a `taskgraph`.
  unsigned graph_flags;      // Of a task or a taskloop: see runtime/lite.h.
  bool scans_in_lanes;
  bool tries_warp;
  bool is_in_kernel;        // Its code runs in a native kernel and nowhere else, so has no vectors.
  kernel_plan *kernel;      // Of a `target` that is to be a native one.
  bool is_replicated;       // It is on an SPMD kernel's way to its loop, so every thread runs it.
  kernel_fork fork;         // Of a `parallel`.
  bool starts_with_barrier; // So that no replica is still reading what the region will write.
  bool has_primitives;      // Its code may call gpu/primitives.def, under begin_if_native.
  bool has_extensions;      // And runtime/ompx.def.
  // Of `parallel`: see struct team_request. The first can be evaluated before the construct.
  tree trips;
  bool suits_one_thread;
  bool only_forks;       // Of `teams`: see struct league.
  bool names_items;      // Its map arrays end in their names: see runtime/map_names.h.
  tree result_marks;     // Of a `target`: its items, each with the mark for its name.
  bool sizes_launch;     // The host evaluates the clauses of the `teams` inside, if it can.
  bool has_large_heap;   // So Fortran's large locals go there.
  bool calls_procedures; // Those of Fortran's derived types.
  bool is_offloaded;     // Its closure goes to the offload compiler.
};

// With no region, that for the function's own code.
static inline const plan *plan_of(const region *r) {
  return r ? r->plan : function_tree.plan;
}

// Before the function is read, as a metadirective depends on the device.
void choose_function_target(void);
// The one that context selectors are matched against, in the whole file.
const device_traits *choose_device(void);
bool has_our_runtime(void);
// OpenACC's come before checking, as the two sides get different constructs.
void make_openacc_versions(void);
void make_versions(void);
void plan_constructs(void);
// Whether a call such as omp_is_initial_device() must be left for the runtime to answer.
bool asks_runtime_about_devices(void);

#endif
