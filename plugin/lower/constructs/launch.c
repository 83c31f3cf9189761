// SPDX-License-Identifier: GPL-3.0-or-later
// How many teams and threads a device is to start for a target region. It must know before the
// region runs, so the clauses of a `teams` inside are also evaluated on the host, if they can be.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"

enum { UNKNOWN_TO_HOST = -1 };

// Whether it has the same value just before the region as at its start.
static bool host_can_evaluate(const region *target, tree expr) {
  if (!INTEGRAL_TYPE_P(TREE_TYPE(expr)) || TREE_SIDE_EFFECTS(expr))
    return false;
  if (TREE_CODE(expr) == INTEGER_CST)
    return true;
  if (DECL_P(expr)) {
    const variable *v = find_variable(target, expr);
    return v && v->sharing == FIRSTPRIVATE;
  }
  if (!UNARY_CLASS_P(expr) && !BINARY_CLASS_P(expr))
    return false;
  for (int i = 0; i < TREE_OPERAND_LENGTH(expr); i++)
    if (!host_can_evaluate(target, TREE_OPERAND(expr, i)))
      return false;
  return true;
}

static tree from_teams(const region *target, enum clause_kind kind) {
  tree operand = clause_value(teams_in(target), kind);
  if (!operand)
    return ssize_int(0); // The device's settings decide.
  return target->plan->sizes_launch && host_can_evaluate(target, operand)
             ? fold_convert(ssizetype, operand)
             : ssize_int(UNKNOWN_TO_HOST);
}

static tree thread_limit(const region *r) {
  tree own = clause_value(r, CLAUSE_THREAD_LIMIT);
  return own           ? fold_convert(ssizetype, own)
         : teams_in(r) ? from_teams(r, CLAUSE_THREAD_LIMIT)
                       : ssize_int(0);
}

tree launch_hints(const region *r) {
  tree words[] = {size_int(GOMP_TARGET_ARG_SUBSEQUENT_PARAM | GOMP_TARGET_ARG_NUM_TEAMS),
                  teams_in(r) ? from_teams(r, CLAUSE_NUM_TEAMS) : ssize_int(1),
                  size_int(GOMP_TARGET_ARG_SUBSEQUENT_PARAM | GOMP_TARGET_ARG_THREAD_LIMIT),
                  thread_limit(r), size_zero_node};
  tree hints = array_temporary(ptr_type_node, ARRAY_SIZE(words), "hints");
  for (unsigned i = 0; i < ARRAY_SIZE(words); i++)
    emit_assign(element(hints, i), words[i]);
  return address_of(hints);
}

void keep_device_query(tree call) {
  static const struct {
    const char *name;
    runtime_function function;
  } queries[] = {{"omp_is_initial_device", RT_omp_is_initial_device},
                 {"omp_get_initial_device", RT_omp_get_initial_device},
                 {"omp_get_num_devices", RT_omp_get_num_devices}};
  tree callee = get_callee_fndecl(call);
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL) || !asks_runtime_about_devices())
    return;
  for (const auto &query : queries)
    if (id_equal(DECL_ASSEMBLER_NAME(callee), query.name))
      CALL_EXPR_FN(call) = CALL_EXPR_FN(runtime_call(query.function));
}
