// SPDX-License-Identifier: GPL-3.0-or-later
// On a combined `target teams`, num_teams and thread_limit are evaluated on the host. The C and C++
// front ends leave each in the clause as a temporary, which they make firstprivate in the target.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/reader.h"

static tree find_teams(tree *slot, int *descend, void *) {
  *descend = TREE_CODE(*slot) == BIND_EXPR || TREE_CODE(*slot) == STATEMENT_LIST;
  return TREE_CODE(*slot) == OMP_TEAMS ? *slot : NULL_TREE;
}

static bool is_firstprivate(tree target, tree decl) {
  for (tree clause = OMP_TARGET_CLAUSES(target); clause; clause = OMP_CLAUSE_CHAIN(clause))
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_FIRSTPRIVATE && OMP_CLAUSE_DECL(clause) == decl)
      return true;
  return false;
}

static void take_temporaries(tree target, tree clauses, vec<tree> *taken) {
  for (tree clause = clauses; clause; clause = OMP_CLAUSE_CHAIN(clause)) {
    omp_clause_code code = OMP_CLAUSE_CODE(clause);
    if (code != OMP_CLAUSE_NUM_TEAMS && code != OMP_CLAUSE_THREAD_LIMIT)
      continue;
    for (int i = 0; i < omp_clause_num_ops[code]; i++) {
      tree operand = OMP_CLAUSE_OPERAND(clause, i);
      if (!operand || TREE_CODE(operand) != TARGET_EXPR ||
          !is_firstprivate(target, TARGET_EXPR_SLOT(operand)))
        continue;
      OMP_CLAUSE_OPERAND(clause, i) = TARGET_EXPR_SLOT(operand);
      if (!taken->contains(operand))
        taken->safe_push(operand);
    }
  }
}

bool hoist_launch_clauses(tree *slot) {
  tree target = *slot;
  if (TREE_CODE(target) != OMP_TARGET || !OMP_TARGET_COMBINED(target))
    return false;
  auto_vec<tree> taken;
  if (tree teams = walk_tree(&OMP_TARGET_BODY(target), find_teams, NULL, NULL))
    take_temporaries(target, OMP_TEAMS_CLAUSES(teams), &taken);
  take_temporaries(target, OMP_TARGET_CLAUSES(target), &taken);
  for (tree temporary : taken)
    *slot = build2(COMPOUND_EXPR, void_type_node, temporary, *slot);
  return !taken.is_empty();
}
