// SPDX-License-Identifier: GPL-3.0-or-later
// Chooses how a target region runs as a native kernel: see `enum gpu_mode`. It is SPMD if it goes
// straight to one parallel region or simd loop, by a way that every thread can take for itself.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "plan/plan.h"
#include "plan/planner.h"
#include "gpu_image.h"

// ---- What the host can know ----

bool host_can_evaluate(const region *target, tree expr) {
  if (!INTEGRAL_TYPE_P(TREE_TYPE(expr)) || TREE_SIDE_EFFECTS(expr))
    return false;
  if (TREE_CODE(expr) == INTEGER_CST)
    return true;
  bool is_indirect = INDIRECT_REF_P(expr);
  tree decl = is_indirect ? TREE_OPERAND(expr, 0) : expr;
  if (DECL_P(decl)) {
    const variable *v = find_variable(target, decl);
    bool is_captured = v && !v->sharing && DECL_ARTIFICIAL(decl) && is_gimple_reg(decl);
    return v && (v->sharing == FIRSTPRIVATE || is_captured) && is_indirect == by_reference(decl) &&
           !presence_test(decl);
  }
  if (!UNARY_CLASS_P(expr) && !BINARY_CLASS_P(expr) && !COMPARISON_CLASS_P(expr) &&
      !truth_value_p(TREE_CODE(expr)))
    return false;
  for (int i = 0; i < TREE_OPERAND_LENGTH(expr); i++)
    if (!host_can_evaluate(target, TREE_OPERAND(expr, i)))
      return false;
  return true;
}

// The front ends work out bounds and clauses in temporaries, just before the construct.
typedef hash_map<tree, tree> temporaries;

static tree substitute(tree *slot, int *descend, void *values) {
  tree *value = ((temporaries *)values)->get(*slot);
  *descend = !value && TREE_CODE(*slot) != SAVE_EXPR;
  if (value)
    *slot = unshare_expr(*value);
  return NULL_TREE;
}

static tree without_temporaries(tree expr, temporaries *values) {
  expr = unshare_expr(expr);
  walk_tree(&expr, substitute, values, NULL);
  return expr;
}

// ---- The way to the loop ----

struct kernel_way {
  auto_vec<region *> leaves; // From the device's version on, each directly in the one before.
  temporaries values;
  bool has_users_code; // Before the last leaf, and not only what the front end has put there.
};

static tree forget_assigned(tree *slot, int *descend, void *values) {
  *descend = !region_of(*slot);
  if (TREE_CODE(*slot) == MODIFY_EXPR)
    ((temporaries *)values)->remove(TREE_OPERAND(*slot, 0));
  return NULL_TREE;
}

// Notes what the temporaries of straight code are set to.
static void note_temporaries(kernel_way *way, tree code) {
  if (!code)
    return;
  if (TREE_CODE(code) == STATEMENT_LIST) {
    for (tree_stmt_iterator i = tsi_start(code); !tsi_end_p(i); tsi_next(&i))
      note_temporaries(way, tsi_stmt(i));
  } else if (tree *inner = wrapped_statement(code)) {
    note_temporaries(way, *inner);
  } else if (TREE_CODE(code) == MODIFY_EXPR || TREE_CODE(code) == INIT_EXPR) {
    tree decl = TREE_OPERAND(code, 0);
    if (VAR_P(decl) && DECL_ARTIFICIAL(decl))
      way->values.put(decl, without_temporaries(TREE_OPERAND(code, 1), &way->values));
  } else {
    walk_tree(&code, forget_assigned, &way->values, NULL);
  }
}

static bool leads_to(const region *r, const region *next) {
  switch (r->directive) {
  case DIR_VERSION: return next->directive == DIR_TEAMS || next->directive == DIR_PARALLEL;
  case DIR_TEAMS: return next->directive == DIR_DISTRIBUTE || next->directive == DIR_PARALLEL;
  default: return r->is_combined && (next->directive == DIR_PARALLEL || has_trait(next, LOOPS));
  }
}

