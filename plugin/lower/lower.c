// SPDX-License-Identifier: GPL-3.0-or-later
// Takes over from the gimplifier at each construct, and holds what all the lowerings share.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "emit/emit.h"
#include "lower/assume.h"
#include "lower/lower.h"
#include "offload/offload.h"
#include "options/options.h"

static void (*const lowerings[])(region *) = {
#define DIRECTIVE(name, spelling, code, traits, barred, lower) lower,
#include "ir/directives.def"
#undef DIRECTIVE
};

static region *innermost;

region *current_region(void) {
  return innermost;
}

static gimple_seq gimplify_body_of(region *r) {
  sequence body;
  begin_sequence(&body);
  emit_in_place(body_slot(r));
  return note_assignments(r, end_sequence(&body));
}

void lower_body(region *r) {
  show_aliases_of_copies(r);
  emit_without_exceptions(gimplify_body_of(r));
}

void lower_body_before(region *r, gimple_seq cleanup) {
  emit_with_cleanup(gimplify_body_of(r), cleanup);
}

tree condition_of(const region *r, omp_clause_code code) {
  tree value = clause_operand(r, code);
  return value ? is_nonzero(value) : NULL_TREE;
}

bool host_calls_lite(const region *r) {
  return has_option(OPTION_LITE) && (!is_device_code(r) || drops_host_branches());
}

static void evaluate_clauses(region *r) {
  FOR_EACH_CLAUSE (clause, r)
    for (int i = 0; i < omp_clause_num_ops[OMP_CLAUSE_CODE(clause)]; i++)
      if (is_evaluated_operand(clause, i) && !is_own_allocator(r, OMP_CLAUSE_OPERAND(clause, i)))
        OMP_CLAUSE_OPERAND(clause, i) = evaluate(OMP_CLAUSE_OPERAND(clause, i));
}

static void lower_construct(tree stmt) {
  region *r = region_of(stmt);
  if (!r) {
    sorry("omp-lite cannot lower an OpenMP construct in this position");
    return;
  }
  lowering state = {};
  sequence scope;
  begin_scope(&scope);
  evaluate_clauses(r);
  r->lowering = &state;
  region *outer = innermost;
  innermost = r;
  lowerings[r->directive](r);
  innermost = outer;
  r->lowering = NULL;
  emit_statement(end_scope(&scope));
}

static gimplify_status lower_call(tree *call) {
  if (seen_error())
    return GS_UNHANDLED;
  enum directive directive = directive_of_call(*call);
  if (is_assumption_to_lower(*call)) {
    lower_assumption(*call);
  } else if (directive == DIR_TASKWAIT) {
    emit_taskwait();
  } else if (innermost && directive == DIR_BARRIER) {
    emit_barrier(innermost);
  } else if (innermost && (directive == DIR_CANCEL || directive == DIR_CANCELLATION_POINT)) {
    lower_cancel(*call, directive == DIR_CANCEL);
  } else if (innermost && is_flush(*call)) {
    lower_flush(*call);
  } else if (tree result = known_result(*call)) {
    *call = result;
    return GS_OK;
  } else {
    choose_variant(*call);
    return GS_UNHANDLED;
  }
  *call = NULL_TREE;
  return GS_ALL_DONE;
}

static gimplify_status dispatch(tree *expr) {
  switch (TREE_CODE(*expr)) {
  case CALL_EXPR: return lower_call(expr);
  case BIND_EXPR: lower_allocate_directives(*expr); return GS_UNHANDLED;
  case RESULT_DECL: // The gimplifier heeds the value expression of any other variable.
    if (!innermost || !DECL_HAS_VALUE_EXPR_P(*expr))
      return GS_UNHANDLED;
    *expr = unshare_expr(DECL_VALUE_EXPR(*expr));
    return GS_OK;
  case OMP_ATOMIC:
  case OMP_ATOMIC_READ:
  case OMP_ATOMIC_CAPTURE_OLD:
  case OMP_ATOMIC_CAPTURE_NEW:
    if (seen_error())
      return GS_ERROR;
    *expr = lower_atomic(*expr);
    return GS_ALL_DONE;
  default:
    if (directive_of(*expr) == DIR_NONE)
      return GS_UNHANDLED;
    // Analysis has said all there is to say, and no code will be written.
    if (!seen_error())
      lower_construct(*expr);
    *expr = NULL_TREE;
    return GS_ALL_DONE;
  }
}

gimplify_status lower_expression(tree *expr, gimple_seq *before) {
  gimple_seq *outer = emit_into(before);
  gimplify_status status = dispatch(expr);
  emit_into(outer);
  return status;
}
