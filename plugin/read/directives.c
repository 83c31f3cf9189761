// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a region of one of GCC's statements, expressions or calls for a directive.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/marked-maps.h"
#include "read/markers.h"
#include "read/reader.h"

enum directive directive_of_code(tree_code code) {
#define SAME(name)                                                                                 \
  { OMP_##name, DIR_##name }
#define SAME_IN_OPENACC(name)                                                                      \
  { OACC_##name, DIR_ACC_##name }
  static const struct {
    tree_code code;
    enum directive directive;
  } rows[] = {SAME(PARALLEL),
              SAME(TEAMS),
              SAME(FOR),
              SAME(DISTRIBUTE),
              SAME(SIMD),
              SAME(LOOP),
              SAME(SCAN),
              SAME(TILE),
              SAME(UNROLL),
              SAME(SECTIONS),
              SAME(SECTION),
              SAME(SINGLE),
              SAME(SCOPE),
              SAME(MASTER),
              SAME(MASKED),
              SAME(CRITICAL),
              SAME(ORDERED),
              SAME(TASK),
              SAME(TASKLOOP),
              SAME(TASKGROUP),
              SAME(TARGET),
              SAME(TARGET_DATA),
              SAME(TARGET_UPDATE),
              SAME(TARGET_ENTER_DATA),
              SAME(TARGET_EXIT_DATA),
              SAME(DISPATCH),
              SAME(INTEROP),
              SAME(ATOMIC),
              SAME_IN_OPENACC(PARALLEL),
              SAME_IN_OPENACC(KERNELS),
              SAME_IN_OPENACC(SERIAL),
              SAME_IN_OPENACC(DATA),
              SAME_IN_OPENACC(HOST_DATA),
              SAME_IN_OPENACC(DECLARE),
              SAME_IN_OPENACC(UPDATE),
              SAME_IN_OPENACC(ENTER_DATA),
              SAME_IN_OPENACC(EXIT_DATA),
              SAME_IN_OPENACC(LOOP)};
#undef SAME
#undef SAME_IN_OPENACC
  for (const auto &row : rows)
    if (row.code == code)
      return row.directive;
  return IN_RANGE(code, OMP_ATOMIC, OMP_ATOMIC_CAPTURE_NEW) ? DIR_ATOMIC : DIR_NONE;
}

static enum directive directive_of_call(tree call) {
  tree callee = get_callee_fndecl(call);
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL))
    return DIR_NONE;
  switch (DECL_FUNCTION_CODE(callee)) {
  case BUILT_IN_GOMP_BARRIER: return DIR_BARRIER;
  case BUILT_IN_GOMP_CANCEL: return DIR_CANCEL;
  case BUILT_IN_GOMP_CANCELLATION_POINT: return DIR_CANCELLATION_POINT;
  case BUILT_IN_GOMP_TASKWAIT: return DIR_TASKWAIT;
  case BUILT_IN_GOMP_TASKYIELD: return DIR_TASKYIELD;
  default: return directive_of_marker(call);
  }
}

// Of a statement. Its body, if it may have one, is operand 0.
static bool may_have_body(tree stmt) {
  return TREE_OPERAND_LENGTH(stmt) > 1 || TREE_CODE(stmt) == OMP_SECTION ||
         TREE_CODE(stmt) == OMP_MASTER;
}

static tree nodes_of(tree stmt) {
  int operand = may_have_body(stmt);
  return operand < TREE_OPERAND_LENGTH(stmt) ? TREE_OPERAND(stmt, operand) : NULL_TREE;
}

enum directive directive_of(tree stmt) {
  if (TREE_CODE(stmt) == CALL_EXPR)
    return directive_of_call(stmt);
  enum directive directive = is_gcc_directive(stmt) ? directive_of_code(TREE_CODE(stmt)) : DIR_NONE;
  if (directive != DIR_TASK && directive != DIR_LOOP)
    return directive;
  enum directive carried = carried_directive(nodes_of(stmt));
  if (carried != DIR_NONE)
    return carried;
  return OMP_BODY(stmt) || directive == DIR_LOOP ? directive : DIR_TASKWAIT;
}

