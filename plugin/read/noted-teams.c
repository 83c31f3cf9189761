// SPDX-License-Identifier: GPL-3.0-or-later
// `if` on Fortran's `teams`. A false one asks for one team.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/noted.h"

static const note *held_note;
static tree held_condition;

void hold_teams_condition(const found_note *n) {
  auto_vec<tree, 1> operands;
  list_operands(n, &operands);
  held_note = n->text;
  held_condition = operands.is_empty() ? NULL_TREE : as_condition(n->text, operands[0]);
}

static tree find_teams(tree *slot, int *, void *) {
  return TREE_CODE(*slot) == OMP_TEAMS ? *slot : NULL_TREE;
}

// Zero leaves the choice to the runtime. A league may always have the most that a range allows.
static tree *make_size_conditional(tree teams, tree condition) {
  tree node = omp_find_clause(OMP_TEAMS_CLAUSES(teams), OMP_CLAUSE_NUM_TEAMS);
  if (!node) {
    node = build_omp_clause(held_note->location, OMP_CLAUSE_NUM_TEAMS);
    OMP_CLAUSE_OPERAND(node, 0) = integer_zero_node;
    OMP_TEAMS_CLAUSES(teams) = chainon(OMP_TEAMS_CLAUSES(teams), node);
  }
  for (int i = 1; i < omp_clause_num_ops[OMP_CLAUSE_NUM_TEAMS]; i++)
    OMP_CLAUSE_OPERAND(node, i) = NULL_TREE;
  tree *size = &OMP_CLAUSE_OPERAND(node, 0), type = TREE_TYPE(*size);
  *size = build3(COND_EXPR, type, condition, *size, build_one_cst(type));
  held_note = NULL;
  return size;
}

// The host evaluates the size for a combined construct.
tree *apply_teams_condition(tree *slot) {
  tree stmt = *slot;
  if (held_note && TREE_CODE(stmt) == OMP_TEAMS && held_condition)
    make_size_conditional(stmt, held_condition);
  if (!held_note || TREE_CODE(stmt) != OMP_TARGET || !OMP_TARGET_COMBINED(stmt))
    return slot;
  tree teams = walk_tree(&OMP_TARGET_BODY(stmt), find_teams, NULL, NULL);
  tree shared = omp_find_clause(OMP_TARGET_CLAUSES(stmt), OMP_CLAUSE_IF);
  gcc_assert(teams && (held_condition || shared));
  tree node = build_omp_clause(held_note->location, OMP_CLAUSE_FIRSTPRIVATE);
  tree *size =
      make_size_conditional(teams, held_condition ?: unshare_expr(OMP_CLAUSE_IF_EXPR(shared)));
  tree scope = *slot = build3(BIND_EXPR, void_type_node, NULL_TREE, NULL_TREE, NULL_TREE);
  tree variable = OMP_CLAUSE_DECL(node) = add_hidden_variable(scope, TREE_TYPE(*size), "teams");
  OMP_TARGET_CLAUSES(stmt) = chainon(OMP_TARGET_CLAUSES(stmt), node);
  BIND_EXPR_BODY(scope) = build2(COMPOUND_EXPR, void_type_node,
                                 build2(MODIFY_EXPR, void_type_node, variable, *size), stmt);
  TREE_SIDE_EFFECTS(scope) = true;
  *size = variable;
  return &TREE_OPERAND(BIND_EXPR_BODY(scope), 1);
}
