// SPDX-License-Identifier: GPL-3.0-or-later
// What gfortran knows of a type and does not say through its language hooks.
#ifndef OMP_LITE_GFORTRAN_H
#define OMP_LITE_GFORTRAN_H

enum { MAX_RANK = 15 };

// ---- gfortran-symbols.c ----

// A specific procedure of a type's generic binding `assignment(=)`.
struct assignment_binding {
  tree name, procedure;
  bool is_elemental;
  bool resets_variable; // Its left argument is intent(out).
};

struct final_subroutine {
  tree procedure;
  bool is_elemental;
};

// Has `callback` called for each outermost procedure that the front end has translated. The
// functions below may be called only from there: the symbols do not outlast the parser.
void after_each_procedure(void (*callback)(tree procedure));

struct gfc_symbol;
gfc_symbol *find_type_symbol(tree record);
tree default_initializer(gfc_symbol *derived, tree record); // A CONSTRUCTOR, or null.
bool is_extension(gfc_symbol *derived);
void list_final_subroutines(gfc_symbol *derived, vec<final_subroutine> *finals); // Not inherited.
void list_assignment_bindings(gfc_symbol *derived, vec<assignment_binding> *bindings);
tree vtab_of(gfc_symbol *derived);

// ---- gfortran-types.c ----

const char *record_name(tree type); // Empty if it has none, or is no record.
bool is_descriptor_type(tree type); // False in other languages.
bool is_associate_name(tree decl);
bool has_intent_in(tree decl);

// GENERIC gives an array one dimension, whatever its rank. These take that type or a descriptor's.
// A string is not an array, and has rank 0.
int rank_of(tree type);
bool is_assumed_rank(tree type); // Of a dummy argument that is no pointer or allocatable.
// Of an array without a descriptor. The stride is in elements.
tree declared_extent(tree type, int dimension);
tree declared_stride(tree type, int dimension);
bool may_have_gaps(tree type); // As an assumed-shape array may.
// What gfortran steps in the place of a loop's variable.
bool is_loop_counter(tree decl);

#endif
