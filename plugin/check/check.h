// SPDX-License-Identifier: GPL-3.0-or-later
// Analysis: everything that is decided, and every diagnostic that is given, before any lowering.
#ifndef OMP_LITE_CHECK_CHECK_H
#define OMP_LITE_CHECK_CHECK_H

// read.c: the walk over GENERIC. It keeps input_location at the expression being read.
void analyse_function(tree *body);
bool is_variable(tree t);
void read_tree(tree *slot, region *r);
void read_iterators(tree clause, region *r);
// Reads loop headers, in which the loops' own variables are not uses of those outside.
void read_tree_except(tree *slot, region *r, const vec<tree> &skipped);
// The directive that a front end has already turned into `call`.
enum directive directive_of_call(tree call);
// The region whose body declares `decl`, if any does.
region *declaring_region(tree decl);

// clauses.c: what a construct's clauses say of its variables.
void read_clauses(region *r);

// loops.c: composite constructs and iteration variables.
bool prepare_loop_construct(tree *slot, region *outer);
omp_clause_bind_kind loop_binding(tree stmt, const region *outer);
void read_loop_headers(region *r);
bool has_declaration(tree code, tree decl);

// sharing.c: the sharing of variables that no clause names.
void notice_variable(region *r, tree decl, bool written);
void propagate_outwards(region *r, tree decl, unsigned sharing);
void finish_sharing(region *r);
bool is_private_outside(const region *r, tree decl, bool assume_references_private);
bool is_threadprivate(tree decl);
void make_addressable(tree decl);
void unshare_value_expr(tree decl);
void restore_host_variables(void);
tree implicit_clause(omp_clause_code code, tree decl, location_t location);

// mapping.c: the same for `target`.
void read_map_clause(region *r, tree clause);
variable *map_implicitly(region *r, tree decl);
// The structure that a map item is a member of, if the member's place in it is fixed.
tree mapped_structure(tree item, HOST_WIDE_INT *offset);
// The variable through which the body reaches that structure.
tree structure_variable(tree structure);

// map-clauses.c
void complete_map_clause(const region *r, tree clause);
// The pointer that an INDIRECT_REF starts from, without any offset.
tree base_pointer_of(tree object);
bool maps_component_descriptor(tree clause);

// The `omp allocate` attribute of a local variable: a list of (allocator, alignment), then in
// Fortran the statement lists of its scope's start and end, then where its size is computed.
tree allocate_directive_of(tree decl);

// launch.c. Returns whether it rewrote the construct, which is then to be read afresh.
bool hoist_launch_clauses(tree *slot);

// nested.c
void convert_nested_functions(tree *body);
bool is_used_by_nested_function(tree decl);
// The GOTO_EXPRs by which `decl`, if it is a nested function, leaves itself.
void list_non_local_jumps(tree decl, vec<tree> *jumps);

// fortran.c
bool is_result_length(tree decl);
void separate_result_length(tree decl);
void separate_array_bound(region *r, tree stored);

// libgomp.c: for when the code is to run on this GCC's own runtime.
void adapt_to_libgomp(void);
void needs_lite_runtime(location_t location, const char *feature);

// check-nesting.c, check-clauses.c
void note_enclosing(const region *r);
// Each leaf of a combined directive would otherwise report the same fault.
bool is_new_complaint(location_t location, tree decl);
void check_nesting(region *r);
void settle_ordered(region *loop);
void check_call(tree callee, const region *r);
void check_clauses(region *r);
void check_allocate_directive(tree decl, const region *r);
void check_finished(region *r);

#endif
