// SPDX-License-Identifier: GPL-3.0-or-later
// Traces each pointer variable of a function back to a root (see pointers.h). It works on the
// function while its closures are still in place, and ignores the order of statements.
#include "gcc/bridge.h"

#include "emit/closure.h"
#include "emit/emit.h"
#include "outline/frame.h"
#include "outline/pointers.h"
#include "passes/passes.h"

// An origin can change four times, but a chain of copies against the order of the text takes a
// round for each. Beyond this many, nothing is claimed.
enum { MOST_ROUNDS = 10 };

static struct pointer_tracer {
  auto_vec<unsigned> opaque_before; // How many earlier statements obtain a pointer.
  hash_map<tree, origin> pointers;
  hash_map<void *, root *> roots; // By variable, or by allocating statement.
  unsigned here;
  bool is_opaque, changed;
} * tracer;

static origin root_origin(void *key, tree object_type, bool is_parameter) {
  root *&r = tracer->roots.get_or_insert(key);
  if (!r) {
    r = XCNEW(root);
    // GCC heeds a C structure's restrict members only behind a restrict parameter.
    r->is_nested = (is_parameter || lang_GNU_Fortran()) && has_restrict_member(object_type);
    // What has the TARGET attribute has no restrict qualifiers.
    r->stays_local = lang_GNU_Fortran() && (is_parameter || r->is_nested);
  }
  return {IN_ROOT, r};
}

static bool is_pointer_register(tree t) {
  return POINTER_TYPE_P(TREE_TYPE(t)) && (is_gimple_reg(t) || tracer->here < exposed_from(t));
}

static origin *origin_slot(tree pointer) {
  bool is_known;
  origin *slot = &tracer->pointers.get_or_insert(pointer, &is_known);
  if (is_known)
    return slot;
  tree type = TREE_TYPE(pointer);
  if (TREE_CODE(pointer) == PARM_DECL && TYPE_RESTRICT(type))
    *slot = root_origin(pointer, TREE_TYPE(type), true);
  else
    *slot = {VAR_P(pointer) || TREE_CODE(pointer) == SSA_NAME ? NOWHERE : UNRELATED, NULL};
  return slot;
}

static origin origin_of_value(tree value);

static origin origin_of_object(tree object) {
  tree base = get_base_address(object);
  if (base && TREE_CODE(base) == MEM_REF)
    return origin_of_value(TREE_OPERAND(base, 0));
  if (base && ((VAR_P(base) && !is_global_var(base)) || TREE_CODE(base) == PARM_DECL))
    return root_origin(base, TREE_TYPE(base), false);
  return {base && (DECL_P(base) || CONSTANT_CLASS_P(base)) ? UNRELATED : ANYWHERE, NULL};
}

static origin origin_of_value(tree value) {
  if (TREE_CODE(value) == ADDR_EXPR)
    return origin_of_object(TREE_OPERAND(value, 0));
  if (is_pointer_register(value))
    return *origin_slot(value);
  if (CONSTANT_CLASS_P(value))
    return {integer_zerop(value) ? NOWHERE : UNRELATED, NULL};
  if (REFERENCE_CLASS_P(value) && TYPE_RESTRICT(TREE_TYPE(value))) {
    origin container = origin_of_object(value);
    if (container.kind == NOWHERE || (container.from && container.from->is_nested))
      return {container.from ? IN_MEMBER : NOWHERE, container.from};
  }
  return {ANYWHERE, NULL};
}

static void stop_trusting_members(root *r) {
  if (r && r->is_nested) {
    r->is_nested = false;
    tracer->changed = true;
  }
}

static void escape(origin o) {
  if (!o.from)
    return;
  // Whoever has a C structure's address may point its members anywhere.
  if (o.kind == IN_ROOT && !lang_GNU_Fortran())
    stop_trusting_members(o.from);
  index_range *escapes = &o.from->escapes;
  escapes->first = escapes->end ? MIN(escapes->first, tracer->here) : tracer->here;
  escapes->end = MAX(escapes->end, tracer->here + 1);
}

static void flow(tree pointer, origin from) {
  tracer->is_opaque |= from.kind == ANYWHERE;
  origin *to = origin_slot(pointer);
  if (from.kind == NOWHERE || (from.kind == to->kind && from.from == to->from))
    return;
  if (to->kind != NOWHERE) {
    escape(from);
    escape(*to);
    from = {ANYWHERE, NULL};
  }
  tracer->changed |= from.kind != to->kind;
  *to = from;
}

