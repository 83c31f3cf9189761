// SPDX-License-Identifier: GPL-3.0-or-later
// The front end leaves nothing of a workshare but a `single` for some statements, and for the
// others their serial code with the outer loop turned into a worksharing one. Every thread would
// run the rest of that code, and the loop has lost the order that made overlapping sides safe.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "read/workshare/assignment.h"
#include "fortran/fortran.h"
#include "fortran/objects.h"
#include "read/workshare/repair.h"

// ---- Finding the statements ----

struct statement_search {
  auto_vec<tree> blocks; // Around the place being read. Null stands for a directive.
  hash_set<tree> statements;
};

// The front end's optimiser names its variables `__var_...`.
static bool has_only_temporaries(tree block) {
  for (tree decl = BIND_EXPR_VARS(block); decl; decl = DECL_CHAIN(decl)) {
    const char *name = VAR_P(decl) && DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : NULL;
    if (name && !strchr(name, '.') && !startswith(name, "__var_"))
      return false;
  }
  return true;
}

static tree find_variable_of(tree *slot, int *, void *block) {
  return VAR_P(*slot) && chain_member(*slot, BIND_EXPR_VARS((tree)block)) ? *slot : NULL_TREE;
}

// A statement passes what it has prepared to its loop in temporaries, which its blocks declare.
// The first block is the procedure's.
static tree statement_around(tree loop, const vec<tree> &blocks) {
  tree statement = loop;
  for (unsigned i = blocks.length(); i-- > 1 && blocks[i] && has_only_temporaries(blocks[i]);)
    if (walk_tree(&statement, find_variable_of, blocks[i], NULL))
      statement = blocks[i];
  return statement;
}

static tree find_statements(tree *slot, int *descend, void *data) {
  statement_search *search = (statement_search *)data;
  tree t = *slot;
  if (is_shared_out_loop(t)) {
    search->statements.add(statement_around(t, search->blocks));
  } else if (TREE_CODE(t) == BIND_EXPR || is_gcc_directive(t)) {
    search->blocks.safe_push(TREE_CODE(t) == BIND_EXPR ? t : NULL_TREE);
    for (int i = 0; i < TREE_OPERAND_LENGTH(t); i++)
      walk_tree(&TREE_OPERAND(t, i), find_statements, data, NULL);
    search->blocks.pop();
    *descend = false;
  }
  return NULL_TREE;
}

// ---- Running one on a single thread ----

static tree first_value(tree loop) {
  return TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), 0), 1);
}

static tree last_value(tree loop) {
  return TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_COND(loop), 0), 1);
}

// `is_backward` is a condition.
static tree as_serial_loop(assignment *a, tree loop, tree is_backward) {
  tree counter = counter_of(loop), first = first_value(loop), last = last_value(loop);
  tree block = new_block(NULL_TREE), *code = &BIND_EXPR_BODY(block), body = NULL_TREE;
  tree left = declare_in(block, TREE_TYPE(counter), "left");
  tree step = declare_in(block, TREE_TYPE(counter), "step");
  a->locals.put(left, NULL_TREE);
  a->locals.put(step, NULL_TREE);
  add_assignment(code, step, choose(is_backward, integer_minus_one_node, integer_one_node));
  add_assignment(code, counter, choose(compare(LT_EXPR, step, integer_zero_node), last, first));
  add_assignment(code, left, binary(MINUS_EXPR, last, first));
  add_statement(&body,
                build1(EXIT_EXPR, void_type_node, compare(LT_EXPR, left, integer_zero_node)));
  append_to_statement_list_force(OMP_FOR_BODY(loop), &body);
  add_assignment(&body, counter, binary(PLUS_EXPR, counter, step));
  add_assignment(&body, left, add_constant(left, -1));
  append_to_statement_list_force(build1(LOOP_EXPR, void_type_node, body), code);
  return block;
}

struct substitution {
  tree counter, value;
};

static tree substitute_counters(tree *slot, int *descend, void *data) {
  const substitution *s = (const substitution *)data;
  if (is_counter(*slot)) {
    *slot = *slot == s->counter ? unshare_expr(s->value) : build_zero_cst(TREE_TYPE(*slot));
    *descend = false;
  }
  return NULL_TREE;
}

// Of the row of `element` for which the loop's counter is `value`.
static tree row_address(tree element, tree loop, tree value) {
  substitution s = {counter_of(loop), value};
  element = unshare_expr(element);
  walk_tree(&element, substitute_counters, &s, NULL);
  return fold_convert(ssizetype, build_fold_addr_expr(element));
}

// Whether going forward would overwrite elements before they are read.
static tree reads_behind(tree loop, overlap o) {
  tree first = first_value(loop), lead = ssize_int(0);
  for (tree end : {first, last_value(loop)})
    lead = binary(
        PLUS_EXPR, lead,
        binary(MINUS_EXPR, row_address(o.read, loop, end), row_address(o.written, loop, end)));
  tree ascends = compare(LT_EXPR, row_address(o.written, loop, first),
                         row_address(o.written, loop, add_constant(first, 1)));
  return compare(EQ_EXPR, ascends, compare(LT_EXPR, lead, size_zero_node));
}

