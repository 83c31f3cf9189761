// SPDX-License-Identifier: GPL-3.0-or-later
// The rewriting of each kind of directive. All are given one that the parser is about to read.
#ifndef OMP_LITE_FRONT_REWRITE_H
#define OMP_LITE_FRONT_REWRITE_H

#include "front/syntax.h"

// These write what stands for a directive after it, or report an error. The caller erases it.
void replace_tile(pragma *p); // loops.c
void replace_unroll(pragma *p);
void replace_interchange(pragma *p);
void replace_reverse(pragma *p);
void replace_stripe(pragma *p);
void replace_split(pragma *p); // sequences.c
void replace_fuse(pragma *p);
void replace_scope(pragma *p); // scope.c
void replace_masked(pragma *p);
void replace_taskgraph(pragma *p);            // tasks.c
void replace_stray_task_iteration(pragma *p); // taskloops.c
void replace_switch(pragma *p);               // switches.c
void replace_depobj(pragma *p);               // depend.c
void split_compound(pragma *p);               // compounds.c
void replace_assume(pragma *p);               // assume.c
void replace_assumes(pragma *p);
void replace_begin(pragma *p);
void replace_dispatch(pragma *p);      // dispatch.c
void replace_interop(pragma *p);       // interop.c
void replace_metadirective(pragma *p); // metadirective.c
void replace_begin_metadirective(pragma *p);
void replace_begin_declare_variant(pragma *p); // variant-regions.c
void replace_declare_mapper(pragma *p);        // mappers.c
void replace_newer_variant(pragma *p);         // appended.c
void replace_error_directive(pragma *p);       // error.c
void replace_nothing(pragma *p);
void replace_declare_induction(pragma *p); // inductors.c
void replace_atomic_compare(pragma *p);    // atomic-compare.c
void replace_groupprivate(pragma *p);      // groupprivate.c
void replace_newer_target_data(pragma *p); // target-data.c
void replace_joined_target_data(pragma *p);

// These edit a directive that GCC knows, and leave it alone unless it has something that GCC lacks.
void supply_loops(pragma *p); // loops.c
void edit_end(pragma *p);     // assume.c
void edit_declare_target(pragma *p);
void edit_assumptions(pragma *p);
void edit_native_metadirective(pragma *p); // metadirective.c
void edit_declare_variant(pragma *p);      // variant.c
void edit_required_traits(pragma *p);
void edit_dependences(pragma *p); // depend.c
void edit_shaped_dependences(pragma *p);
void edit_depobj(pragma *p);
void edit_taskwait(pragma *p);
void edit_ordered(pragma *p);
void edit_requires(pragma *p); // requires.c
void edit_atomic(pragma *p);
void edit_device(pragma *p);
void edit_device_type(pragma *p);
void edit_maps(pragma *p); // maps.c
void edit_indirect(pragma *p);
void edit_linear(pragma *p); // spellings.c
void edit_declare_reduction(pragma *p);
void simplify_clauses(pragma *p);
void edit_commas(pragma *p);
void edit_destroy(pragma *p);
void edit_parallel_masked(pragma *p); // scope.c
void edit_task_clauses(pragma *p);    // tasks.c
void edit_uses_allocators(pragma *p); // allocators.c
void edit_allocate(pragma *p);        // allocate.c
void edit_inductions(pragma *p);      // induction.c
void edit_team_size(pragma *p);       // team-sizes.c
void edit_teams_condition(pragma *p);
void edit_kernel_clauses(pragma *p);     // ompx.c
void edit_name_modifiers(pragma *p);     // compounds.c
void edit_switches(pragma *p);           // switches.c
void edit_defaults(pragma *p);           // defaults.c
void edit_device_addresses(pragma *p);   // device-addresses.c
void edit_taskloop(pragma *p);           // taskloops.c
void edit_variant_conditions(pragma *p); // variant-conditions.c
void edit_scan_phases(pragma *p);        // scans.c
void edit_for_older_parser(pragma *p);   // older-parser.c

