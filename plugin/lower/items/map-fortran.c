// SPDX-License-Identifier: GPL-3.0-or-later
// The clauses and sizes of Fortran's variables, which come from the front end's hook.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "gcc/gfortran.h"
#include "lower/lower.h"
#include "lower/items/map.h"
#include "lower/items/site.h"

// The hook turns a variable into its data, then adds the entries for its descriptor and for
// the pointers to a dummy argument.
tree fortran_clauses(const region *r, tree decl, gomp_map_kind kind) {
  tree clauses = build_omp_clause(r->location, OMP_CLAUSE_MAP);
  OMP_CLAUSE_DECL(clauses) = decl;
  OMP_CLAUSE_SET_MAP_KIND(clauses, kind);
  OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P(clauses) = true;
  gimple_seq setup = NULL;
  tree stale = use_current_length(decl);
  lang_hooks.decls.omp_finish_clause(clauses, &setup, false);
  restore_length(decl, stale);
  emit_with_cleanup(setup, NULL);
  return clauses;
}

// For all of a deferred-length string, or of an array of them, the size in a clause may be stale.
void refresh_size(const region *r, tree clause) {
  tree item = OMP_CLAUSE_DECL(clause);
  if (!lang_GNU_Fortran() || !INDIRECT_REF_P(item))
    return;
  tree holder = tree_strip_nop_conversions(TREE_OPERAND(item, 0));
  if (TREE_CODE(holder) == COMPONENT_REF && is_descriptor_type(TREE_TYPE(TREE_OPERAND(holder, 0))))
    holder = TREE_OPERAND(holder, 0);
  else if (!POINTER_TYPE_P(TREE_TYPE(holder)) || TREE_CODE(TREE_TYPE(item)) != ARRAY_TYPE)
    return;
  if (INDIRECT_REF_P(holder))
    holder = TREE_OPERAND(holder, 0);
  if (DECL_P(holder) && hidden_length(holder))
    OMP_CLAUSE_SIZE(clause) = size_of_item(fortran_clauses(r, holder, GOMP_MAP_TO));
}
