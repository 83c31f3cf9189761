// SPDX-License-Identifier: GPL-3.0-or-later
// The clauses and sizes of Fortran's variables, which come from the front end's hook.
#include "gcc/bridge.h"

#include "gcc/gfortran.h"
#include "lower/items/map.h"
#include "read/read.h"

clause *fortran_clauses(const region *r, tree decl, gomp_map_kind kind) {
  gimple_seq setup = NULL;
  tree stale = use_current_length(decl);
  clause *clauses = fortran_map_clauses(r, decl, kind, &setup);
  restore_length(decl, stale);
  emit_with_cleanup(setup, NULL);
  return clauses;
}

// For all of a deferred-length string, or of an array of them, the size in a clause may be stale.
void refresh_size(const region *r, struct clause *clause) {
  tree item = clause->item;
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
    clause->value = size_of_item(fortran_clauses(r, holder, GOMP_MAP_TO));
}