static tree find_deep_store(tree *slot, int *, void *a) {
  tree object = stored_object((assignment *)a, *slot);
  bool is_deep = object && TREE_CODE(TREE_TYPE(object)) == RECORD_TYPE &&
                 derived_type_of(TYPE_MAIN_VARIANT(TREE_TYPE(object)))->has_allocatables;
  return is_deep ? object : NULL_TREE;
}

// Such a store frees and allocates, so cannot be held back. But its right side is one element.
static bool must_keep_order(assignment *a, tree loop) {
  return walk_tree(&OMP_FOR_BODY(loop), find_deep_store, a, NULL) && find_overlap(a, loop).read;
}

static tree serialise(assignment *a, tree loop) {
  overlap o = find_overlap(a, loop);
  if (!o.read)
    return as_serial_loop(a, loop, boolean_false_node);
  if (must_keep_order(a, loop))
    return as_serial_loop(a, loop, reads_behind(loop, o));
  tree serial = as_serial_loop(a, loop, boolean_false_node);
  return hold_back_stores(a, serial, serial);
}

static tree nowait_clause_of(tree loop) {
  return omp_find_clause(OMP_FOR_CLAUSES(loop), OMP_CLAUSE_NOWAIT);
}

static location_t location_of(tree loop) {
  return EXPR_LOCATION(TREE_VEC_ELT(OMP_FOR_COND(loop), 0));
}

static void run_once(assignment *a, tree *statement) {
  tree last = *a->loops.last();
  while (!a->loops.is_empty()) {
    tree *loop = a->loops.pop();
    *loop = serialise(a, *loop);
  }
  *statement =
      build2_loc(location_of(last), OMP_SINGLE, void_type_node, *statement, nowait_clause_of(last));
  TREE_SIDE_EFFECTS(*statement) = true;
}

// ---- Sharing one out ----

static void add_barrier(tree loop, tree *code) {
  append_to_statement_list(
      build_call_expr_loc(location_of(loop), builtin_decl_explicit(BUILT_IN_GOMP_BARRIER), 0),
      code);
}

// No thread stores before all have read.
static void share_out(assignment *a, bool preparation_reads) {
  tree loop = *a->loops[0], code = NULL_TREE;
  bool ends_with_barrier = !nowait_clause_of(loop);
  if (find_overlap(a, loop).read) {
    if (ends_with_barrier) // Its one clause is the schedule.
      OMP_CLAUSE_CHAIN(OMP_FOR_CLAUSES(loop)) =
          build_omp_clause(location_of(loop), OMP_CLAUSE_NOWAIT);
    tree reading = NULL_TREE;
    append_to_statement_list_force(loop, &reading);
    add_barrier(loop, &reading);
    append_to_statement_list_force(hold_back_stores(a, OMP_FOR_BODY(loop), reading), &code);
    if (ends_with_barrier)
      add_barrier(loop, &code);
  } else if (preparation_reads) {
    add_barrier(loop, &code);
    append_to_statement_list_force(loop, &code);
  } else {
    return;
  }
  *a->loops[0] = new_block(code);
}

static tree find_loop_in_loop(tree *slot, int *descend, void *is_inside) {
  if (is_shared_out_loop(*slot)) {
    *descend = false;
    return is_inside ? *slot : NULL_TREE;
  }
  if (TREE_CODE(*slot) != LOOP_EXPR || is_inside)
    return NULL_TREE;
  *descend = false;
  return walk_tree(slot, find_loop_in_loop, slot, NULL);
}

static tree repair_statement(tree *slot, int *descend, void *statements) {
  if (!((hash_set<tree> *)statements)->contains(*slot))
    return NULL_TREE;
  assignment a;
  read_assignment(&a, slot);
  preparation around = preparation_of(&a, *slot);
  bool is_one_loop = a.loops.length() == 1 && !walk_tree(slot, find_loop_in_loop, NULL, NULL);
  if (is_one_loop && around != HAS_EFFECTS && !must_keep_order(&a, *a.loops[0]))
    share_out(&a, around == READS_ELEMENTS);
  else
    run_once(&a, slot);
  *descend = false;
  return NULL_TREE;
}

void repair_workshares(tree *body) {
  if (!lang_GNU_Fortran() || !flag_openmp)
    return;
  statement_search search;
  if (TREE_CODE(*body) != BIND_EXPR)
    search.blocks.safe_push(NULL_TREE);
  walk_tree(body, find_statements, &search, NULL);
  if (!search.statements.is_empty())
    walk_tree(body, repair_statement, &search.statements, NULL);
}
