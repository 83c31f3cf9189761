// SPDX-License-Identifier: GPL-3.0-or-later
// The life of a private copy. It is prepared outside the region, then constructed, bound to the
// variable's name for the body, unbound, copied out and destroyed. Code that is written while a
// copy is not bound sees the original under that name.
#include "gcc/bridge.h"

#include "fortran/fortran.h"
#include "lower/data/reduction.h"

// The language's hooks use one tree in several statements, and the gimplifier rewrites in place.
// Fortran's also make variables that belong to no function.
static tree adopt_hook_code(tree *slot, int *, void *data) {
  hash_map<tree, tree> *adopted = (hash_map<tree, tree> *)data;
  if (handled_component_p(*slot) || INDIRECT_REF_P(*slot)) {
    *slot = copy_node(*slot);
  } else if (VAR_P(*slot) && !is_global_var(*slot) && !decl_function_context(*slot)) {
    tree *own = &adopted->get_or_insert(*slot);
    if (!*own) {
      *own = temporary(TREE_TYPE(*slot), get_name(*slot));
      TREE_ADDRESSABLE(*own) = TREE_ADDRESSABLE(*slot);
    }
    *slot = *own;
  }
  return NULL_TREE;
}

void emit_from_hook(tree code) {
  hash_map<tree, tree> adopted;
  walk_tree(&code, adopt_hook_code, &adopted, NULL);
  emit(code);
}

void emit_default_constructor(const struct clause *clause, tree object, tree original) {
  if (is_derived_variable(clause->item))
    construct_like(clause->item, object, original);
  else
    emit_from_hook(lang_hooks.decls.omp_clause_default_ctor(clause->node, object, original));
}

// For the Fortran variables whose bytes are all there is to copy, but which the hooks get wrong.
static bool try_plain_copy(tree decl, tree to, tree from) {
  bool is_derived = is_derived_variable(decl);
  if (is_derived && !is_plain_data(decl))
    return false;
  if (is_strided(decl))
    copy_strided(decl, to, from);
  else if (is_derived || is_polymorphic_pointer(decl))
    emit_assign(to, from);
  else
    return false;
  return true;
}

static void emit_copy_constructor(const struct clause *clause, tree object, tree source) {
  tree decl = clause->item;
  if (try_plain_copy(decl, object, source))
    return;
  if (is_derived_variable(decl))
    construct_from(decl, object, source);
  else
    emit_from_hook(lang_hooks.decls.omp_clause_copy_ctor(clause->node, object, source));
}

void emit_destructor(const struct clause *clause, tree object) {
  if (is_derived_variable(clause->item))
    destroy_derived(clause->item, object);
  else
    emit_from_hook(lang_hooks.decls.omp_clause_dtor(clause->node, object));
}

// An `operator=` may return a class by value, which the hook neither makes room for nor destroys.
static tree dispose_of_result(tree *slot, int *descend, void *) {
  if (TREE_CODE(*slot) != CALL_EXPR || !TREE_ADDRESSABLE(TREE_TYPE(*slot)))
    return NULL_TREE;
  tree call = *slot, result = temporary(TREE_TYPE(call), "result");
  TREE_ADDRESSABLE(result) = CALL_EXPR_RETURN_SLOT_OPT(call) = true;
  *slot = NULL_TREE;
  append_to_statement_list(build2(INIT_EXPR, void_type_node, result, call), slot);
  append_to_statement_list(destructor_call(result), slot);
  *descend = false;
  return NULL_TREE;
}

void emit_assignment(const struct clause *clause, tree to, tree from) {
  tree decl = clause->item;
  if (try_plain_copy(decl, to, from))
    return;
  if (is_derived_variable(decl))
    return assign_derived(decl, to, from);
  tree stale = use_current_length(decl);
  if (hidden_length(decl) && is_allocatable(decl)) {
    // The hook would keep the old string's memory, which may be too short.
    emit_from_hook(lang_hooks.decls.omp_clause_dtor(clause->node, to));
    emit_assign(POINTER_TYPE_P(TREE_TYPE(to)) ? to : lang_hooks.decls.omp_array_data(to, false),
                null_pointer_node);
  }
  tree assignment = lang_hooks.decls.omp_clause_assign_op(clause->node, to, from);
  if (lang_GNU_CXX())
    walk_tree(&assignment, dispose_of_result, NULL, NULL);
  emit_from_hook(assignment);
  restore_length(decl, stale);
}

void construct_thread_locals(const region *r, enum clause_kind kind) {
  FOR_EACH_CLAUSE (clause, r)
    if (clause->kind == kind && accessor_of(clause->item))
      emit(build_call_expr(accessor_of(clause->item), 0));
}

