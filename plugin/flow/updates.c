// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises the writes that build on the old value, and those among them that are reductions.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/source.h"
#include "flow/flow.h"

// How far we follow the compiler's temporaries, and how many writes of each.
enum { TEMPORARY_DEPTH = 3, TEMPORARY_WRITES = 8 };

// `(int)x` and `*&x` are both x.
static tree object_of(tree expr) {
  expr = bare(expr);
  if (TREE_CODE(expr) == FLOAT_EXPR || TREE_CODE(expr) == FIX_TRUNC_EXPR ||
      TREE_CODE(expr) == ADDR_EXPR)
    return object_of(TREE_OPERAND(expr, 0));
  tree pointer = INDIRECT_REF_P(expr) ? bare(TREE_OPERAND(expr, 0)) : NULL_TREE;
  if (pointer && is_variable(pointer) && by_reference(pointer))
    return pointer;
  bool is_call = pointer && (is_called(pointer, "max") || is_called(pointer, "min"));
  return is_call ? pointer : expr;
}

static bool is_same(tree a, tree b) {
  return operand_equal_p(object_of(a), object_of(b), OEP_MATCH_SIDE_EFFECTS | OEP_LEXICOGRAPHIC);
}

static const cell *temporary_in(tree expr, const step *write) {
  const cell *c = VAR_P(expr) && DECL_ARTIFICIAL(expr) ? cell_of(expr, write->in) : NULL;
  return c && c->starts_unset && c->writes && c->accesses.length() <= 3 * TEMPORARY_WRITES ? c
                                                                                           : NULL;
}

static bool mentions_target(tree expr, const step *write, int depth) {
  if (!expr || (!EXPR_P(expr) && !is_variable(expr)))
    return false;
  if (TREE_CODE(object_of(expr)) == TREE_CODE(object_of(write->expr)) && is_same(expr, write->expr))
    return true;
  if (const cell *temporary = depth < TEMPORARY_DEPTH ? temporary_in(expr, write) : NULL)
    for (const step *s : temporary->accesses)
      if (s->kind == WRITE && mentions_target(s->stored, write, depth + 1))
        return true;
  // A saved expression may be shared many times over, and is never the target itself.
  int operands = EXPR_P(expr) && TREE_CODE(expr) != SAVE_EXPR ? TREE_OPERAND_LENGTH(expr) : 0;
  for (int i = 0; i < operands; i++)
    if (mentions_target(TREE_OPERAND(expr, i), write, depth))
      return true;
  return false;
}

bool is_update(const step *write) {
  bool is_output = TREE_CODE(write->stored) == CALL_EXPR && VOID_TYPE_P(TREE_TYPE(write->stored));
  return write->reduction || (!is_output && mentions_target(write->stored, write, 0));
}

// Which of max and min it is to keep `kept` when `test` holds.
static tree_code extremum_kind(tree test, tree kept, tree other) {
  test = bare(test);
  if (!COMPARISON_CLASS_P(test))
    return ERROR_MARK;
  tree_code code = TREE_CODE(test);
  if (is_same(TREE_OPERAND(test, 1), kept) && is_same(TREE_OPERAND(test, 0), other))
    code = swap_tree_comparison(code);
  else if (!is_same(TREE_OPERAND(test, 0), kept) || !is_same(TREE_OPERAND(test, 1), other))
    return ERROR_MARK;
  return code == GT_EXPR || code == GE_EXPR   ? MAX_EXPR
         : code == LT_EXPR || code == LE_EXPR ? MIN_EXPR
                                              : ERROR_MARK;
}

static tree_code operation_of(tree expr) {
  if (TREE_CODE(expr) == COND_EXPR)
    return extremum_kind(COND_EXPR_COND(expr), COND_EXPR_THEN(expr), COND_EXPR_ELSE(expr));
  for (const char *name : {"max", "fmax", "fmaxf", "fmaxl"})
    if (is_called(expr, name))
      return MAX_EXPR;
  for (const char *name : {"min", "fmin", "fminf", "fminl"})
    if (is_called(expr, name))
      return MIN_EXPR;
  return TREE_CODE(expr) == MINUS_EXPR ? PLUS_EXPR : TREE_CODE(expr);
}

// Whether `expr` is the target, combined by `code` with things that do not mention it.
static bool accumulates(tree expr, tree_code code, const step *write) {
  if (is_same(expr, write->expr))
    return true;
  expr = object_of(expr);
  if (TREE_CODE(expr) == NE_EXPR && integer_zerop(TREE_OPERAND(expr, 1)))
    return accumulates(TREE_OPERAND(expr, 0), code, write);
  if (operation_of(expr) != code)
    return false;
  int last =
      TREE_OPERAND_LENGTH(expr) - 1 - (TREE_CODE(expr) == CALL_EXPR && call_expr_nargs(expr) > 2);
  tree left = TREE_OPERAND(expr, last - 1), right = TREE_OPERAND(expr, last);
  if (!mentions_target(right, write, 0))
    return accumulates(left, code, write);
  return TREE_CODE(expr) != MINUS_EXPR && !mentions_target(left, write, 0) &&
         accumulates(right, code, write);
}

const block *extremum_test(const step *write) {
  const vec<choice *> &choices = write->within->choices;
  const block *from = choices.length() == 1 && choices[0]->way == 0 ? choices[0]->from : NULL;
  return from && from->test && !write->reduction &&
                 extremum_kind(from->test, write->stored, write->expr) != ERROR_MARK
             ? from
             : NULL;
}

const char *reduction_operator(const step *write) {
  tree type = TREE_TYPE(write->expr), stored = write->stored;
  if (write->reduction)
    return operator_name(write->reduction->reduction->code, type);
  if (const block *test = extremum_test(write))
    return operator_name(extremum_kind(test->test, stored, write->expr), type);
  stored = object_of(stored);
  if (TREE_CODE(stored) == NE_EXPR && integer_zerop(TREE_OPERAND(stored, 1))) // Back to bool.
    stored = object_of(TREE_OPERAND(stored, 0));
  if (const cell *temporary = temporary_in(stored, write)) { // Fortran's max and min.
    tree_code code = TREE_CODE(bare(temporary->last_write->stored));
    bool is_extremum = (code == MAX_EXPR || code == MIN_EXPR) && is_update(write);
    return is_extremum ? operator_name(code, type) : NULL;
  }
  const char *name = operator_name(operation_of(stored), type);
  return name && accumulates(stored, operation_of(stored), write) ? name : NULL;
}

static const char *find_common_operator(const cell *c, const region *r) {
  extent body = extent_of(r);
  const char *common = NULL;
  unsigned reads = 0;
  for (unsigned i = first_access_from(c, body.enter->position);
       i < c->accesses.length() && c->accesses[i]->position < body.leave->position; i++) {
    const step *s = c->accesses[i];
    if (s->kind == READ) {
      reads++;
      continue;
    }
    const char *name = s->kind == WRITE && s->is_whole ? reduction_operator(s) : NULL;
    bool reads_twice = name && TREE_CODE(object_of(s->stored)) == COND_EXPR;
    if (!name || (common && strcmp(name, common) != 0) || reads > 1U + reads_twice)
      return NULL;
    common = name;
    reads = 0;
  }
  return reads ? NULL : common;
}

const char *reduces_into(cell *c, const region *r) {
  if (c->surveyed_in != r)
    c->reduced_by = find_common_operator(c, r);
  c->surveyed_in = r;
  return c->reduced_by;
}