static tree escape_from_operand(tree *operand, int *descend, void *) {
  tree t = *operand;
  bool is_access = REFERENCE_CLASS_P(t) && TREE_CODE(t) != VIEW_CONVERT_EXPR;
  if (TREE_CODE(t) == ADDR_EXPR || (TREE_TYPE(t) && POINTER_TYPE_P(TREE_TYPE(t))))
    escape(origin_of_value(t));
  else if ((is_access || DECL_P(t)) && has_restrict_member(TREE_TYPE(t)))
    escape(origin_of_object(t));
  *descend = !is_access && TREE_CODE(t) != ADDR_EXPR;
  return NULL_TREE;
}

// For an operand whose value goes where it cannot be followed.
static void escape_from(tree operand) {
  walk_tree(&operand, escape_from_operand, NULL, NULL);
}

// Only Fortran's `allocate` and `deallocate` leave a restrict member with memory of its own.
static void trace_store(tree to, tree value) {
  root *container = origin_of_object(to).from;
  if (!container || TREE_CLOBBER_P(value) ||
      !(TYPE_RESTRICT(TREE_TYPE(to)) || has_restrict_member(TREE_TYPE(to))))
    return;
  origin stored = origin_of_value(value);
  if (stored.kind == NOWHERE || (stored.kind == IN_MEMBER && stored.from == container))
    return;
  if (lang_GNU_Fortran() && stored.kind == IN_ROOT && stored.from->holder == stored.from)
    stored.from->holder = container;
  if (stored.kind == IN_ROOT && stored.from->holder == container)
    return;
  stop_trusting_members(container);
  if (stored.from)
    stop_trusting_members(stored.from->holder);
}

static void trace_assignment(gimple *stmt) {
  tree to = gimple_assign_lhs(stmt);
  tree_code code = gimple_assign_rhs_code(stmt);
  if (TREE_CODE_CLASS(code) == tcc_comparison || code == POINTER_DIFF_EXPR)
    return;
  if (const mapped_word *word = word_loaded_by(stmt))
    return flow(to, origin_of_value(word->on_host));
  if (!is_gimple_reg(to))
    trace_store(to, gimple_assign_rhs1(stmt));
  bool is_followed = is_pointer_register(to) && code != VIEW_CONVERT_EXPR;
  for (unsigned i = code == COND_EXPR ? 2 : 1; i < gimple_num_ops(stmt); i++) {
    tree operand = gimple_op(stmt, i);
    if (!is_followed)
      escape_from(operand);
    else if (i == 1 || POINTER_TYPE_P(TREE_TYPE(operand)))
      flow(to, origin_of_value(operand));
  }
  if (is_pointer_register(to) && !is_followed)
    flow(to, {ANYWHERE, NULL});
}

// Any number may hold a pointer, or a part of one. The library's results are only counts and the
// like, and Fortran has no way to take the address of what stays local.
static bool returns_no_pointer(const gcall *call, const root *r) {
  tree result = gimple_call_lhs(call);
  if (!result || TREE_CODE(TREE_TYPE(result)) == BOOLEAN_TYPE)
    return true;
  tree type = TREE_TYPE(result);
  if (r->stays_local)
    return FLOAT_TYPE_P(type) || (INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) < POINTER_SIZE);
  return INTEGRAL_TYPE_P(type) && gimple_call_builtin_p(call, BUILT_IN_NORMAL) && !r->is_nested;
}

static bool keeps_no_pointer(const gcall *call, unsigned argument, const root *r) {
  if (!returns_no_pointer(call, r))
    return false;
  if (r->stays_local || gimple_call_flags(call) & (ECF_CONST | ECF_PURE))
    return true;
  return !r->is_nested && gimple_call_arg_flags(call, argument) & EAF_NO_DIRECT_ESCAPE;
}

// A callee that is inlined brings its accesses with it, even on the way to the program's end.
static bool may_bring_pointers(gcall *call) {
  tree callee = gimple_call_fndecl(call);
  if (gimple_call_internal_p(call) || is_runtime_function(callee) || gimple_call_builtin_p(call) ||
      gimple_call_flags(call) & ECF_CONST)
    return false;
  const cgraph_node *node = callee ? cgraph_node::get(callee) : NULL;
  return !gimple_call_noreturn_p(call) || !callee || flag_generate_lto ||
         (node && node->definition);
}

