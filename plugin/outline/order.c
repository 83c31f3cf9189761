// SPDX-License-Identifier: GPL-3.0-or-later
// Works out the order of order.h. Control moves down the text, except over certain spans: from a
// jump back to its label, and anywhere within a closure, which several threads may run.
#include "gcc/bridge.h"

#include "emit/closure.h"
#include "options/options.h"
#include "outline/order.h"

static const unsigned NEVER = UINT_MAX;

struct exposure {
  unsigned declared, from;
};

// The closures around a statement, by the position of the innermost of each kind.
struct surroundings {
  unsigned closure, deferred_closure;
};

static struct statement_order {
  auto_vec<gimple *> statements;
  auto_vec<index_range> spans;
  hash_map<tree, index_range> closures;
  hash_map<tree, unsigned> labels;
  auto_vec<tree> variables;
  hash_map<tree, exposure> exposures;
  surroundings around;
  bool is_unknown; // Any statement may come after any other.
} * order;

static unsigned here(void) {
  return order->statements.length() - 1;
}

static void declare(tree variables) {
  for (tree decl = variables; decl && !order->is_unknown; decl = DECL_CHAIN(decl))
    if (auto_var_p(decl) && TREE_ADDRESSABLE(decl) && !TREE_THIS_VOLATILE(decl) &&
        is_gimple_reg_type(TREE_TYPE(decl)) && !DECL_HAS_VALUE_EXPR_P(decl)) {
      bool is_in_two_scopes = order->exposures.get(decl);
      order->exposures.put(*order->variables.safe_push(decl),
                           {here(), is_in_two_scopes ? 0 : NEVER});
    }
}

// If `object` is declared before `scope`, takes it to be exposed here.
static void expose(tree object, unsigned scope) {
  tree decl = object ? get_base_address(object) : NULL_TREE;
  exposure *e = decl ? order->exposures.get(decl) : NULL;
  if (e && e->declared < scope)
    e->from = MIN(e->from, here());
}

// A closure gets by address what it changes, and what it shares after its launch has returned.
static tree note_operand(tree *operand, int *descend, void *) {
  tree t = *operand;
  *descend = !TYPE_P(t);
  if (TREE_CODE(t) == ADDR_EXPR)
    expose(TREE_OPERAND(t, 0), NEVER);
  else if (TREE_CODE(t) == LABEL_DECL && order->labels.get(t))
    order->spans.safe_push({*order->labels.get(t), here() + 1});
  else if (DECL_P(t))
    expose(t, gimple_code(order->statements.last()) == GIMPLE_ASM ? NEVER
                                                                  : order->around.deferred_closure);
  return NULL_TREE;
}

static void note_statement(gimple *stmt) {
  if (glabel *label = dyn_cast<glabel *>(stmt)) {
    tree decl = gimple_label_label(label);
    order->is_unknown |= FORCED_LABEL(decl) || DECL_NONLOCAL(decl);
    order->labels.put(decl, here());
    return;
  }
  if (is_gimple_call(stmt))
    order->is_unknown |=
        gimple_call_flags(stmt) & ECF_RETURNS_TWICE || gimple_call_builtin_p(stmt, BUILT_IN_SETJMP);
  order->is_unknown |= gimple_code(stmt) == GIMPLE_TRANSACTION;
  expose(gimple_get_lhs(stmt), order->around.closure);
  for (unsigned i = 0; i < gimple_num_ops(stmt); i++)
    walk_tree(gimple_op_ptr(stmt, i), note_operand, NULL, NULL);
}

static void number_sequence(gimple_seq statements);

static void number_closure(gimple *stmt) {
  tree closure = gimple_omp_task_data_arg(stmt);
  bool is_deferred = kind_of(closure) == TASK_CLOSURE || kind_of(closure) == TARGET_CLOSURE;
  surroundings outer = order->around;
  unsigned first = here();
  order->around = {first, is_deferred ? first : outer.deferred_closure};
  number_sequence(gimple_omp_body(stmt));
  order->around = outer;
  order->closures.put(closure, {first, here() + 1});
  order->spans.safe_push({first, is_deferred ? NEVER : here() + 1});
}

// A jump out of it goes by way of the clean-up, which is further down.
static void number_try(gimple *stmt) {
  unsigned first = here(), earlier_spans = order->spans.length();
  number_sequence(gimple_try_eval(stmt));
  number_sequence(gimple_try_cleanup(stmt));
  for (unsigned i = earlier_spans; i < order->spans.length(); i++)
    if (order->spans[i].first < first)
      order->spans[i].end = here() + 1;
}

static tree number_statement(gimple_stmt_iterator *position, bool *handled, walk_stmt_info *) {
  gimple *stmt = gsi_stmt(*position);
  if (is_gimple_debug(stmt))
    return NULL_TREE;
  order->statements.safe_push(stmt);
  *handled = gimple_code(stmt) == GIMPLE_OMP_TASK || gimple_code(stmt) == GIMPLE_TRY;
  switch (gimple_code(stmt)) {
  case GIMPLE_OMP_TASK: number_closure(stmt); break;
  case GIMPLE_TRY: number_try(stmt); break;
  case GIMPLE_BIND: declare(gimple_bind_vars(as_a<gbind *>(stmt))); break;
  default: note_statement(stmt);
  }
  return NULL_TREE;
}

static void number_sequence(gimple_seq statements) {
  walk_stmt_info info = {};
  walk_gimple_seq(statements, number_statement, NULL, &info);
}

static int latest_first(const void *a, const void *b) {
  unsigned first = ((const index_range *)a)->first, second = ((const index_range *)b)->first;
  return (first < second) - (first > second);
}

// Without going back past `scope`, which would end the life of that scope's variables.
static unsigned earliest_within(unsigned position, unsigned scope) {
  for (const index_range &span : order->spans)
    if (span.first > scope && span.first < position && position < span.end)
      position = span.first;
  return order->is_unknown ? 0 : position;
}

void number_statements(gimple_seq body) {
  order = new statement_order();
  order->is_unknown =
      !optimize || optimize_size || optimize_debug || has_option(OPTION_NO_LATE_ADDRESSES);
  order->statements.safe_push(gimple_build_nop()); // Where the parameters are declared.
  declare(DECL_ARGUMENTS(current_function_decl));
  number_sequence(body);
  order->spans.qsort(latest_first);
  for (tree decl : order->variables) {
    exposure *e = order->exposures.get(decl);
    e->from = earliest_within(e->from, e->declared);
  }
}

void forget_statements(void) {
  delete order;
  order = NULL;
}

const vec<gimple *> &numbered_statements(void) {
  return order->statements;
}

index_range range_of_closure(tree closure) {
  return *order->closures.get(closure);
}

unsigned earliest_after(unsigned position) {
  return earliest_within(position, 0);
}

const vec<tree> &late_exposed_variables(void) {
  return order->variables;
}

unsigned exposed_from(tree decl) {
  const exposure *e = order->exposures.get(decl);
  return e ? e->from : 0;
}
