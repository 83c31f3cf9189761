// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the `groupprivate` directives that front/ has rewritten. Such a variable is one with a
// team's allocator, of which the teams of a league on the host have their own too.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "gcc/preprocessor.h"
#include "read/markers.h"

// In a template the address is left as it was written.
static tree addressed_variable(tree address) {
  while (CONVERT_EXPR_P(address) || location_wrapper_p(address))
    address = TREE_OPERAND(address, 0);
  if (!EXPR_P(address) || TREE_OPERAND_LENGTH(address) != 1)
    return void_node;
  return tree_strip_any_location_wrapper(TREE_OPERAND(address, 0));
}

static bool check_variable(location_t location, tree decl) {
  if (!VAR_P(decl) || !is_global_var(decl) || TREE_CODE(TREE_TYPE(decl)) == REFERENCE_TYPE)
    error_at(location, "%<groupprivate%> takes only static variables that are not references");
  else if (DECL_THREAD_LOCAL_P(decl))
    error_at(location, "%qD cannot be both threadprivate and groupprivate", decl);
  else if (TYPE_NEEDS_CONSTRUCTING(strip_array_types(TREE_TYPE(decl))))
    sorry_at(location, "omp-lite cannot construct the groupprivate %qD for each team", decl);
  else if (is_initialised(decl))
    error_at(location, "%qD has an initial value, so cannot be groupprivate", decl);
  else
    return true;
  return false;
}

void make_groupprivate(location_t location, tree decl) {
  if (check_variable(location, decl) && !is_groupprivate(decl)) {
    add_attribute(decl, FAST_ALLOCATOR_ATTRIBUTE, size_int(CGROUP_ALLOCATOR));
    add_attribute(decl, IS_GROUPPRIVATE_ATTRIBUTE, NULL_TREE);
  }
}

static tree read_attribute(tree *type, tree, tree arguments, int, bool *is_dropped) {
  *is_dropped = true;
  if (error_operand_p(TREE_VALUE(arguments)))
    return NULL_TREE;
  make_groupprivate(DECL_SOURCE_LOCATION(*type), addressed_variable(TREE_VALUE(arguments)));
  return NULL_TREE;
}

void register_groupprivate_attribute(void *, void *) {
  static const attribute_spec spec = {GROUPPRIVATE_ATTRIBUTE, 1,   1, true, false, false, false,
                                      read_attribute,         NULL};
  register_attribute(&spec);
}
