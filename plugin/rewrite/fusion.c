// SPDX-License-Identifier: GPL-3.0-or-later
// Fuses adjacent loops over the same rows, so that the second finds each row still in the cache.
// They are two `parallel for` constructs, or two `for` constructs of one region. It is safe if no
// iteration of one touches what a different iteration of the other writes.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/remarks.h"
#include "ir/walk.h"
#include "options/options.h"
#include "rewrite/footprint.h"
#include "rewrite/rewrite.h"

enum { MOST_FUSED = 4, MOST_ACCESSES = 400, MOST_IN_COMMON = 64 };

// A loop construct, and its bounds in terms of the user's variables.
struct fusible {
  region *loop, *whole; // The second is its `parallel`, if they are combined.
  tree lower, upper;
  unsigned parts;
};

// How far a run of statements has got.
struct neighbours {
  fusible last;
  bool is_settled;                   // No thread or task can still be at work on what came before.
  hash_map<tree, tree> *temporaries; // Those set since the last construct.
};

// ---- Loops that may fuse ----

static bool is_plain(const region *r) {
  FOR_EACH_CLAUSE (c, r)
    if (c->kind != CLAUSE_SHARED && c->kind != CLAUSE_PRIVATE && c->kind != CLAUSE_DEFAULT &&
        c->kind != CLAUSE_NOWAIT &&
        !(c->kind == CLAUSE_SCHEDULE && c->schedule == STATIC_SCHEDULE && !c->value))
      return false;
  for (const variable *v : r->variables)
    if (v->sharing & PRIVATISED &&
        (v->sharing != PRIVATE || !is_gimple_reg_type(strip_array_types(TREE_TYPE(v->decl)))))
      return false;
  return true;
}

static tree expand_temporary(tree *slot, int *descend, void *temporaries) {
  if (tree *value = ((hash_map<tree, tree> *)temporaries)->get(*slot)) {
    *slot = *value;
    *descend = false;
  }
  return NULL_TREE;
}

static tree expanded(tree expr, const neighbours *so_far) {
  expr = unshare_expr(expr);
  walk_tree(&expr, expand_temporary, so_far->temporaries, NULL);
  return expr;
}

static fusible candidate_for(region *whole, const neighbours *so_far) {
  region *loop =
      whole->directive == DIR_PARALLEL && whole->first == whole->last && whole->is_combined
          ? whole->first
          : whole;
  if (!loop || loop->directive != DIR_FOR || loop->is_combined || !loop->outer ||
      loop->outer->directive != DIR_PARALLEL || loop->outer->is_cancellable ||
      may_run_on_device(loop) || composite_outer(loop) || !is_plain(loop) || !is_plain(whole))
    return {};
  const loop_nest *nest = loop->loops;
  tree setup = nest->pre_body ? expr_single(nest->pre_body) : NULL_TREE;
  const loop_header &header = nest->headers[0];
  if (nest->variables.length() > 1 || nest->variables[0].written != header.variable ||
      TREE_ADDRESSABLE(header.variable) ||
      (nest->pre_body && TREE_SIDE_EFFECTS(nest->pre_body) &&
       !(setup && TREE_CODE(setup) == DECL_EXPR && DECL_EXPR_DECL(setup) == header.variable)))
    return {};
  return {loop, whole, expanded(header.lower.offset, so_far), expanded(header.upper.offset, so_far),
          1};
}

static bool have_same_iterations(const fusible *a, const fusible *b) {
  const loop_header &first = a->loop->loops->headers[0], &second = b->loop->loops->headers[0];
  return a->whole->directive == b->whole->directive &&
         TREE_TYPE(first.variable) == TREE_TYPE(second.variable) && first.test == second.test &&
         first.subtracts == second.subtracts && TREE_CODE(first.step) == INTEGER_CST &&
         operand_equal_p(first.step, second.step, 0) && operand_equal_p(a->lower, b->lower, 0) &&
         operand_equal_p(a->upper, b->upper, 0);
}

// ---- Safety ----

static bool may_overlap(const shared_access &a, const shared_access &b) {
  return a.array == b.array && a.is_behind == b.is_behind;
}