// The original's value now. A region may well set an implicitly firstprivate variable before using
// it.
tree snapshot(const variable *v) {
  sequence copying;
  begin_sequence(&copying);
  tree value = lasting(temporary_with(v->copy->original, get_name(v->decl)));
  if (v->reason != BY_CLAUSE) {
    suppress_uninitialized(copying.statements);
    suppress_warning(value, OPT_Wuninitialized);
    suppress_warning(v->decl, OPT_Wuninitialized); // Copies are optimised away, and their marks.
  }
  emit_with_cleanup(end_sequence(&copying), NULL);
  return value;
}

static void prepare_section(variable *v, tree section) {
  copy *c = v->copy;
  c->count = evaluate(section_length(section));
  c->size = evaluate(binary(MULT_EXPR, c->count, size_of(c->type)));
  tree start = offset_by(fold_convert(ptr_type_node, TREE_OPERAND(section, 0)),
                         fold_convert(sizetype, TREE_OPERAND(section, 1)));
  start = evaluate(start);
  c->original = object_at(start, c->type);
  if (TREE_CODE(TREE_OPERAND(section, 0)) == POINTER_PLUS_EXPR)
    c->bias = evaluate(binary(MINUS_EXPR, fold_convert(sizetype, start), base_address(v->decl)));
  else
    c->bias = fold_convert(sizetype, TREE_OPERAND(section, 1));
}

// A Fortran pointer may be a loop's variable, and gfortran then stores through its private copy. So
// that needs a target of its own. Only a loop's variable has code to step it past the end.
static bool may_be_counter_pointer(const variable *v) {
  tree type = v->copy->type;
  bool may_count = v->sharing == PRIVATE || (v->last_clause && v->last_clause->step_past_end) ||
                   (v->linear_clause && has_modifier(v->linear_clause, MOD_NO_COPY_IN));
  return lang_GNU_Fortran() && may_count && POINTER_TYPE_P(type) &&
         TREE_CODE(TREE_TYPE(type)) == INTEGER_TYPE && !is_allocatable(v->decl) &&
         lang_hooks.decls.omp_is_allocatable_or_ptr(v->decl);
}

void prepare_copy(variable *v) {
  copy *c = v->copy = NEW(copy);
  c->type = v->plan->type;
  if (v->plan->is_section)
    return prepare_section(v, v->reduction_clause->item);
  c->size = follows_strides(v) ? strided_size(v->decl, &c->lead) : size_of(c->type);
  if (v->plan->is_optional)
    c->present = evaluate(presence_test(v->decl));
  c->has_own_target = may_be_counter_pointer(v);
  if (c->has_own_target && v->linear_clause)
    sorry_at(v->linear_clause->location,
             "the pointer %qD cannot be the variable of a %<simd%> loop", v->decl);
  if (c->present && !TREE_CONSTANT(c->size))
    c->size = choose(c->present, c->size, size_zero_node);
  c->size = evaluate(c->size);
  c->source = c->original = whole_object(v->decl);
  // gfortran's code to deallocate the original seems to read bounds that were never set.
  if (is_derived_variable(v->decl) && !is_plain_data(v->decl))
    suppress_warning(v->decl, OPT_Wuninitialized);
  // Taken now, before any thread of the region can change the original through a pointer.
  if (v->sharing & (FIRSTPRIVATE | LINEAR) && copies_as_value(v))
    c->source = snapshot(v);
}

void prepare_copies(region *r) {
  FOR_EACH_COPY (v, r)
    prepare_copy(v);
}

tree begin_if_present(const variable *v) {
  return v->copy->present ? begin_if(v->copy->present) : NULL_TREE;
}

static const clause *copying_clause(const variable *v) {
  return v->sharing & FIRSTPRIVATE ? v->first_clause
         : v->sharing & LINEAR     ? v->linear_clause
                                   : NULL;
}

static const clause *defaulting_clause(const variable *v) {
  return v->private_clause ? v->private_clause : v->last_clause;
}

void initialise_copy(variable *v) {
  copy *c = v->copy;
  tree absent = begin_if_present(v);
  tree stale = use_current_length(v->decl);
  if (v->sharing & REDUCTION)
    emit_identity(v, c->object, c->original);
  else if (copying_clause(v) && copies_as_value(v))
    emit_assign(c->object, c->source);
  else if (copying_clause(v) && v->reason == BY_CLAUSE && is_polymorphic_array(v->decl))
    error_at(copying_clause(v)->location,
             "%qD is a polymorphic array, which gfortran does not allow in %<firstprivate%>",
             v->decl);
  else if (copying_clause(v))
    emit_copy_constructor(copying_clause(v), c->object, c->source);
  else
    emit_default_constructor(defaulting_clause(v), c->object, c->original);
  restore_length(v->decl, stale);
  end_if(absent);
  // It is copied out whether or not the last iteration has set it.
  if (v->sharing & LASTPRIVATE && DECL_P(c->object))
    suppress_warning(c->object, OPT_Wuninitialized);
}