// The one construct of `r`'s body, if that ends with it and every thread may run what comes before.
static region *next_leaf(kernel_way *way, const region *r) {
  if (r->children.length() != 1 || r->last != r->children[0] || !leads_to(r, r->last) ||
      !may_be_repeated(r, &way->has_users_code))
    return NULL;
  note_temporaries(way, *body_slot(r));
  return r->last;
}

static void find_way(kernel_way *way, region *version) {
  for (region *r = version; r; r = next_leaf(way, r))
    way->leaves.safe_push(r);
}

static region *leaf_of(const kernel_way *way, enum directive directive) {
  for (region *leaf : way->leaves)
    if (leaf->directive == directive)
      return leaf;
  return NULL;
}

// ---- The launch ----

static tree find_division(tree *slot, int *, void *) {
  tree t = *slot;
  bool divides = TREE_CODE(t) == TRUNC_DIV_EXPR || TREE_CODE(t) == TRUNC_MOD_EXPR;
  return divides && !tree_fits_uhwi_p(TREE_OPERAND(t, 1)) ? t : NULL_TREE;
}

// Null if the host cannot. It does so even if the region then does not, so nothing may trap.
static tree for_host(kernel_way *way, tree expr) {
  expr = without_temporaries(expr, &way->values);
  return host_can_evaluate(way->leaves[0]->outer, expr) &&
                 !walk_tree(&expr, find_division, NULL, NULL)
             ? expr
             : NULL_TREE;
}

// It only sizes the grid, so need not be exact.
static tree estimate_trips(kernel_way *way, const loop_nest *nest) {
  tree type = long_long_integer_type_node, trips = count_constant(1);
  note_temporaries(way, nest->pre_body);
  for (const loop_header &header : nest->headers) {
    tree lower = for_host(way, header.lower.offset), upper = for_host(way, header.upper.offset);
    if (!lower || !upper || header.lower.factor || header.upper.factor ||
        !tree_fits_shwi_p(header.step) || integer_zerop(header.step))
      return NULL_TREE;
    tree distance = fold_convert(type, binary(MINUS_EXPR, fold_convert(COUNT_TYPE, upper), lower));
    tree count = binary(TRUNC_DIV_EXPR, fold_build1(ABSU_EXPR, COUNT_TYPE, distance),
                        count_constant(absu_hwi(tree_to_shwi(header.step))));
    trips = binary(MULT_EXPR, trips,
                   add_constant(count, header.test == LE_EXPR || header.test == GE_EXPR));
  }
  return trips;
}

static const char *plan_threads(kernel_way *way, const region *team, kernel_plan *kernel) {
  tree asked = clause_value(team, CLAUSE_NUM_THREADS), condition = clause_value(team, CLAUSE_IF);
  tree threads = for_host(way, asked ?: integer_zero_node);
  tree is_parallel = for_host(way, condition ?: integer_one_node);
  if (!threads || !is_parallel)
    return "the host cannot evaluate its 'num_threads' or 'if' clause";
  kernel->threads =
      choose(is_nonzero(is_parallel), fold_convert(unsigned_type_node, threads), integer_one_node);
  return NULL;
}

// ---- The mode ----

static tree find_call(tree *slot, int *, void *) {
  tree callee = TREE_CODE(*slot) == CALL_EXPR ? get_callee_fndecl(*slot) : NULL_TREE;
  bool is_library =
      callee && fndecl_built_in_p(callee) && !strstr(IDENTIFIER_POINTER(DECL_NAME(callee)), "omp_");
  return TREE_CODE(*slot) == CALL_EXPR && CALL_EXPR_FN(*slot) && !is_library ? *slot : NULL_TREE;
}