static void trace_call(gcall *call) {
  tree result = gimple_call_lhs(call), callee = gimple_call_fndecl(call);
  int returns = gimple_call_return_flags(call);
  tracer->is_opaque |= may_bring_pointers(call);
  bool is_pointer = result && is_pointer_register(result);
  if (gimple_call_builtin_p(call, BUILT_IN_ASSUME_ALIGNED) && is_pointer)
    return flow(result, origin_of_value(gimple_call_arg(call, 0)));

  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    root *r = origin_of_value(gimple_call_arg(call, i)).from;
    if (!r || !keeps_no_pointer(call, i, r))
      escape_from(gimple_call_arg(call, i));
  }
  escape_from(gimple_call_chain(call));
  if (is_pointer && returns & ERF_NOALIAS) {
    origin allocation = root_origin(call, void_type_node, false);
    if (!allocation.from->holder)
      allocation.from->holder = allocation.from;
    flow(result, allocation);
  } else if (is_pointer) {
    flow(result, {is_runtime_function(callee) ? UNRELATED : ANYWHERE, NULL});
  } else if (result && !is_gimple_reg(result)) { // The callee may build it in place.
    escape(origin_of_object(result));
    stop_trusting_members(origin_of_object(result).from);
  }
}

static void trace_asm(gasm *stmt) {
  tracer->is_opaque = true;
  for (unsigned i = 0; i < gimple_asm_noutputs(stmt) + gimple_asm_ninputs(stmt); i++) {
    tree operand = TREE_VALUE(gimple_op(stmt, i));
    escape_from(operand);
    if (i < gimple_asm_noutputs(stmt) && is_pointer_register(operand))
      flow(operand, {ANYWHERE, NULL});
    if (!is_gimple_val(operand)) {
      escape(origin_of_object(operand));
      stop_trusting_members(origin_of_object(operand).from);
    }
  }
}

// No statement sets these yet.
static void trace_closure(tree closure) {
  tracer->pointers.put(SLOT(closure, ARGUMENT), {ANYWHERE, NULL});
  tracer->pointers.put(SLOT(closure, RECORD), {ANYWHERE, NULL});
}

static void trace_statement(gimple *stmt) {
  switch (gimple_code(stmt)) {
  case GIMPLE_ASSIGN: return trace_assignment(stmt);
  case GIMPLE_CALL: return trace_call(as_a<gcall *>(stmt));
  case GIMPLE_ASM: return trace_asm(as_a<gasm *>(stmt));
  case GIMPLE_RETURN: return escape_from(gimple_return_retval(as_a<greturn *>(stmt)));
  case GIMPLE_OMP_TASK: return trace_closure(gimple_omp_task_data_arg(stmt));
  default: return;
  }
}

// From its exposure on, a variable's value is one that has been stored in memory.
static void trace_exposures(unsigned end) {
  for (tree decl : late_exposed_variables())
    if (POINTER_TYPE_P(TREE_TYPE(decl)) && exposed_from(decl) < end)
      for (unsigned position : {exposed_from(decl), end}) {
        tracer->here = position;
        escape(*origin_slot(decl));
      }
}

void trace_pointers(void) {
  const vec<gimple *> &statements = numbered_statements();
  tracer = new struct pointer_tracer();
  find_mapped_words();
  tracer->changed = true;
  for (unsigned round = 0; optimize && tracer->changed && round < MOST_ROUNDS; round++) {
    tracer->changed = false;
    tracer->opaque_before.truncate(0);
    tracer->opaque_before.safe_push(0);
    for (tracer->here = 0; tracer->here < statements.length(); tracer->here++) {
      tracer->is_opaque = false;
      trace_statement(statements[tracer->here]);
      tracer->opaque_before.safe_push(tracer->opaque_before.last() + tracer->is_opaque);
    }
    trace_exposures(statements.length());
  }
}

void forget_pointers(void) {
  for (auto entry : tracer->roots)
    free(entry.second);
  forget_mapped_words();
  delete tracer;
  tracer = NULL;
}

origin origin_of_variable(tree decl, unsigned position) {
  if (tracer->changed)
    return {ANYWHERE, NULL};
  tracer->here = position;
  if (is_pointer_register(decl))
    return *origin_slot(decl);
  bool is_number = is_gimple_reg(decl) || position < exposed_from(decl);
  return is_number ? origin{NOWHERE, NULL} : origin_of_object(decl);
}

origin origin_of_word(const mapped_word *word) {
  return tracer->changed ? origin{ANYWHERE, NULL} : origin_of_value(word->on_host);
}

bool obtains_pointers(index_range statements) {
  return tracer->changed ||
         tracer->opaque_before[statements.end] != tracer->opaque_before[statements.first];
}
