// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the carriers and markers by which front/ gets newer directives past an older parser.
#ifndef OMP_LITE_READ_MARKERS_H
#define OMP_LITE_READ_MARKERS_H

#include "front/marker.h"

// markers.c
// NO_MARKER unless it is a marker's call.
marker_tag tag_of(tree expr);
// The marker in an expression, or NULL.
tree find_marker(tree expr);
int operand_count(tree marker);
tree marker_operand(tree marker, int index);
// The variable whose address an operand is. That of a reference is the reference's own value.
tree addressed_operand(tree marker, int index);
// The marker of an `if` that has one with this tag as its condition, or NULL.
tree marker_of_branch(tree stmt, marker_tag tag);
// Taken out of its full expression, an operand has to destroy its own temporaries.
tree on_its_own(tree operand);
// These report an operand of another type, and return error_mark_node for it.
tree integer_operand(tree marker, int index, const char *clause);
tree condition_operand(tree marker);
// Null unless it is a constant.
const char *string_operand(tree marker, int index);
// For a marker that is a statement. It is a directive with one clause, or else read and removed.
enum directive directive_of_marker(tree call);
clause *clause_of_statement_marker(tree marker);
bool read_statement_marker(tree *slot);
void apply_compare_marker(atomic_operation *operation);
void apply_doacross_marker(region *ordered);
// What the marker before it says that this statement is, if not what it seems.
enum directive announced_directive(enum directive carrier);
// For a region that has been made of such a carrier.
void complete_announced(region *r);

// marked-loops.c. Takes the stand-ins out of the function's loop statements, before they are read.
// A transformation is left as a `loop`, with its marker as the item of a `depend` clause.
void read_loop_markers(tree *body);
clause *transformation_clause(tree marker);

// marked-bounds.c. For a loop statement that has no stand-ins. The others are callbacks for C++.
void read_bounds(tree loop);
void let_markers_take_objects(void *, void *);
void reveal_bounds(void *function, void *);

// marked-allocate.c. `block` is the innermost around the marker, which is read and removed.
bool read_allocate_marker(tree *slot, tree block);
void register_allocate_attribute(void *, void *);

// marked-groupprivate.c
void make_groupprivate(location_t location, tree decl);
void register_groupprivate_attribute(void *, void *);

// marked-reductions.c. The first is a callback, for each C++ declaration.
void answer_probe(void *declared, void *);
bool remove_probe(tree *slot);
bool read_original_marker(tree *slot);
// With no region they are forgotten, as the parser has refused their construct.
void apply_original_markers(region *r);

// marked-defaults.c
bool read_default_marker(tree *slot);
void apply_default_markers(region *r);
void forget_default_markers(void);

// marked-variants.c
// Gives the variants of a function that is dispatched what `adjust_args` says of them.
void note_adjusted_arguments(tree base);
int count_hidden_parameters(tree base);
// `pointers` has a bit for each argument to adjust, and `appended` the interop types of each object
// that goes after the first `kept`.
void note_argument_changes(tree base, tree variant, unsigned long pointers, int kept,
                           const vec<int> &appended);
void register_variant_attribute(void *, void *);

// metadirective.c: the selector in the operands from number `first` on, if there are any.
tree selector_operands(tree marker, int first);

// marked-kernels.c. Null if the marker is not one of its.
clause *kernel_clause(tree marker);

// marked-team-size.c: a list.
clause *team_size_clauses(tree marker);

// marked-graphs.c
void read_graph_clauses(region *graph, tree marker);
void keep_replay_marker(tree marker);
void keep_task_marker(tree marker); // MARK_POOL or MARK_TRANSPARENT.
// Gives a task or a taskloop what those markers say, if there were any.
void apply_replay_marker(region *r);

// marked-clauses.c
bool is_type_named(tree type, const char *name);
// With the operand as its item or value. Null if that is error_mark_node.
clause *clause_for(tree marker, enum clause_kind kind, tree operand);
// The directive that the markers among a statement's clauses say it is, if they do.
enum directive carried_directive(tree nodes);
// Returns the list with each `depend` clause that has a marker replaced by what that stands for.
clause *replace_clause_markers(clause *clauses);
// Puts the dependences of a carrier for `dispatch` on a taskwait before it, if it has any.
bool split_dispatch(tree *slot);
void complete_dispatch(region *r);

#endif