// With no `parallel`, threads can pass for the lanes of a simd loop that cannot ask about its team.
static bool threads_pass_for_lanes(const region *distribute) {
  region *simd = combined_inner(distribute);
  return simd && simd->directive == DIR_SIMD && simd->children.is_empty() &&
         !find_clause(simd, CLAUSE_SAFELEN) && !find_clause(simd, CLAUSE_IF) &&
         suits_grid(distribute, simd) && !walk_tree(body_slot(simd), find_call, NULL, NULL);
}

static const char *obstacle_to_spmd(kernel_way *way, kernel_plan *kernel) {
  const region *teams = leaf_of(way, DIR_TEAMS), *team = leaf_of(way, DIR_PARALLEL),
               *distribute = leaf_of(way, DIR_DISTRIBUTE);
  if (!team && (way->has_users_code || !distribute || !threads_pass_for_lanes(distribute)))
    return "it has code that is outside any parallel region";
  for (clause_kind kind : {CLAUSE_NUM_TEAMS, CLAUSE_THREAD_LIMIT})
    if (teams && clause_value(teams, kind) &&
        !host_can_evaluate(teams->outer->outer, clause_value(teams, kind)))
      return "the host cannot evaluate its 'num_teams' or 'thread_limit' clause";
  kernel->threads = build_zero_cst(unsigned_type_node);
  return obstacle_to_replicas(way->leaves) ?: team ? plan_threads(way, team, kernel) : NULL;
}

static bool has_task_reductions(const region *r) {
  FOR_EACH_COPY (v, r)
    if (opens_task_reduction(v))
      return true;
  return false;
}

// A team has its usual size, unless one of its regions is known to want more.
static void find_initial_forks(kernel_way *way, const region *r, kernel_plan *kernel) {
  for (region *child : r->children) {
    if (child->directive == DIR_TEAMS || child->directive == DIR_DISTRIBUTE)
      find_initial_forks(way, child, kernel);
    if (child->directive != DIR_PARALLEL || has_task_reductions(child))
      continue;
    child->plan->fork = FORK_FROM_INITIAL_THREAD;
    tree asked = clause_value(child, CLAUSE_NUM_THREADS);
    if (asked && (asked = for_host(way, asked)))
      kernel->threads = binary(
          MAX_EXPR, kernel->threads ?: build_int_cst(unsigned_type_node, GPU_USUAL_WORKERS), asked);
  }
}

void plan_kernel(region *target) {
  kernel_plan *kernel = target->plan->kernel = NEW(kernel_plan);
  if (is_bare(target)) {
    kernel->is_spmd = true;
    kernel->reason = "it has 'ompx_bare'";
    return;
  }
  if (version_of(target) == target) {
    kernel->reason = "its code is also the host's";
    return share_league_wide(target, NULL);
  }
  kernel_way way;
  way.has_users_code = false;
  find_way(&way, target->children[0]);
  region *team = leaf_of(&way, DIR_PARALLEL), *distribute = leaf_of(&way, DIR_DISTRIBUTE);
  const char *obstacle = team && has_task_reductions(team) ? "it has a task reduction"
                                                           : obstacle_to_spmd(&way, kernel);
  kernel->is_spmd = !obstacle;
  kernel->reason = obstacle ?: "it goes straight to its parallel work";
  share_league_wide(target, obstacle ? NULL : way.leaves.last());
  if (distribute && (!obstacle || !distribute->is_combined))
    kernel->trips = estimate_trips(&way, distribute->loops);
  if (obstacle) {
    kernel->threads = NULL_TREE;
    return find_initial_forks(&way, way.leaves[0], kernel);
  }
  for (region *leaf : way.leaves)
    leaf->plan->is_replicated = true;
  if (!team)
    return;
  team->plan->fork = leaf_of(&way, DIR_TEAMS) ? FORK_IN_REPLICA : FORK_OF_WHOLE_KERNEL;
  team->plan->starts_with_barrier = way.has_users_code;
}
