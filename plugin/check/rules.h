// SPDX-License-Identifier: GPL-3.0-or-later
// What the parts of check/ share.
#ifndef OMP_LITE_CHECK_RULES_H
#define OMP_LITE_CHECK_RULES_H

// scan.c: the walk over the code.
void scan(tree *slot, region *r);
void scan_iterators(clause *c, region *r);
void scan_section_bounds(tree item, region *r);
// In these, the loops' own variables are not uses of those outside.
void scan_loop_headers(loop_nest *nest, region *r);

// clauses.c: what a construct's clauses say of its variables.
void scan_clauses(region *r);

// loops.c: iteration variables.
enum binding loop_binding(const region *r);
void share_iteration_variables(region *r);

// sharing.c: the sharing of variables that no clause names.
void notice_variable(region *r, tree decl, bool written);
void propagate_outwards(region *r, tree decl, unsigned sharing);
void finish_sharing(region *r);
bool is_private_outside(const region *r, tree decl, bool assume_references_private);
void unshare_value_expr(tree decl);
// Such a variable the user cannot list in a clause.
bool is_compilers_own(tree decl);

// mapping.c: the same for `target`.
void scan_map_clause(region *r, clause *c);
variable *map_implicitly(region *r, tree decl);

// fortran.c
bool is_result_length(tree decl);
void separate_result_length(tree decl);
void separate_array_bound(region *r, tree stored);
void check_fortran_taskgroup(const region *r);

// nesting.c
// Each leaf of a combined directive would otherwise report the same fault.
bool is_new_complaint(location_t location, tree decl);
void check_nesting(region *r);
void settle_ordered(region *loop);
void check_call(tree callee, const region *r);

// clause-rules.c
void check_clauses(region *r);
void check_allocate_directive(tree decl, const region *r);
void check_finished(region *r);

// team-sizes.c
void check_size_list(region *parallel);

#endif