static bool have_array_in_common(const footprint *a, const footprint *b) {
  for (const shared_access &x : a->accesses)
    for (const shared_access &y : b->accesses)
      if (may_overlap(x, y) && x.is_subscripted && y.is_subscripted &&
          (x.is_behind || TREE_CODE(TREE_TYPE(x.array)) == ARRAY_TYPE))
        return true;
  return false;
}

static bool keeps_to_rows(const footprint *writer, const footprint *other) {
  for (const shared_access &x : writer->accesses)
    for (const shared_access &y : other->accesses)
      if (x.is_write && may_overlap(x, y) && !(x.row && y.row && operand_equal_p(x.row, y.row, 0)))
        return false;
  return true;
}

// Lists the private variables that both loops use.
static bool agree_on_variables(footprint *a, footprint *b, vec<tree> *in_common) {
  for (tree decl : a->mentioned) {
    if (a->declared.contains(decl) || decl == a->loop->loops->headers[0].variable) {
      if (b->mentioned.contains(decl) && decl != b->loop->loops->headers[0].variable &&
          !a->declared.contains(decl))
        return false;
      continue;
    }
    bool is_private = is_private_in(a->loop, decl);
    if (!is_private && is_private_in(b->loop, decl))
      return false;
    const variable *listed = find_variable(b->loop->outer, decl);
    if (is_private && listed && listed->sharing == SHARED && !is_private_in(b->loop, decl))
      return false;
    if (is_private && in_common && b->mentioned.contains(decl))
      in_common->safe_push(decl);
  }
  return true;
}

static bool carry_no_values(const fusible *a, const fusible *b, const vec<tree> &in_common) {
  for (tree decl : in_common)
    if (!is_gimple_reg_type(TREE_TYPE(decl)) || TREE_ADDRESSABLE(decl))
      return false;
  return in_common.length() <= MOST_IN_COMMON && are_set_before_use(a->loop->outer, in_common) &&
         (a->loop->outer == b->loop->outer || are_set_before_use(b->loop->outer, in_common));
}

static const char *obstacle_to_fusion(const fusible *a, const fusible *b, footprint *first,
                                      footprint *second, const neighbours *so_far) {
  for (auto set_between : *so_far->temporaries)
    if (second->mentioned.contains(set_between.first))
      return "it needs a value that is computed between them";
  for (tree bound : {b->lower, b->upper})
    add_to_footprint(second, bound);
  if (first->is_unknown || second->is_unknown)
    return "one has a call, a construct, or a pointer that is not 'restrict'";
  if (!keeps_to_rows(first, second) || !keeps_to_rows(second, first))
    return "one may use what the other writes in another row";
  auto_vec<tree> in_common;
  if (!agree_on_variables(first, second, &in_common) || !agree_on_variables(second, first, NULL) ||
      !carry_no_values(a, b, in_common))
    return "a private variable may carry a value between iterations";
  return NULL;
}

// ---- Fusing ----

static void adopt_variables(region *into, const region *from, tree index) {
  for (const variable *v : from->variables) {
    variable *known = find_variable(into, v->decl);
    if (v->decl == index && !known)
      continue;
    if (!known)
      *add_variable(into, v->decl, 0, v->reason) = *v;
    else if (v->sharing == PRIVATE && known->sharing != PRIVATE)
      *known = *v;
    else
      known->written |= v->written;
  }
}

static void fuse(const fusible *a, const fusible *b) {
  tree index = b->loop->loops->headers[0].variable, body = NULL_TREE;
  replace_variable(body_slot(b->loop), index, a->loop->loops->headers[0].variable);
  append_to_statement_list_force(*body_slot(a->loop), &body);
  append_to_statement_list_force(*body_slot(b->loop), &body);
  *body_slot(a->loop) = body;
  adopt_variables(a->loop, b->loop, index);
  if (a->whole != a->loop)
    adopt_variables(a->whole, b->whole, index);
  else if (!find_clause(b->loop, CLAUSE_NOWAIT))
    remove_clauses(a->loop, CLAUSE_NOWAIT);
  a->whole->effects |= b->whole->effects;
  remove_region(b->whole);
}

