// SPDX-License-Identifier: GPL-3.0-or-later
// The rewriting of each directive. One that is wrong is reported, and erased.
#ifndef OMP_LITE_FORTRAN_FRONT_REWRITE_H
#define OMP_LITE_FORTRAN_FRONT_REWRITE_H

#include "fortran-front/note.h"
#include "fortran-front/syntax.h"

// notes.c
void open_note(pen *p, const note &n);
void add_operand(pen *p, phrase expression);
// The operand is its address, if it is a scalar variable.
void add_address_operand(pen *p, phrase variable);
// No operand, but it has gfortran check the name, and declare a variable that nothing else uses.
void add_mention(pen *p, phrase variable);
// No operand either, but the text of a message.
void add_text(pen *p, phrase expression);
// For statements of the note's own, which see these names. It is closed like a note.
void open_scope(pen *p, phrase associations);
void close_note(pen *p);
// All three. The operand may be null.
void add_note(pen *p, const note &n, phrase operand = {});
note make_note(note_role role, marker_tag tag, location_t location);
// No note may stand between the two, so that of `teams` goes before `target`.
bool is_teams_of_target(const split_directive *d);
pen pen_before_construct(const split_directive *d);

// directives.c
extern const struct device_traits *device_of_fortran;
// Rewrites the metadirectives and `nothing`s that follow `s`, and returns what then does.
statement *settled_after(const statement *s);

// transformations.c. For any directive that takes loops.
void rewrite_loop_nest(split_directive *d);

// Adds the clause, unless the variable has one that makes it private.
void name_simd_variable(split_directive *d, const char *clause, phrase variable);

// intervening.c and bounds.c. Likewise.
void sink_intervening_code(split_directive *d);
// Not above 1 unless the nest may be imperfect and non-rectangular, and its depth is a
// known_number.
int known_collapse(split_directive *d);
void rewrite_dependent_bounds(split_directive *d);

// jumps.c. A CYCLE becomes a GO TO, and an EXIT is an error.
void dissolve_loop(statement *loop, statement *last, bool may_cycle);

// sequences.c
#define PREPARED_CLAUSE "omp_lite_operands"
bool is_unprepared_sequence(const statement *s);
void prepare_sequence(split_directive *d);
// A BLOCK around a loop and the directives above it. Returns where its declarations go.
pen open_block_around(statement *directive, statement *last, const char *purpose);

// concurrent.c and parts.c
void rewrite_concurrent_loop(split_directive *d);
void rewrite_parts(split_directive *d);

// apply.c
#define SKIPPING_CLAUSE "omp_lite_skips"
bool has_apply_clause(statement *s);
void replace_applied(split_directive *d);
// Lists a directive, or null, for each generated loop.
void take_applied(split_directive *d, vec<phrase> *applied);
// How many outer loops a transformation passes over. The statement keeps the clause that says so.
int take_skipped_loops(split_directive *d);

// tasks.c, team-sizes.c, induction.c, workdistribute.c and groupprivate.c
void rewrite_taskgraph(split_directive *d);
void rewrite_task_clauses(split_directive *d);
void refuse_stray_task_iteration(split_directive *d);
void rewrite_team_size(split_directive *d);
void rewrite_teams_condition(split_directive *d);
void rewrite_inductions(split_directive *d);
void rewrite_workdistribute(split_directive *d);
void rewrite_groupprivate(split_directive *d);
void rewrite_dyn_groupprivate(split_directive *d);

// compounds.c. It may leave a directive that needs the same again.
bool has_newer_compound(const split_directive *d);
void rewrite_compound(split_directive *d);

// defaults.c and atomics.c
bool has_newer_default(const split_directive *d);
void rewrite_defaults(split_directive *d);
void rewrite_atomic(split_directive *d);

// inductors.c
struct inductor_text {
  statement *stmt;
  const char *name, *type; // The second is null for an intrinsic type.
  phrase step_type, inductor, collector;
};
void declare_induction(split_directive *d);
void erase_inductors(void);
const inductor_text *find_inductor(const statement *user, phrase identifier, phrase variable);
// The statements of a closed form. The variable gets its first value in the place of the operand.
void add_inductor(pen *p, const inductor_text *i, phrase variable);

// mappers.c
void declare_mapper(split_directive *d);
void apply_mappers(split_directive *d);
void erase_mappers(void);

// declarations.c
// Goes back over the statements whose declarations one can see. Of a type, it gives only the first.
struct scope_walk {
  explicit scope_walk(const statement *user) : at(user) {}
  const statement *next(void); // Null at the end.
  const statement *at;
  auto_vec<const char *> modules; // That are used.
};
bool starts_unit(const statement *s);
struct declared_entity {
  const char *type; // Null unless it is known to be a derived one.
  // The rest is about the part of a designator that makes it an array, if one does.
  int rank;            // As declared.
  const char *inquiry; // The function that says whether it has memory, if it may not.
  bool is_optional;
  const letter *end_of_array; // Of its name.
  bool may_be_unallocated;    // This is about its last part, if that is a scalar.
};
declared_entity find_declared(const statement *user, phrase designator);
// The names of those that are of a derived type, and are no pointers.
void list_derived_components(const statement *user, const char *type, vec<phrase> *names);
// Whether a statement before `s` gives it a type, in the same specification part.
bool is_declared_in_scope(const statement *s, phrase name);
// Of a literal, or of a constant that the file sets to one. -1 for anything else.
long known_number(const statement *user, phrase expression);

