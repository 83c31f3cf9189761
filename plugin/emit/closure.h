// SPDX-License-Identifier: GPL-3.0-or-later
// Closures: what lowering leaves for the outliner.
//
// A closure is a GIMPLE_OMP_TASK with no clauses, which GCC's handling of nested functions knows
// how to look into. Its body is to become a function, and the variables from outside that the
// body mentions are to reach it in a record. The tuple's data operand is a vector of the slots
// below. The statements after the tuple, to the end of their sequence, hand the function and the
// record to the runtime; the record lives until then. Any before it take snapshots of captures.
#ifndef OMP_LITE_EMIT_CLOSURE_H
#define OMP_LITE_EMIT_CLOSURE_H

enum closure_kind {
  REGION_CLOSURE, // f(record), finished when the launch returns.
  TEAM_CLOSURE,   // f(record, thread number, team size), likewise.
  COPY_CLOSURE,   // f(task's record, record), likewise.
  TASK_CLOSURE,   // f(copy of the record), at any later time.
  TARGET_CLOSURE, // f(addresses), at any later time. One of them is that of a copy of the record.
};

enum closure_slot {
  CLOSURE_KIND,
  CLOSURE_CONSTRUCT,     // Its region's id.
  CLOSURE_HAS_PAYLOAD,   // Set if a copy closure builds the record, and puts more after it.
  CLOSURE_IS_CROWDED,    // Set if its plan says so.
  CLOSURE_IS_FOR_DEVICE, // Set if it goes to the offload compiler.
  CLOSURE_KERNEL_MODE,   // Of a target's that is a native kernel: its gpu_mode.
  CLOSURE_IS_IN_KERNEL,  // Set if it runs only in a native kernel, or only starts one.
  CLOSURE_IS_INLINED,    // Set if it is a part of such a kernel's own function.
  CLOSURE_IS_FORKED,     // Set if it is for omp_lite_gpu_fork.
  CLOSURE_HEAD,          // A list of variables that must be the record's first fields.
  CLOSURE_MAP_INDEX,     // Which of a target's addresses is the record's.
  CLOSURE_MAP_ADDRESSES, // The array in which a target's launch has them.
  CLOSURE_NESTED_FRAME,  // If it defines nested functions, its own frame for them.
  CLOSURE_HOST_VERSION,  // Of a target's: the FUNCTION of a closure inside, which it is to capture.
                         // Variables that the outliner sets for the launch.
  CLOSURE_FUNCTION,
  CLOSURE_RECORD,
  CLOSURE_SIZE,
  CLOSURE_ALIGNMENT,
  // Variables that it sets at the start of the body.
  CLOSURE_ARGUMENT, // The function's first.
  CLOSURE_OWN_SIZE,
  CLOSURE_THREAD_NUMBER,
  CLOSURE_TEAM_SIZE,
  CLOSURE_SLOTS
};

#define SLOT(closure, name) TREE_VEC_ELT(closure, CLOSURE_##name)

static inline enum closure_kind kind_of(tree closure) {
  return (enum closure_kind)tree_to_uhwi(SLOT(closure, KIND));
}

static inline unsigned construct_of_closure(tree closure) {
  return tree_to_uhwi(SLOT(closure, CONSTRUCT));
}

// Whether the function gets just the record's bytes, from calls that have it as an argument.
static inline bool takes_plain_record(tree closure) {
  return kind_of(closure) != TARGET_CLOSURE && !SLOT(closure, HAS_PAYLOAD);
}

// An aggregate of up to this many bytes travels by value if the body only reads it.
enum { LARGEST_CAPTURED_VALUE = 128 };

// In a launch: runs the closure here and now.
void emit_direct_call(tree closure);

#endif
