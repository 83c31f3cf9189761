// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the notes that fortran-front/ leaves in a procedure into the markers and carriers of C.
#ifndef OMP_LITE_READ_NOTED_H
#define OMP_LITE_READ_NOTED_H

#include "fortran-front/note.h"

// A note as the parser has left it.
struct found_note {
  const note *text;
  tree block;
};

// noted.c
void read_notes(tree *body);
void list_operands(const found_note *n, vec<tree> *operands);
// The statements that set them, which stay in the note.
void list_operand_assignments(const found_note *n, vec<tree *> *assignments);
tree add_hidden_variable(tree scope, tree type, const char *name);
tree as_condition(const note *n, tree operand);
tree string_for(const char *text);
tree build_marker(const note *n, const vec<tree> &operands);
// A `depend` clause with the marker as its item.
tree build_marker_node(const note *n, const vec<tree> &operands);
// The variable that a BIND_EXPR declares under a name that starts so, or null.
tree declared_as(tree stmt, const char *prefix);

bool has_loop_headers(tree stmt);

// noted-iterators.c. Returns the code that takes the note's place, and adds to the nodes of its
// directive and to the code that follows that.
tree read_repeated_item(const found_note *n, tree scope, tree *nodes, tree *cleanup);

// The directive in a note that shows an item, and the node for that item's data.
tree *twin_in(const found_note *n);
bool find_data(tree twin, tree *object, tree *size);

// noted-parts.c. The note stays in its place. The first returns a node.
tree read_dependence_note(const found_note *n, tree scope);
void hold_section(const found_note *n, tree scope);
// Returns any code that must come before the directive.
tree apply_sections(tree directive);

// noted-variants.c
void add_named_variants(tree *body);

// noted-inductions.c. The first two return what takes the note's place.
tree start_induction(const found_note *n, tree scope);
tree read_closed_form(const found_note *n);
void apply_inductions(tree directive);
void forget_inductions(void);

// noted-teams.c. The second returns where the directive then is.
void hold_teams_condition(const found_note *n);
tree *apply_teams_condition(tree *slot);

// noted-atomics.c
void hold_ordering(void);
void restore_ordering(tree stmt);

// counted-loops.c
void widen_counted_loops(tree *body);

// noted-groupprivate.c
void mark_group_variables(tree *body);

// noted-loops.c. Divides the nest of `*slot` among the directives of its stack.
void apply_loop_notes(tree *slot, const vec<found_note> &notes);
tree *setting_of_variable(tree loop, int level); // Null unless gfortran steps a counter.

// noted-bounds.c
void apply_bound_notes(tree *slot, const vec<found_note> &notes);

// noted-allocate.c
bool has_noted_name(tree decl, const char *name);
tree variable_called(tree scope, const char *name);
// `scope` is the procedure's or the BLOCK's. The second changes it, so comes after the walk.
void hold_declared_allocation(const found_note *n, tree scope);
void apply_declared_allocations(void);
// What is held applies to the parts of an ALLOCATE statement, up to its end, or to a directive.
void hold_allocation(const found_note *n);
void redirect_allocation(tree stmt);
void end_allocations(void);
void apply_alignments(tree stmt);
void align_static_variables(void *, void *);

// noted-mappers.c
void check_mapper_is_applied(const note *mapper, tree stmt);

// noted-clauses.c
tree *clause_nodes_slot(tree directive);
// Returns what stays in the note's place. `scope` is the BIND_EXPR around it.
tree hold_clause_note(const found_note *n, tree scope);
// Whether it is a statement between those and their directive that has to go.
bool hold_allocator_copy(tree stmt);
void hold_team_size(const found_note *n);
// For the directive that follows such notes. It may end up inside another statement.
void apply_clause_notes(tree *slot);
// With no clause left that the parser knows, a `taskwait` is a call. This makes it a directive.
void restore_taskwait(tree *slot);
clause *noted_allocator(tree marker);
// The variable whose address a marker has, if it can hold an interop object.
tree noted_interop_object(tree marker, bool is_written);
// In the statement of a `dispatch`, among the calls that prepare its arguments.
tree *find_noted_call(tree *body, const char *name);

#endif
