// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the headers and clauses of loop constructs.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "flow/flow.h"
#include "flow/loops.h"

static bool get_constant(tree expr, HOST_WIDE_INT *number) {
  expr = bare(expr);
  if (TREE_CODE(expr) != INTEGER_CST || TYPE_PRECISION(TREE_TYPE(expr)) > HOST_BITS_PER_WIDE_INT)
    return false;
  *number = int_cst_value(expr);
  return *number > INT_MIN && *number < INT_MAX;
}

HOST_WIDE_INT step_of(tree loop, int level) {
  tree increment = TREE_VEC_ELT(OMP_FOR_INCR(loop), level);
  tree_code code = TREE_CODE(increment);
  if (code != MODIFY_EXPR) {
    bool is_upward = code == PREINCREMENT_EXPR || code == POSTINCREMENT_EXPR;
    tree type = TREE_TYPE(TREE_OPERAND(increment, 0));
    HOST_WIDE_INT size = POINTER_TYPE_P(type) ? MAX(int_size_in_bytes(TREE_TYPE(type)), 0) : 1;
    return is_upward ? size : -size;
  }
  tree sum = TREE_OPERAND(increment, 1);
  HOST_WIDE_INT step;
  if (!BINARY_CLASS_P(sum) || !get_constant(TREE_OPERAND(sum, 1), &step))
    return 0;
  return TREE_CODE(sum) == MINUS_EXPR ? -step : step;
}

// Negative if it is not known.
static HOST_WIDE_INT trips_of(tree loop, int level) {
  tree test = TREE_VEC_ELT(OMP_FOR_COND(loop), level);
  HOST_WIDE_INT first, limit, step = step_of(loop, level);
  if (!step || !get_constant(TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), level), 1), &first) ||
      !get_constant(TREE_OPERAND(test, 1), &limit))
    return -1;
  bool is_inclusive = TREE_CODE(test) == LE_EXPR || TREE_CODE(test) == GE_EXPR;
  HOST_WIDE_INT distance = (step > 0 ? limit - first : first - limit) + is_inclusive;
  return distance <= 0 ? 0 : CEIL(distance, abs_hwi(step));
}

bool runs_in_lanes(const region *r) {
  return (r->directive == DIR_SIMD && !composite_outer(r)) ||
         (r->directive == DIR_LOOP && r->binding == OMP_CLAUSE_BIND_THREAD);
}

static bool has_one_trip(tree loop) {
  for (int level = 0; level < TREE_VEC_LENGTH(OMP_FOR_INIT(loop)); level++)
    if (!IN_RANGE(trips_of(loop, level), 0, 1))
      return false;
  return true;
}

static bool is_clause_one(const region *r, omp_clause_code code) {
  return clause_operand(r, code) && integer_onep(clause_operand(r, code));
}

bool is_sequential(const region *r) {
  if (has_one_trip(loop_statement(r)) || clause_operand(r, OMP_CLAUSE_ORDERED))
    return true;
  for (const variable *v : r->variables)
    if (v->is_scanned)
      return true;
  tree condition = clause_operand(r, OMP_CLAUSE_IF);
  if (runs_in_lanes(r))
    return is_clause_one(r, OMP_CLAUSE_SAFELEN) || (condition && integer_zerop(condition));
  return has_one_thread(team_of(r)) || (condition && integer_zerop(condition)) ||
         is_clause_one(r, OMP_CLAUSE_NUM_TASKS) || find_clause(r, OMP_CLAUSE_FINAL);
}
