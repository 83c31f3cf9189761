// SPDX-License-Identifier: GPL-3.0-or-later
// parallel and teams.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "gcc/offloading.h"
#include "lower/lower.h"
#include "offload/offload.h"
#include "emit/closure.h"
#include "lite.h"

// The most that our runtime promises a record that it copies to the workers.
enum { COPIED_RECORD_ALIGNMENT = 8 };

static tree operand_or_zero(const region *r, omp_clause_code code) {
  tree operand = clause_operand(r, code);
  return operand ? fold_convert(unsigned_type_node, operand) : build_zero_cst(unsigned_type_node);
}

static void take_copyin_addresses(const region *r, vec<tree> *addresses) {
  FOR_EACH_CLAUSE (clause, r)
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_COPYIN)
      addresses->safe_push(evaluate(address_of(OMP_CLAUSE_DECL(clause))));
}

static void copy_in(const region *r, const vec<tree> &addresses) {
  if (addresses.is_empty())
    return;
  tree primary = begin_if(thread_number());
  unsigned i = 0;
  FOR_EACH_CLAUSE (clause, r) {
    tree decl = OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_COPYIN ? OMP_CLAUSE_DECL(clause) : NULL_TREE;
    if (decl)
      emit_assignment(clause, decl, object_at(addresses[i++], TREE_TYPE(decl)));
  }
  end_if(primary);
}

static void emit_team_body(region *r, const vec<tree> &copyin_addresses) {
  copy_in(r, copyin_addresses);
  plan_team_reductions(r, OMP_LITE_REDUCE_AT_JOIN);
  construct_copies(r);
  if (r->lowering->task_reductions)
    use_own_task_reductions(r, task_reduction_storage(r));
  if (!copyin_addresses.is_empty() || reads_originals_late(r))
    emit(runtime_call(RT_GOMP_barrier));
  sequence body;
  begin_sequence(&body);
  begin_cancellable(r);
  bind_copies(r);
  lower_body(r);
  unbind_copies(r);
  reduce_over_team(r);
  end_cancellable(r);
  destroy_copies_after(r, &body);
}

void lower_parallel(region *r) {
  auto_vec<tree> copyin_addresses;
  take_copyin_addresses(r, &copyin_addresses);
  prepare_copies(r);
  tree reductions = describe_task_reductions(r);
  tree closure = new_closure(use_lite_runtime && !reductions ? TEAM_CLOSURE : REGION_CLOSURE);
  if (reductions)
    SLOT(closure, HEAD) = build_tree_list(NULL_TREE, reductions);
  sequence body;
  begin_closure(closure, &body);
  emit_team_body(r, copyin_addresses);
  sequence launch;
  end_closure(closure, &body, &launch);

  tree threads = operand_or_zero(r, OMP_CLAUSE_NUM_THREADS);
  if (tree condition = condition_of(r, OMP_CLAUSE_IF))
    threads = choose(condition, threads, integer_one_node);
  tree binding = find_clause(r, OMP_CLAUSE_PROC_BIND);
  tree flags = size_int(binding ? OMP_CLAUSE_PROC_BIND_KIND(binding) : 0);
  tree function = SLOT(closure, FUNCTION), record = SLOT(closure, RECORD);
  if (reductions) {
    threads = evaluate(runtime_call(RT_GOMP_parallel_reductions, function, record, threads, flags));
  } else if (use_lite_runtime) {
    tree can_move = compare(LE_EXPR, SLOT(closure, ALIGNMENT), size_int(COPIED_RECORD_ALIGNMENT));
    emit(runtime_call(RT_omp_lite_parallel, function, record,
                      choose(can_move, SLOT(closure, SIZE), size_zero_node), threads, flags));
  } else {
    emit(runtime_call(RT_GOMP_parallel, function, record, threads, flags));
  }
  end_launch(&launch);
  if (reductions) {
    finish_task_reductions(r, integer_zero_node, threads, NULL_TREE);
    emit(runtime_call(RT_GOMP_taskgroup_reduction_unregister, reductions));
  }
}

// libgomp runs teams one after another, so there a lock keeps them in order too.
static void reduce_teams_on_host(region *r) {
  if (!host_calls_lite(r))
    return reduce_under_lock(r);
  emit(runtime_call(RT_omp_lite_teams_turn_begin));
  reduce_in_own_turn(r);
  emit(runtime_call(RT_omp_lite_teams_turn_end));
}

// On a device every block gets here, and runs teams for as long as the library gives it another.
static void run_teams_in_blocks(const region *r, tree closure) {
  tree most = operand_or_zero(r, OMP_CLAUSE_NUM_TEAMS), fewest = most;
  tree clause = find_clause(r, OMP_CLAUSE_NUM_TEAMS);
  if (clause && OMP_CLAUSE_NUM_TEAMS_LOWER_EXPR(clause))
    fewest = OMP_CLAUSE_NUM_TEAMS_LOWER_EXPR(clause);
  tree is_first = temporary_with(boolean_true_node, "is_first"), next = new_label();
  emit_label(next);
  tree done = begin_if(runtime_call(RT_GOMP_teams4, fewest, most,
                                    operand_or_zero(r, OMP_CLAUSE_THREAD_LIMIT), is_first));
  emit_direct_call(closure);
  emit_assign(is_first, boolean_false_node);
  emit_goto(next);
  end_if(done);
}

static const region *sole_construct(tree body) {
  while (body && (TREE_CODE(body) == BIND_EXPR || TREE_CODE(body) == STATEMENT_LIST))
    body = TREE_CODE(body) == BIND_EXPR ? BIND_EXPR_BODY(body) : expr_single(body);
  return body && is_directive(body) ? region_of(body) : NULL;
}

// Whether all that each team does is one parallel region, of as many threads as it is given.
static bool only_forks(const region *teams) {
  const region *inner = sole_construct(*body_slot(teams));
  if (inner && inner->directive == DIR_DISTRIBUTE)
    inner = inner->inner;
  return inner && inner->directive == DIR_PARALLEL && !find_clause(inner, OMP_CLAUSE_NUM_THREADS);
}

void lower_teams(region *r) {
  unsigned flags = host_calls_lite(r) && only_forks(r) ? OMP_LITE_TEAMS_ONLY_FORK : 0;
  prepare_copies(r);
  tree closure = new_closure(REGION_CLOSURE);
  sequence outlined, body, launch;
  begin_closure(closure, &outlined);
  construct_copies_before(r, &body);
  bind_copies(r);
  lower_body(r);
  unbind_copies(r);
  reduce_on_either_side(r, reduce_teams_on_host);
  destroy_copies_after(r, &body);
  end_closure(closure, &outlined, &launch);
  tree branch = NULL_TREE;
  if (is_device_code(r)) {
    branch = begin_if(on_device());
    run_teams_in_blocks(r, closure);
    branch = begin_else(branch);
  }
  emit(runtime_call(RT_GOMP_teams_reg, SLOT(closure, FUNCTION), SLOT(closure, RECORD),
                    operand_or_zero(r, OMP_CLAUSE_NUM_TEAMS),
                    operand_or_zero(r, OMP_CLAUSE_THREAD_LIMIT), size_int(flags)));
  end_if(branch);
  end_launch(&launch);
}