// iterators.c
void rewrite_repeated_items(split_directive *d);
// Returns any element of an item that is an array, and adds the modifiers that go over them all.
phrase iterate_elements(const declared_entity *entity, phrase item, phrase *iterators);

// structured.c
void loosen_block(split_directive *d);
void rewrite_scope(split_directive *d);
void rewrite_masked(split_directive *d);
void rewrite_scan(split_directive *d);

// allocate.c
void rewrite_allocate(split_directive *d);
void rewrite_allocators(split_directive *d);
void rewrite_allocate_clauses(split_directive *d);

// dispatch.c
void rewrite_dispatch(split_directive *d);
void rewrite_interop(split_directive *d);
void rewrite_declare_variant(split_directive *d);
bool read_interop_types(const statement *s, phrase list, int *target, int *targetsync);

// variants.c
// Lists the directive in named_variants, if the text says enough. `appended` may be null.
bool name_variant(split_directive *d, phrase selector, phrase appended, long pointers);
void tell_if_variant_is_lost(const split_directive *d, bool is_named);

// specification.c
bool is_specification(const statement *s);
bool is_in_interface(const statement *s);
bool starts_type_definition(const statement *s);
// The last statement of the specification part that has `s`.
statement *end_of_specification(statement *s);
bool parse_procedure_header(const statement *s, phrase *name, phrase *arguments);
// The header of the module or procedure whose specification part has `s`. Null in a main program.
const statement *start_of_unit(const statement *s);

// assume.c
void rewrite_assume(split_directive *d);
void rewrite_assumes(split_directive *d);

// requires.c
void rewrite_requires(split_directive *d);
bool is_requirement_name(const char *name);
// Whether the file has required it so far. It may also be a memory order.
bool has_been_required(const char *word);
void rewrite_device_clause(split_directive *d);
void check_self_map(const statement *s, phrase word);

// maps.c
// What is before the colon of a clause. Commas between the words are optional.
void list_modifiers(const clause_text *c, vec<phrase> *words, phrase *items);
void rewrite_present(split_directive *d);
void supply_map_types(split_directive *d);
void rewrite_component_update(split_directive *d);
void rewrite_device_addresses(split_directive *d);

// allocators.c
void rewrite_uses_allocators(split_directive *d);
bool is_predefined_allocator(phrase name);

// spellings.c
void respell_directive(split_directive *d);
void respell_destroy(split_directive *d);
void remove_indirect(split_directive *d);
// It is made if it is optional and absent.
statement *end_directive_for(const split_directive *d);
// Likewise, and it is an error if there is none.
statement *required_end_directive(const split_directive *d);
void rename_end_directive(statement *end, const char *name);

// newest-spellings.c
// It has an underscore, or a comma before the first clause.
bool has_newest_name(const split_directive *d);
// It has an argument on a clause such as `seq_cst` or `inbranch`.
bool has_constant_switch(const split_directive *d);
void respell_newest(split_directive *d);
// These are about `nowait(condition)` and the like. The second may leave a directive in its place.
bool has_conditional_clause(statement *s);
void replace_conditional_clause(split_directive *d);
void move_condition_to_start(split_directive *end);

// selector.c
enum certainty { NEVER_MATCHES, MAY_MATCH, ALWAYS_MATCHES };
struct selector_text {
  vec<noted_trait> traits;
  vec<phrase> operands;
  certainty matches;
};
bool parse_selector(const statement *s, phrase text, selector_text *selector);

// metadirective.c. It may leave a variant in the directive's place.
void rewrite_metadirective(split_directive *d);

// copies.c. These take the statements from `first` to `last`.
bool can_copy_statements(const statement *first, const statement *last);
int count_saved_variables(const statement *first, const statement *last);
void copy_statements(pen *p, const statement *first, const statement *last);
int fresh_label(const statement *any);

// visibility.c
struct use_statement {
  const char *module;
  bool has_only;
  phrase items;
};
bool is_assignment(const statement *s);
bool is_statement_of(const statement *s, std::initializer_list<const char *> keywords);
bool parse_use(const statement *s, use_statement *use);
// At `s` or after it.
bool has_main_program(const statement *s);
bool starts_module(const statement *s);
const char *module_name(const statement *start);
// The start of one that the file defines before `s`, or null.
const statement *find_module(const statement *s, const char *module);
// It may be too far on, after a CONTAINS. Null for the end of the file.
const statement *end_of_scope(const statement *s);
// Whether its scope, or a host of that, may take this name from a module of another file.
bool may_see_unseen_name(const statement *s, const char *name);

// library.c
bool mentions_newer_routines(void);
void declare_newer_routines(statement *list);

#endif