// Whether one of those has anything to do.
bool needs_splitting(const pragma *p);
bool has_name_modifier(const pragma *p);
bool has_shaped_dependence(const pragma *p);
bool has_objects_in_clauses(const pragma *p);
bool has_switch(const pragma *p);
bool has_simpler_clause(const pragma *p);
bool has_newer_default(const pragma *p);
bool has_unparsed_device_addresses(const pragma *p);
bool is_newer_target_data(const pragma *p);
const clause_tokens *teams_condition(const pragma *p);

// scope.c: writes `{`, and puts `}` after the directive's statement. Returns that statement's last
// token, or reports that there is none.
token *enclose(const pragma *p, writer *w);
// declare-target.c
void end_after_declaration(const pragma *p);
// team-sizes.c
bool has_newer_team_size(span directive);
// groupprivate.c
void put_dyn_groupprivate(writer *w, const clause_tokens *c);
// reductions.c
void probe_reduced_types(pragma *p);
void edit_originals(pragma *p);
// variant-conditions.c: its first token, which follows any other pragmas.
token *declaration_after(const pragma *p);
// interop.c: the modifiers of `init`, which `append_args` has too.
struct interop_types {
  bool target, targetsync;
};
bool read_interop_types(span modifiers, interop_types *types);
// variant.c: returns a bit for each parameter that needs a device pointer.
long read_adjust_args(const pragma *p, const clause_tokens *c);
// Of the function whose declaration follows the pragma. Counts from 1; 0 if there is none.
int parameter_number(const pragma *p, const char *name);
// Finds a trait of the `match` clause, with its score and properties as its arguments.
bool find_trait(const pragma *p, const char *set, const char *name, clause_tokens *trait);
// What follows the score, if there is one.
span properties_of(const clause_tokens *trait);
// Whether the pragma at `first` is to be replaced.
bool is_newer_atomic(token *first);
bool is_replaced_variant(const pragma *p);
bool is_newer_scope(token *first);
// maps.c
void rewrite_map_clauses(pragma *p, bool is_mapper);
bool has_newer_map_clause(span directive);
void check_self_map(const token *word);
// mappers.c: those in scope, after a brace if there are any.
void put_mappers(writer *w);
bool has_mappers(void);
// requires.c
void note_target_construct(void);
bool is_requirement(const char *name);
// So far in the file. `word` is a clause of `requires`, or a memory order.
bool is_required(const char *word);
// error.c: an `error` that counts only if the code around it is kept.
void put_deferred_error(writer *w, span directive);
// threadprivate.c. The last is a callback, for each declaration.
void note_threadprivate(pragma *p);
void mark_end_for_threadprivate(token *end);
void prepare_for_threadprivate(void *declared, void *);
// bounds.c: takes the `for` keywords of a directive's loops, the outermost first. Those after
// the first `sure` may be in its body instead, behind declarations.
void keep_bounds(const vec<token *> &keywords, unsigned sure);
bool has_bound_to_keep(token *keyword);
// assume.c
void check_all_ended(void);
// depend.c: copies a `depend` clause of one of our directives to its carrier.
void put_dependence(writer *w, const clause_tokens *c);
// directives.c: the one that the planner has chosen.
extern const struct device_traits *device_of_file;
// Whether it is one of those that we add.
bool is_added(const char *name);
// Replaces a `metadirective` or a `nothing` at `t`. Returns what then stands in its place.
token *resolve_in_nest(token *t);
// Whether it is rewritten although GCC could parse it.
bool is_taken_from_gcc(const char *name);
// attributes.c: whether a directive, without its `#pragma omp`, has anything that GCC lacks.
bool needs_rewriting(span directive);
// Whether the loops at `t` lead to a directive of ours, which may have to generate some.
bool leads_to_added(token *t);
// Turns attributes at `t` into pragmas, if they need rewriting.
void convert_attributes(token *t);
// The same under a loop directive. Returns what then stands in the place of `t`.
token *convert_inner_attributes(token *t);
// decl-attribute.c: `rest` is what follows the attribute, which the parser is about to reach.
void put_after_declaration(token *rest, const vec<span> &directives);

#endif