static bool try_fusing(const fusible *a, const fusible *b, const neighbours *so_far) {
  if (!a->loop || !b->loop || a->parts == MOST_FUSED || !have_same_iterations(a, b))
    return false;
  footprint first, second;
  tree index = a->loop->loops->headers[0].variable;
  find_footprint(&first, a->loop, index);
  find_footprint(&second, b->loop, index);
  if (first.accesses.length() + second.accesses.length() > MOST_ACCESSES)
    return false;
  // Fused, two innermost loops might no longer be vectorised.
  bool would_gain =
      first.has_inner_loop && second.has_inner_loop &&
      (first.is_unknown || second.is_unknown || have_array_in_common(&first, &second));
  if (!would_gain && !has_option(OPTION_FORCE))
    return false;
  if (const char *obstacle = obstacle_to_fusion(a, b, &first, &second, so_far)) {
    remark_missed(b->loop->id, "not fused with the loop before, because %s", obstacle);
    return false;
  }
  remark_optimised(b->loop->id, "fused with the loop before, row by row");
  fuse(a, b);
  return true;
}

// ---- Finding neighbours ----

static void follow(tree stmt, neighbours *so_far);

static void follow_body(tree body, bool is_settled) {
  hash_map<tree, tree> temporaries;
  neighbours inside = {{}, is_settled, &temporaries};
  follow(body, &inside);
}

// The barrier between two `for` constructs may also be for work that came before both.
static void meet_construct(region *r, neighbours *so_far) {
  fusible next = candidate_for(r, so_far);
  if (try_fusing(&so_far->last, &next, so_far)) {
    so_far->last.parts++;
    r = so_far->last.whole;
  } else {
    so_far->last = r->directive == DIR_PARALLEL || so_far->is_settled ? next : fusible{};
    follow_body(ANCHORED_BODY(r->anchor), r->directive == DIR_PARALLEL);
  }
  so_far->is_settled =
      r->directive == DIR_BARRIER || (has_trait(r, WORKSHARES) && !find_clause(r, CLAUSE_NOWAIT));
  so_far->temporaries->empty();
}

// gfortran evaluates the bounds of a loop into these.
static bool sets_temporary(tree stmt) {
  tree variable = TREE_CODE(stmt) == MODIFY_EXPR ? TREE_OPERAND(stmt, 0) : NULL_TREE;
  return variable && VAR_P(variable) && DECL_ARTIFICIAL(variable) && !DECL_NAME(variable) &&
         !is_global_var(variable) && INTEGRAL_TYPE_P(TREE_TYPE(variable)) &&
         !TREE_SIDE_EFFECTS(TREE_OPERAND(stmt, 1));
}

static void follow(tree stmt, neighbours *so_far) {
  if (!stmt || TREE_CODE(stmt) == DEBUG_BEGIN_STMT || IS_EMPTY_STMT(stmt))
    return;
  if (region *r = region_of(stmt)) {
    meet_construct(r, so_far);
  } else if (TREE_CODE(stmt) == STATEMENT_LIST) {
    for (tree_stmt_iterator i = tsi_start(stmt); !tsi_end_p(i); tsi_next(&i))
      follow(tsi_stmt(i), so_far);
  } else if (tree *wrapped = wrapped_statement(stmt)) {
    follow(*wrapped, so_far);
  } else if (sets_temporary(stmt)) {
    so_far->temporaries->put(TREE_OPERAND(stmt, 0), expanded(TREE_OPERAND(stmt, 1), so_far));
  } else {
    so_far->last = {};
    so_far->is_settled = false;
    so_far->temporaries->empty();
    tree_code code = TREE_CODE(stmt);
    if (code == COND_EXPR || code == LOOP_EXPR || code == SWITCH_EXPR || code == TRY_FINALLY_EXPR ||
        code == TRY_CATCH_EXPR)
      for (int i = 0; i < TREE_OPERAND_LENGTH(stmt); i++)
        follow_body(TREE_OPERAND(stmt, i), false);
  }
}

void fuse_loops(void) {
  if (optimize < (has_option(OPTION_FORCE) ? 1 : 2) || optimize_size || optimize_debug ||
      flag_sanitize || flag_test_coverage || has_option(OPTION_NO_FUSION) ||
      function_tree.regions.length() < 3)
    return;
  follow_body(*function_tree.body, false);
  link_regions();
}
