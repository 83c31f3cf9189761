// SPDX-License-Identifier: GPL-3.0-or-later
// What the parts of the reader share. GCC's form of a clause is called a node here.
#ifndef OMP_LITE_READ_READER_H
#define OMP_LITE_READ_READER_H

// directives.c
// DIR_NONE unless `stmt` is one of GCC's statements or calls for a directive that we know.
enum directive directive_of(tree stmt);
enum directive directive_of_code(tree_code code);
// Makes the region, with all that the statement says. Its operands and body have yet to be read.
region *read_directive(tree stmt, region *outer);

// clauses.c
clause *read_clauses(tree nodes);
// Null for one that says nothing to us, or has an error.
clause *read_clause(tree node);
enum default_sharing read_default(omp_clause_default_kind kind);
default_map read_defaultmap(omp_clause_defaultmap_kind behaviour);

// loops.c
// Gives a composite construct a regular shape. If it returns true, `*slot` is to be read afresh.
bool prepare_loop_construct(tree *slot, const region *outer);
loop_nest *read_loops(tree stmt);

// launch.c. Likewise.
bool hoist_launch_clauses(tree *slot);

// map-clauses.c: adds to `added` and the nodes after it what the front ends leave out.
void complete_map_clauses(const region *r, tree added);
void keep_descriptors(tree nodes); // For OpenACC's constructs.

// jumps.c
void note_jumps(tree stmt, const region *in);
// For the body of a `switch`, and for the code between two loops of a nest.
void read_switch_body(struct code_walk *walk, tree stmt, region *in);
void read_intervening_code(struct code_walk *walk, tree *slot, region *in);
void check_jumps(void);

// metadirective.c: the statements that it stands for.
tree resolve_metadirective(tree stmt, const region *in);
// The same in place, if `*slot` is what front/ has made of one.
bool resolve_marked_metadirective(tree *slot, const region *in);

// thread-locals.c: a callback for each C++ function, while the front end can still make others.
void note_accessors(void *function, void *);
// For each variable that the function uses.
void check_thread_static(tree decl);

// nested.c
void convert_nested_functions(tree *body);
// The GOTO_EXPRs by which `decl`, if it is a nested function, leaves itself.
void list_non_local_jumps(tree decl, vec<tree> *jumps);

#endif