void construct_copy(variable *v) {
  allocate_copy(v);
  initialise_copy(v);
  if (!v->copy->has_own_target)
    return;
  tree absent = begin_if_present(v);
  emit_assign(v->copy->object, address_of(addressable_temporary(TREE_TYPE(v->copy->type), NULL)));
  end_if(absent);
}

void construct_copies(region *r) {
  FOR_EACH_COPY (v, r)
    if (!v->copy->replacement && !is_task_reduction(v) && !v->is_scanned)
      construct_copy(v);
}

// Begins `body`, which destroy_copies_after ends.
void construct_copies_before(region *r, sequence *body) {
  construct_copies(r);
  begin_sequence(body);
}

void bind_copy(variable *v) {
  if (v->copy->is_bound || !v->copy->replacement)
    return;
  show_copy(v);
  v->copy->outer_value_expr = rebind(v->decl, v->copy->replacement);
  v->copy->is_bound = true;
}

void bind_copies(region *r) {
  FOR_EACH_COPY (v, r)
    bind_copy(v);
}

void unbind_copy(variable *v) {
  if (v->copy->is_bound)
    rebind(v->decl, v->copy->outer_value_expr);
  v->copy->is_bound = false;
}

void unbind_copies(region *r) {
  FOR_EACH_COPY (v, r)
    unbind_copy(v);
}

// Also unbinds the copies.
void copy_out(region *r, tree is_last) {
  sequence copying;
  begin_sequence(&copying);
  // The front ends' code that takes an iterator one step past the last iteration.
  FOR_EACH_COPY (v, r) {
    if (v->last_clause)
      emit_in_place(&v->last_clause->step_past_end);
    if (v->linear_clause)
      emit_in_place(&v->linear_clause->step_past_end);
  }
  unbind_copies(r);
  // A string's length is listed after the string, and must be copied before it.
  for (unsigned i = r->variables.length(); i-- > 0;) {
    variable *v = r->variables[i];
    if (!v->copy || !(v->sharing & (LASTPRIVATE | LINEAR)) || v->copy->stamp)
      continue;
    tree absent = begin_if_present(v);
    if (v->copy->has_own_target)
      emit_assign(build_fold_indirect_ref(v->copy->original),
                  build_fold_indirect_ref(v->copy->object));
    else
      emit_assignment(v->last_clause ? v->last_clause : v->linear_clause, v->copy->original,
                      v->copy->object);
    end_if(absent);
  }
  if (gimple_seq statements = end_sequence(&copying)) {
    tree not_last = begin_if(is_last);
    emit_with_cleanup(statements, NULL);
    end_if(not_last);
  }
}

// The program asked for no copy, so a final subroutine would free what the original still uses.
static bool borrows_resources(const variable *v) {
  return v->sharing & FIRSTPRIVATE && v->reason != BY_CLAUSE && is_derived_variable(v->decl);
}

void destroy_object(variable *v, tree object) {
  const struct clause *clause = copying_clause(v) ? copying_clause(v) : defaulting_clause(v);
  tree absent = begin_if_present(v);
  if (v->sharing & REDUCTION)
    emit_reduction_destructor(v, object);
  else if (borrows_resources(v))
    release_derived(v->decl, object);
  else if (!is_polymorphic_pointer(v->decl))
    emit_destructor(clause, object);
  end_if(absent);
}

void destroy_copy(variable *v) {
  if (!v->copy->object || v->copy->is_borrowed)
    return;
  // Its `heap` is null by now if it has been handed over.
  tree given_up = v->plan->is_handed_over ? begin_if(v->copy->heap) : NULL_TREE;
  destroy_object(v, v->copy->object);
  free_copy(v);
  end_if(given_up);
}

// Ends `body`, and has the copies destroyed after it, even if a cancellation jumps out of it.
void destroy_copies_after(region *r, sequence *body) {
  unbind_copies(r);
  gimple_seq statements = end_sequence(body);
  sequence cleanup;
  begin_sequence(&cleanup);
  for (unsigned i = r->variables.length(); i-- > 0;)
    if (r->variables[i]->plan)
      destroy_copy(r->variables[i]);
  emit_with_cleanup(statements, end_sequence(&cleanup));
}
