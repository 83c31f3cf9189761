// SPDX-License-Identifier: GPL-3.0-or-later
// An array assignment, WHERE or FORALL in a workshare, as the front end has translated it.
#ifndef OMP_LITE_READ_WORKSHARE_ASSIGNMENT_H
#define OMP_LITE_READ_WORKSHARE_ASSIGNMENT_H

// ---- references.c ----

struct assignment {
  // Its own variables, each with its value if that is set just once.
  hash_map<tree, tree> locals;
  auto_vec<tree *> loops; // Those that the front end shares out.
};
void read_assignment(assignment *a, tree *block);
bool is_shared_out_loop(tree stmt);
bool is_counter(tree t); // Of a loop over one dimension.
tree counter_of(tree loop);

// What `stmt` stores to, unless that is the assignment's own.
tree stored_object(assignment *a, tree stmt);
// `expr` with the assignment's variables replaced by their values.
tree closed_form(assignment *a, tree expr);

// What the code around the loops does, which every thread runs.
enum preparation { COMPUTES_BOUNDS, READS_ELEMENTS, HAS_EFFECTS };
preparation preparation_of(assignment *a, tree block);

// Elements of one array that a loop writes and reads, and that differ within an iteration.
struct overlap {
  tree written, read;
};
overlap find_overlap(assignment *a, tree loop);

// ---- generic.c ----

tree new_block(tree body);
tree declare_in(tree block, tree type, const char *name);
// These append a copy to the list `code`.
void add_statement(tree *code, tree stmt);
void add_assignment(tree *code, tree to, tree from);

// ---- late-stores.c ----

// Returns a block that runs `loop` with the stores of `body` held back, and then makes them.
tree hold_back_stores(assignment *a, tree body, tree loop);

#endif
