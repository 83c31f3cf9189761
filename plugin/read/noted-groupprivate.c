// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the variables that fortran-front/groupprivate.c has listed, in a procedure that uses them.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "gcc/gfortran.h"
#include "read/markers.h"
#include "read/noted.h"

static bool is_listed(tree decl, const group_variable *v) {
  tree unit = DECL_CONTEXT(decl);
  if (!DECL_NAME(decl) || !id_equal(DECL_NAME(decl), v->name) || !unit || !DECL_P(unit))
    return false;
  return *v->unit ? id_equal(DECL_NAME(unit), v->unit)
                  : TREE_CODE(unit) == FUNCTION_DECL && !decl_function_context(unit) &&
                        id_equal(DECL_ASSEMBLER_NAME(unit), "MAIN__");
}

static tree mark_if_listed(tree *slot, int *, void *) {
  for (const group_variable &v : group_variables()) {
    if (!is_variable(*slot) || !is_listed(*slot, &v))
      continue;
    if (is_descriptor_type(TREE_TYPE(*slot)) || lang_hooks.decls.omp_is_allocatable_or_ptr(*slot))
      sorry_at(v.location, "%<groupprivate%> is not implemented for a pointer or an allocatable");
    else
      make_groupprivate(v.location, *slot);
  }
  return NULL_TREE;
}

void mark_group_variables(tree *body) {
  if (!group_variables().is_empty())
    walk_tree_without_duplicates(body, mark_if_listed, NULL);
}
