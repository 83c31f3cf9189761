// SPDX-License-Identifier: GPL-3.0-or-later
// What the files of the prefetching pass share. prefetch.c has the overview.
#ifndef OMP_LITE_PASSES_PREFETCH_H
#define OMP_LITE_PASSES_PREFETCH_H

enum { LINE_BYTES = 64 };

// The processor keeps track of only so many misses, and each prefetch adds to the code.
enum { MOST_STREAMS = 4 };

// A loop that is to run in stints.
struct stints {
  class loop *loop;
  vec<gimple *> body; // Without the statements of its inner loops, and those for debugging.
  edge exit;
  tree iterations;  // If it leaves by `exit`.
  unsigned fewest;  // With fewer than these it never prefetches.
  unsigned full;    // As for omp_lite_next_stint.
  unsigned reserve; // Likewise.
  tree is_fetching;
};

// ---- The shapes. Each returns whether the loop has it, and has been given prefetches. ----

bool prefetch_rows(stints *s);
bool prefetch_past_cursors(stints *s);
bool prefetch_for_atomics(stints *s);

// ---- stints.c ----

// The number of times that the loop's header runs, if it leaves by `exit` and that is known.
tree count_iterations(class loop *loop, edge exit);
// Returns a new block on `way`, which runs only in the stints that prefetch.
basic_block when_fetching(stints *s, edge way);
basic_block when_fetching_after(stints *s, gimple *stmt);
// Also brings the SSA form and the loop tree up to date.
void divide_into_stints(stints *s);

// ---- blocks.c: writing code in a control-flow graph ----

// Expressions are GENERIC, and may have variables from create_tmp_reg. Addresses are `sizetype`,
// so that no sum of them is undefined.
void append_assignment(basic_block block, tree variable, tree expr);
tree append_value(basic_block block, tree expr);
void append_prefetch(basic_block block, tree address, bool for_writing);
// Ends `block` with a jump to `target` if `condition` holds, and returns the new edge.
edge append_jump(basic_block block, tree condition, basic_block target, profile_probability odds);
// Returns a new block on `way`, which runs if `condition` holds.
basic_block add_conditional_block(edge way, tree condition, profile_probability odds);

// ---- prefetch.c ----

gassign *as_load(gimple *stmt);
gassign *as_store(gimple *stmt);
// Null if the object has no ordinary address.
tree address_of_reference(tree reference);
// Whether they differ by a constant that is less than `bytes`.
bool are_within(tree address, tree other, unsigned bytes);

// How the address of a load or store moves from one iteration to the next.
struct stream {
  tree start;
  HOST_WIDE_INT step;
};
bool find_stream(class loop *loop, gimple *stmt, tree reference, stream *found);

// Whether the statements of `loop` work `expr` out from `source`. A source that is null stands for
// anything that the loop carries from one iteration to the next, and is looked for in the addresses
// of loads too.
bool derives_from(const class loop *loop, tree expr, tree source);

#endif
