// SPDX-License-Identifier: GPL-3.0-or-later
// Gives a debugger the user's names for private copies. This does not depend on -g, which must not
// change the code.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "lower/data/copy.h"

// Fortran reaches an array argument through a pointer of its own, whose type has the array's shape.
static tree name_in_debugger(tree decl) {
  return user_name(decl) ? DECL_NAME(lang_hooks.decls.omp_report_decl(decl)) : NULL_TREE;
}

tree declare_debug_local(tree decl, tree type) {
  tree local = temporary(type, NULL);
  DECL_NAME(local) = name_in_debugger(decl) ?: DECL_NAME(decl);
  DECL_SOURCE_LOCATION(local) = DECL_SOURCE_LOCATION(decl);
  DECL_ARTIFICIAL(local) = DECL_IGNORED_P(local) = !name_in_debugger(decl);
  DECL_NAMELESS(local) = false;
  TREE_THIS_VOLATILE(local) = TREE_SIDE_EFFECTS(local) = TYPE_VOLATILE(type);
  return local;
}

// GCC keeps track only of where those variables are that it describes, with or without a name.
static tree keep_track(tree *slot, int *, void *) {
  if (VAR_P(*slot) && DECL_IGNORED_P(*slot) && !is_global_var(*slot)) {
    DECL_IGNORED_P(*slot) = false;
    DECL_NAMELESS(*slot) = true;
  }
  return NULL_TREE;
}

void show_alias(tree decl, tree value_expr) {
  if (!name_in_debugger(decl) || (DECL_P(value_expr) && !DECL_ARTIFICIAL(value_expr)))
    return;
  // A temporary must be made with a fixed size, but this one takes no room.
  tree alias = declare_debug_local(decl, ptr_type_node);
  TREE_TYPE(alias) = TREE_TYPE(decl);
  SET_DECL_MODE(alias, DECL_MODE(decl));
  walk_tree(&value_expr, keep_track, NULL, NULL);
  SET_DECL_VALUE_EXPR(alias, unshare_expr(value_expr));
  DECL_HAS_VALUE_EXPR_P(alias) = TREE_USED(alias) = true;
}

struct copy_search {
  const region *in;
  bool is_made;
};

static tree substitute_copy(tree *slot, int *descend, void *data) {
  copy_search *s = (copy_search *)data;
  const variable *v = DECL_P(*slot) ? find_variable(s->in, *slot) : NULL;
  *descend = EXPR_P(*slot);
  if (v && v->copy && v->copy->is_bound) {
    *slot = v->copy->replacement;
    s->is_made = true;
  }
  return NULL_TREE;
}

// A lambda's captures are reached through a pointer of which each thread has a copy.
void show_aliases_of_copies(const region *r) {
  for (const variable *v : r->variables) {
    if (v->sharing != SHARED || !DECL_HAS_VALUE_EXPR_P(v->decl))
      continue;
    tree value_expr = unshare_expr(DECL_VALUE_EXPR(v->decl));
    copy_search s = {r, false};
    walk_tree(&value_expr, substitute_copy, &s, NULL);
    if (s.is_made)
      show_alias(v->decl, value_expr);
  }
}

void show_copy(const variable *v) {
  // The original of `for (int i ...)` has no life of its own.
  if (v->is_iterator && !lang_GNU_Fortran() &&
      linemap_location_before_p(line_table, first_leaf(current_region())->location,
                                DECL_SOURCE_LOCATION(v->decl)))
    DECL_IGNORED_P(v->decl) = true;
  tree object = v->copy->object;
  // A reference's copy already has the name, and needs no reference to it.
  if (!object || !DECL_P(object) || DECL_ARTIFICIAL(object))
    show_alias(v->decl, v->copy->replacement);
}
