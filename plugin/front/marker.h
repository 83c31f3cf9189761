// SPDX-License-Identifier: GPL-3.0-or-later
// A marker is the call `__builtin_prefetch ("", TAG, OPERANDS...)`. That function needs no
// declaration, takes any arguments and is never folded, and no real call has such a second one.
#ifndef OMP_LITE_FRONT_MARKER_H
#define OMP_LITE_FRONT_MARKER_H

enum marker_tag {
  NO_MARKER = 0x4f4d5000,

  // In the first value of a stand-in loop: see loops.c. That of a transformation ends with one more
  // operand, the number of outer loops that it passes over.
  MARK_TILE,         // The sizes.
  MARK_UNROLL,       // Of no stated kind.
  MARK_FULL,         //
  MARK_PARTIAL,      // The factor, if there is one.
  MARK_INTERCHANGE,  // The permutation.
  MARK_REVERSE,      //
  MARK_APPLIED_TILE, // The sizes. The loops within a tile are left for `apply` too.
  MARK_STRIPE,       // The sizes.
  MARK_SPLIT,        // The number of this piece and of the one that fills, and the counts.
  MARK_FUSE,         //
  MARK_COLLAPSE,     // The number of loops, where it is not a literal.

  // Before a loop's bound: see bounds.c.
  MARK_BOUND, // A loop's level, and its bound or that bound's values at 0 and at 1.

  // In the condition of an `if`: see metadirective.c.
  MARK_MAPPER,     // Its name, and the block and namespace that declare it: see mappers.c.
  MARK_FUSED_BODY, // See sequences.c.
  MARK_WHEN,       // A when_kind, and the selector's rows.

  // As the item of a `depend` clause.
  MARK_DISPATCH,       // This `task` is a `dispatch`.
  MARK_INTEROP,        // This `taskwait` is an `interop`.
  MARK_ALL_MEMORY,     //
  MARK_INOUTSET,       // One stands on each side of the dependences of that kind.
  MARK_NOWAIT,         //
  MARK_DEVICE,         // The number.
  MARK_ANCESTOR,       // Likewise.
  MARK_HOST_ONLY,      // `device_type(host)`.
  MARK_THREAD_LIMIT,   // The number.
  MARK_NOVARIANTS,     // The condition.
  MARK_NOCONTEXT,      // The condition.
  MARK_DEVICE_PTR,     // The pointer.
  MARK_DEVICE_ADDRESS, // Its address, and whether it has subscripts. In Fortran, the variable.
  MARK_INTEROP_OBJECT, // On `dispatch`: the object's address.
  MARK_INIT,           // The object's address, and whether `target` and `targetsync` are asked for.
  MARK_USE,            // The object's address.
  MARK_DESTROY,        // The object's address.
  MARK_ALLOCATOR,   // The variable's address, the memory space or 0, and the traits' address or 0.
  MARK_ONLY_PARSED, // Anything that the parser should check, but that has no effect.

  // As a statement.
  MARK_HOLDS,         // The condition.
  MARK_ERROR,         // Whether it is fatal, whether it is for run time, and any message.
  MARK_MAP_MODIFIERS, // See maps.c. An iterator is its address, and the three parts of its range.
  MARK_EXTENT,    // The addresses of a variable to set and of an array, and whether it must be one.
  MARK_SCOPE,     // The next `sections` is a `scope`.
  MARK_MASKED,    // The next `master` is a `masked`, with this filter if there is one.
  MARK_TASKGRAPH, // The next `taskgroup` is one: its id, reset and `if`, and whether `nogroup`.
  MARK_REPLAYED,  // Of the next task: `replayable` or -1, and the names of its saved variables.
  MARK_POOL,      // The next task or taskloop has threadset(omp_pool).
  MARK_TRANSPARENT,       // The next task is, with this omp_impex_t. Its last statement is not the
                          // user's.
  MARK_DOACROSS,          // The clause of the next `ordered` was spelled so.
  MARK_PREVIOUS,          // Likewise, and it stands for `sink: omp_cur_iteration - 1`.
  MARK_INOUTSET_OBJECT,   // The address of a dependence object, which is to have this kind.
  MARK_ALL_MEMORY_OBJECT, // The same, for this item.
  MARK_ORIGINAL,  // The name of an item of the next construct's reductions, and whether it is
                  // private.
  MARK_ITERATION, // The addresses of a variable for each iteration_question.
  MARK_COMPARE,   // A variable's address, and what the next `atomic` stores if that has the old
                  // value.
  MARK_ALLOCATE,  // The variable's address, its allocator or 0, and its alignment.

  // As the item of a `depend` clause on `target`.
  MARK_GRID,          // Of a bare kernel: a size, and its dimension.
  MARK_BLOCK,         // Likewise.
  MARK_TEAM_MEMORY,   // The size.
  MARK_GROUP_MEMORY,  // The size, and whether a fallback is asked for.
  MARK_LAUNCH_BOUNDS, // One or two.

  // As the value of `num_threads`: whether it is strict, whether that is fatal, the message, the
  // width of `safesync`, and any sizes.
  MARK_TEAM_SIZE,

  // In a clause's value: see older-parser.c.
  MARK_STRICT, // The true value.
  MARK_ALIGN,  // The alignment, and the allocator if there is one.

  // As the arguments of VARIANT_ATTRIBUTE: the variant's address, a bit for each parameter that
  // needs a device pointer, how many are appended, the interop types of each, and a selector's
  // rows.
  MARK_APPENDING,

  // See defaults.c.
  MARK_DEFAULTMAP, // As the item of a `depend` clause: the variable_category and the default_map.
  MARK_DEFAULT,    // As a statement: the category, the default_sharing, and for how many leaves.

  MARKERS_END
};

enum when_kind {
  WHEN_PLAIN,
  WHEN_HAS_STATIC,    // The statement has a static variable.
  WHEN_PARTS_DEVICES, // The checking device makes its own choice.
};

// The names of the variables that the rewriting declares start with this.
#define STAND_IN_PREFIX "__omp_lite_"
#define STAND_IN_LOOP_PREFIX STAND_IN_PREFIX "loop_"
// A pointer to the type of a C++ reduction's item. Its name goes on with the operator's tree code.
#define PROBE_PREFIX STAND_IN_PREFIX "reduced_"
// In a class, a name for a type whose default mapper it declares.
#define MAPPER_PREFIX STAND_IN_PREFIX "mapper_"
// Outside a block, this has MARK_ALLOCATE's operands.
#define ALLOCATE_ATTRIBUTE "omp_lite_allocate"
// This has the address of a variable.
#define GROUPPRIVATE_ATTRIBUTE "omp_lite_groupprivate"
// This has the whole of a marker's arguments.
#define VARIANT_ATTRIBUTE "omp_lite_variant"

#endif
