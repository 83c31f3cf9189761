// SPDX-License-Identifier: GPL-3.0-or-later
// What code can be compiled for: libgomp, our runtime or a GPU. All three have libgomp's entry
// points, which lowering calls itself. Each has a table of the operations in which they differ. The
// planner chooses the table, and reads its limits. Lowering only calls its operations.
#ifndef OMP_LITE_TARGET_TARGET_H
#define OMP_LITE_TARGET_TARGET_H

#include "emit/closure.h"

// The clauses of a `teams`, each zero if it is not given.
struct league {
  tree fewest, most, thread_limit;
  bool only_forks; // All that each team does is one parallel region, of all its threads.
  tree replicas;   // If each thread of that region is to run all the closure: its `threads`.
};

// Where a `parallel` stands in a native kernel, if that is known.
enum kernel_fork {
  FORK_ANYWHERE,
  FORK_FROM_INITIAL_THREAD, // Of a generic kernel.
  FORK_OF_WHOLE_KERNEL,     // It is an SPMD kernel that has no `teams`.
  FORK_IN_REPLICA,          // Its threads are all running already.
};

// The clauses of a `parallel`, and what a runtime may like to know of its body.
struct team_request {
  tree threads, proc_bind;
  tree trips; // Grows with the trip count of its one loop. Null if that is not known.
  bool suits_one_thread;
  kernel_fork fork;
};

// What the team does after a reduction, which the reduction may be made a part of.
enum team_wait { NO_WAIT, BARRIER_WAIT, JOIN_WAIT };

// A loop over the chunks of a batch, which the runtime hands out several at a time.
struct batch_loop {
  tree first, size; // Of the current chunk.
  tree batch, next_batch, next_chunk, done;
};

// The parts of a runtime that generated code can do itself. Those that return a label do their work
// if they can. The code that does without comes next, and then end_if.
struct in_line_operations {
  // The conditions are null if the task has no such clause.
  tree (*try_direct_task)(tree closure, tree is_final, tree may_defer);
  tree (*try_plain_task)(tree function, tree record, tree size, tree alignment);
  tree (*try_taskwait)(void);
  // Whether this thread is to run a `single`.
  tree (*claim_single)(tree (*thread_number)(void));
  tree (*first_batch)(tree length, tree schedule, tree chunk_size);
  // `fixed_size` is given if every chunk is known to have it.
  batch_loop (*begin_batches)(tree first_batch, tree fixed_size);
  void (*end_batches)(const batch_loop *loop);
};

// The ways to combine partial results without one lock. `mine` is a thread's record of its own.
struct reduction_operations {
  // The address of the record of this thread's child after `child`, in a fixed tree, or null.
  // `is_borrowed` says that the records point to their threads' copies.
  tree (*next_child)(tree mine, team_wait wait, bool is_borrowed, tree child);
  // An array with the address of each thread's record, or null if the region is cancelled.
  tree (*gather)(tree mine);
  void (*end_gather)(tree all, team_wait wait);
  // Memory that may be read after its thread has left the region.
  tree (*allocate_scratch)(tree size, unsigned alignment);
  void (*free_scratch)(tree memory);
  // Each aligned block of this many bytes has a lock.
  unsigned locked_block;
  void (*lock_block)(tree address);
  void (*unlock_block)(tree address);
  // What lies between these is run by one team of a league at a time, in order.
  void (*begin_turn)(void);
  void (*end_turn)(void);
};

struct target {
  const char *name;

  enum closure_kind team_closure;
  void (*fork_team)(tree closure, const team_request *team);
  void (*fork_league)(tree closure, const league *teams);
  // Emits a call of GOMP_target_ext.
  void (*launch_on_device)(tree call);
  // For a construct that needs no other call. `event` is one of lite.h's, and `count` may be null.
  // With `tests_first`, both are evaluated only if there is a tool.
  void (*tell_tool)(unsigned event, tree count, bool tests_first);
  // For code that passes omp_all_memory to the runtime.
  void (*require_all_memory)(void);
  // Adds to a floating-point number atomically, if one instruction can. Returns a label, as above.
  tree (*try_atomic_addition)(tree address, tree value);
  unsigned awaited_taskloop; // A flag, for a taskloop whose caller is about to wait for its tasks.

  const in_line_operations *in_line;      // Null if it has none.
  const reduction_operations *reductions; // Likewise.

  bool has_kernels; // Each thread is a CUDA thread, and the code may call gpu/primitives.def.
  bool is_device;   // It has a small heap, one lock, and none of the host's procedures.
  bool takes_map_names;
  bool has_newer_dependences; // inoutset, omp_all_memory and taskwait nowait.
  bool has_interop;
  bool has_graphs; // It can record and replay a `taskgraph`.
  bool has_free_agents;
  bool has_transparent_tasks;
};

extern const target libgomp_target, lite_target;
// Its operations also work on the host, but for fork_league and try_atomic_addition.
extern const target gpu_target;
// With our runtime for the device. Its code is also right, but slow, with GCC's.
extern const target native_target;

// In code that goes to both compilers: opens the part that is for the device. Each folds the test.
tree begin_if_on_device(void);
// The same test as an expression, and whether a call is that.
tree on_device(void);
bool is_device_test(tree call);
// Opens the part that is for a GPU with our runtime. The offload compiler folds the test.
tree begin_if_native(void);

// ---- traits.c: what the context selectors `kind`, `arch` and `isa` see ----

typedef bool trait_test(omp_device_kind_arch_isa trait, tree property);
trait_test host_has;

struct device_traits {
  trait_test *has;
  tree (*is_running)(void); // Whether the code is on that device now.
  bool has_own_compiler;    // If not, it runs the host's code.
};

extern const device_traits gpu_traits, checking_device_traits;

// messages.c. The message is a C string, or null.
tree error_directive_call(bool is_fatal, tree message);

#endif
