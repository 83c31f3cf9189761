// SPDX-License-Identifier: GPL-3.0-or-later
// Gives composite constructs a regular shape, and reads the headers of loops.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/reader.h"

static bool is_loop_leaf(tree t) {
  enum directive directive = directive_of(t);
  return directive == DIR_FOR || directive == DIR_SIMD || directive == DIR_DISTRIBUTE ||
         directive == DIR_TASKLOOP || directive == DIR_LOOP;
}

static bool is_outer_leaf(tree t) {
  return t && (TREE_CODE(t) == OMP_PARALLEL || (is_loop_leaf(t) && !OMP_FOR_INIT(t)));
}

static tree find_leaf(tree *slot, int *descend, void *found) {
  if (is_loop_leaf(*slot) || TREE_CODE(*slot) == OMP_PARALLEL)
    return *(*(tree **)found = slot);
  tree_code code = TREE_CODE(*slot);
  *descend = code == BIND_EXPR || code == STATEMENT_LIST || code == TRY_FINALLY_EXPR;
  return NULL_TREE;
}

static bool leaves_are_adjacent(tree leaf) {
  while (leaf && is_outer_leaf(leaf))
    leaf = OMP_BODY(leaf);
  return leaf && is_loop_leaf(leaf);
}

// The outermost leaf of a composite construct needs the trip count, but the front ends declare and
// compute what the loop headers use between the leaves. Moves all that out in front.
static void make_leaves_adjacent(tree *slot) {
  auto_vec<tree, 4> leaves;
  tree *next = slot;
  while (next && is_outer_leaf(*next)) {
    tree *place = next;
    leaves.safe_push(*place);
    *place = OMP_BODY(*place);
    next = NULL;
    walk_tree(place, find_leaf, &next, NULL);
  }
  while (next && !leaves.is_empty()) { // There is no innermost leaf after a syntax error.
    OMP_BODY(leaves.last()) = *next;
    *next = leaves.pop();
  }
}

static tree wrap_in_leaf(tree_code code, tree body) {
  tree leaf = make_node(code);
  TREE_TYPE(leaf) = void_type_node;
  TREE_SIDE_EFFECTS(leaf) = true;
  SET_EXPR_LOCATION(leaf, EXPR_LOCATION(body));
  OMP_BODY(leaf) = body;
  return leaf;
}

static bool binds_to_teams(tree loop, const region *outer) {
  if (!flag_openmp || (outer && outer->directive != DIR_TEAMS))
    return false;
  tree clause = omp_find_clause(OMP_FOR_CLAUSES(loop), OMP_CLAUSE_BIND);
  return clause ? OMP_CLAUSE_BIND_KIND(clause) == OMP_CLAUSE_BIND_TEAMS : outer != NULL;
}

bool prepare_loop_construct(tree *slot, const region *outer) {
  if (directive_of(*slot) == DIR_LOOP && binds_to_teams(*slot, outer)) {
    tree parallel = wrap_in_leaf(OMP_PARALLEL, *slot);
    OMP_PARALLEL_COMBINED(parallel) = true;
    *slot = wrap_in_leaf(OMP_DISTRIBUTE, parallel);
    return true;
  }
  if (!is_loop_leaf(*slot) || leaves_are_adjacent(*slot))
    return false;
  make_leaves_adjacent(slot);
  return true;
}

// ---- Headers ----

static iteration_variable read_variable(tree stmt, int level, tree stepped) {
  enum { RANGE_VARIABLE = 2 };
  tree listed = OMP_FOR_ORIG_DECLS(stmt) ? TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(stmt), level) : NULL;
  if (!listed || TREE_CODE(listed) != TREE_LIST)
    return {stepped, listed ?: stepped, NULL_TREE, NULL_TREE};
  tree iterator = TREE_PURPOSE(listed), range = TREE_CHAIN(listed);
  return {stepped, iterator ?: stepped, iterator ? TREE_VALUE(listed) : NULL_TREE,
          range ? TREE_VEC_ELT(range, RANGE_VARIABLE) : NULL_TREE};
}

// One that depends on an outer loop is a vector of that loop's variable, a factor and an offset.
static loop_bound read_bound(const loop_nest *nest, tree bound) {
  if (TREE_CODE(bound) != TREE_VEC)
    return {bound, NULL_TREE, 0};
  unsigned outer = 0;
  while (outer < nest->headers.length() && nest->headers[outer].variable != TREE_VEC_ELT(bound, 0))
    outer++;
  gcc_assert(outer < nest->headers.length());
  return {TREE_VEC_ELT(bound, 2), TREE_VEC_ELT(bound, 1), outer};
}

static void read_step(loop_header *header, tree increment) {
  tree_code code = TREE_CODE(increment);
  if (code != MODIFY_EXPR) {
    header->step = integer_one_node;
    header->subtracts = code == PREDECREMENT_EXPR || code == POSTDECREMENT_EXPR;
    return;
  }
  tree sum = TREE_OPERAND(increment, 1);
  header->step = TREE_OPERAND(sum, TREE_OPERAND(sum, 1) == header->variable ? 0 : 1);
  header->subtracts = TREE_CODE(sum) == MINUS_EXPR;
}

static void read_header(loop_nest *nest, tree stmt, int level) {
  tree start = TREE_VEC_ELT(OMP_FOR_INIT(stmt), level);
  tree test = TREE_VEC_ELT(OMP_FOR_COND(stmt), level);
  loop_header header = {};
  header.variable = TREE_OPERAND(start, 0);
  header.lower = read_bound(nest, TREE_OPERAND(start, 1));
  header.upper = read_bound(nest, TREE_OPERAND(test, 1));
  header.test = TREE_CODE(test);
  header.start_location = EXPR_LOCATION(start);
  header.test_location = EXPR_LOCATION(test);
  read_step(&header, TREE_VEC_ELT(OMP_FOR_INCR(stmt), level));
  nest->headers.safe_push(header);
  nest->variables.safe_push(read_variable(stmt, level, header.variable));
}

// The innermost leaf has them. A level that a transformation is to generate has no header.
loop_nest *read_loops(tree stmt) {
  while (is_outer_leaf(stmt))
    stmt = OMP_BODY(stmt);
  loop_nest *nest = new_loop_nest();
  nest->pre_body = OMP_FOR_PRE_BODY(stmt);
  for (int level = 0; level < TREE_VEC_LENGTH(OMP_FOR_INIT(stmt)); level++)
    if (TREE_VEC_ELT(OMP_FOR_INIT(stmt), level))
      read_header(nest, stmt, level);
    else
      nest->generated++;
  return nest;
}