// ---- Calls and expressions ----

static void read_cancellation(region *r, tree call) {
  static const enum directive by_bit[] = {DIR_PARALLEL, DIR_FOR, DIR_SECTIONS, DIR_TASK};
  tree which = CALL_EXPR_ARG(call, 0);
  unsigned bit = TREE_CODE(which) == INTEGER_CST ? tree_log2(which) : -1;
  r->cancels = bit < ARRAY_SIZE(by_bit) ? by_bit[bit] : DIR_NONE;
  if (r->directive != DIR_CANCEL)
    return;
  add_clause(r, new_clause(CLAUSE_IF, r->location));
  r->clauses->value = CALL_EXPR_ARG(call, 1);
}

static void read_call(region *r, tree call) {
  if (r->directive == DIR_CANCEL || r->directive == DIR_CANCELLATION_POINT)
    read_cancellation(r, call);
  else if (tag_of(call) != NO_MARKER)
    r->clauses = clause_of_statement_marker(call);
}

// Our swap succeeds even when the user's comparison fails, so must be as strong as `fail` asks too.
static memmodel memory_model_of(tree expr) {
  int order = OMP_ATOMIC_MEMORY_ORDER(expr) & OMP_MEMORY_ORDER_MASK;
  int on_failure = OMP_ATOMIC_MEMORY_ORDER(expr) & OMP_FAIL_MEMORY_ORDER_MASK;
  if (order == OMP_MEMORY_ORDER_SEQ_CST || on_failure == OMP_FAIL_MEMORY_ORDER_SEQ_CST)
    return MEMMODEL_SEQ_CST;
  bool acquires = order == OMP_MEMORY_ORDER_ACQUIRE || order == OMP_MEMORY_ORDER_ACQ_REL ||
                  on_failure == OMP_FAIL_MEMORY_ORDER_ACQUIRE;
  if (order == OMP_MEMORY_ORDER_RELEASE || order == OMP_MEMORY_ORDER_ACQ_REL)
    return acquires ? MEMMODEL_ACQ_REL : MEMMODEL_RELEASE;
  return acquires ? MEMMODEL_ACQUIRE : MEMMODEL_RELAXED;
}

static atomic_operation *read_atomic(tree expr) {
  tree_code code = TREE_CODE(expr);
  atomic_operation *operation = NEW(atomic_operation);
  operation->form = code == OMP_ATOMIC               ? ATOMIC_UPDATE
                    : code == OMP_ATOMIC_READ        ? ATOMIC_READ
                    : code == OMP_ATOMIC_CAPTURE_OLD ? ATOMIC_CAPTURE_OLD
                                                     : ATOMIC_CAPTURE_NEW;
  operation->order = memory_model_of(expr);
  operation->address = TREE_OPERAND(expr, 0);
  operation->new_value = code == OMP_ATOMIC_READ ? NULL_TREE : TREE_OPERAND(expr, 1);
  apply_compare_marker(operation);
  return operation;
}

// ---- Statements ----

static bool is_combined(tree stmt, const region *r) {
  switch (r->written) {
  case DIR_PARALLEL: return OMP_PARALLEL_COMBINED(stmt);
  case DIR_TEAMS: return OMP_TEAMS_COMBINED(stmt);
  case DIR_TARGET: return OMP_TARGET_COMBINED(stmt);
  default: return has_trait(r, LOOPS) && !OMP_FOR_INIT(stmt);
  }
}

// C++ leaves these at a line of the loop's body, where gcov would count their code as the user's.
static bool is_located_in_body(tree stmt, const region *outer) {
  if (!lang_GNU_CXX() || !outer || !has_trait(outer, LOOPS))
    return false;
  return TREE_CODE(stmt) == OMP_SCAN ? !OMP_SCAN_CLAUSES(stmt)
                                     : TREE_CODE(stmt) == OMP_PARALLEL && outer->is_combined;
}

