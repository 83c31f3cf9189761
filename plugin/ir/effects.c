// SPDX-License-Identifier: GPL-3.0-or-later
// Works out the effects of each region's body. Checking notes those on its variables.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"

bool is_flush(tree t) {
  tree callee = TREE_CODE(t) == CALL_EXPR ? get_callee_fndecl(t) : NULL_TREE;
  return callee && (fndecl_built_in_p(callee, BUILT_IN_SYNC_SYNCHRONIZE) ||
                    fndecl_built_in_p(callee, BUILT_IN_ATOMIC_THREAD_FENCE));
}

static bool may_be_pointed_to(tree decl) {
  return TREE_CODE(decl) == FUNCTION_DECL ||
         (VAR_P(decl) && !is_global_var(decl) &&
          (TREE_ADDRESSABLE(decl) || DECL_HAS_VALUE_EXPR_P(decl)));
}

static bool has_copies_in_memory(const region *r) {
  for (const variable *v : r->variables)
    if (v->sharing & PRIVATISED &&
        (!is_gimple_reg(v->decl) || by_reference(v->decl) || DECL_HAS_VALUE_EXPR_P(v->decl) ||
         lang_hooks.decls.omp_private_outer_ref(v->decl) ||
         (v->reduction_clause && v->reduction_clause->item != v->decl)))
      return true;
  return false;
}

static unsigned effects_of_call(tree call) {
  if (TREE_CODE(call) != CALL_EXPR) // A C++ constructor's.
    return SYNCHRONISES;
  return (call_expr_flags(call) & (ECF_CONST | ECF_NORETURN) ? 0 : SYNCHRONISES) |
         (is_flush(call) ? FLUSHES : 0) | (alloca_call_p(call) ? EXPOSES_STACK : 0);
}

static unsigned own_effects(tree t) {
  if (VL_EXP_CLASS_P(t))
    return effects_of_call(t);
  if (TREE_CODE(t) == BIND_EXPR)
    for (tree decl = BIND_EXPR_VARS(t); decl; decl = DECL_CHAIN(decl))
      if (may_be_pointed_to(decl))
        return EXPOSES_STACK;
  bool is_volatile = (is_variable(t) || REFERENCE_CLASS_P(t)) && TREE_THIS_VOLATILE(t);
  return is_volatile || TREE_CODE(t) == ASM_EXPR ? SYNCHRONISES : 0;
}

// A new team or a task has stack frames of its own.
static unsigned effects_outside(const region *r) {
  unsigned effects = r->effects | SYNCHRONISES;
  return has_trait(r, NEW_TEAM | DEFERS) ? effects & ~EXPOSES_STACK : effects;
}

static void visit(code_walk *walk, tree *slot, region *in) {
  region *r = region_of(*slot);
  if (r)
    r->effects = has_copies_in_memory(r) ? EXPOSES_STACK : 0;
  walk_parts(walk, *slot, in);
  (in ? in->effects : function_tree.effects) |= r ? effects_outside(r) : own_effects(*slot);
}

void find_effects(void) {
  code_walk walk(visit);
  function_tree.effects = 0;
  if (!function_tree.regions.is_empty())
    walk_code(&walk, function_tree.body, NULL);
}