static tree find_wrapped_call(tree *slot, int *, void *found) {
  bool is_wrapper = TREE_CODE(*slot) == CALL_EXPR && !CALL_EXPR_FN(*slot) &&
                    CALL_EXPR_IFN(*slot) == IFN_GOMP_DISPATCH;
  return is_wrapper ? *(*(tree **)found = slot) = CALL_EXPR_ARG(*slot, 0) : NULL_TREE;
}

static void find_dispatched_call(region *r, tree stmt) {
  if (TREE_CODE(stmt) != OMP_DISPATCH)
    complete_dispatch(r);
  else if (!walk_tree(&ANCHORED_BODY(r->anchor), find_wrapped_call, &r->call, NULL) &&
           !seen_error())
    sorry_at(r->location, "omp-lite cannot find the call in this %<dispatch%>");
}

static void read_statement(region *r, tree stmt) {
  ANCHORED_BODY(r->anchor) = may_have_body(stmt) ? TREE_OPERAND(stmt, 0) : NULL_TREE;
  r->is_combined = is_combined(stmt, r);
  r->clause_nodes = nodes_of(stmt);
  bool may_be_marked = has_trait(r, MOVES_DATA) && !is_openacc(r) && !lang_GNU_Fortran();
  if (may_be_marked)
    r->clause_nodes = apply_mappers(r, without_brackets(r->clause_nodes));
  if (is_openacc(r))
    keep_descriptors(r->clause_nodes);
  complete_map_clauses(r, r->clause_nodes);
  r->clauses = read_clauses(r->clause_nodes);
  if (has_trait(r, WORKSHARES) || r->directive == DIR_LOOP)
    apply_original_markers(r);
  if (has_trait(r, MOVES_DATA))
    add_modifiers(r->clauses);
  if (has_trait(r, HAS_DEFAULT))
    apply_default_markers(r);
  if (has_trait(r, DEFERS))
    apply_replay_marker(r);
  if (has_trait(r, LOOPS) && composite_outer(r))
    r->loops = composite_outer(r)->loops;
  else if (has_trait(r, LOOPS | TRANSFORMS))
    r->loops = read_loops(stmt);
  else if (r->directive == DIR_CRITICAL)
    r->name = OMP_CRITICAL_NAME(stmt);
  else if (r->directive == DIR_DISPATCH)
    find_dispatched_call(r, stmt);
  else if (r->directive == DIR_ORDERED)
    apply_doacross_marker(r);
}

static enum directive in_openmp(enum directive directive) {
  switch (directive) {
  case DIR_ACC_PARALLEL:
  case DIR_ACC_KERNELS:
  case DIR_ACC_SERIAL: return DIR_TARGET;
  case DIR_ACC_DATA:
  case DIR_ACC_HOST_DATA:
  case DIR_ACC_DECLARE: return DIR_TARGET_DATA;
  case DIR_ACC_UPDATE: return DIR_TARGET_UPDATE;
  case DIR_ACC_ENTER_DATA: return DIR_TARGET_ENTER_DATA;
  case DIR_ACC_EXIT_DATA: return DIR_TARGET_EXIT_DATA;
  default: return directive;
  }
}

region *read_directive(tree stmt, region *outer) {
  enum directive carrier = directive_of(stmt), directive = announced_directive(carrier);
  region *r = new_region(in_openmp(directive),
                         is_located_in_body(stmt, outer) ? outer->location : input_location,
                         directive == DIR_ATOMIC ? TREE_TYPE(stmt) : void_type_node);
  r->written = directive;
  add_child(outer, r);
  if (directive == DIR_ATOMIC)
    r->atomic = read_atomic(stmt);
  else if (TREE_CODE(stmt) == CALL_EXPR)
    read_call(r, stmt);
  else
    read_statement(r, stmt);
  if (directive != carrier)
    complete_announced(r);
  return r;
}
