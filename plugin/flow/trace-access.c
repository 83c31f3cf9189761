// SPDX-License-Identifier: GPL-3.0-or-later
// Turns references and calls into steps, and says what their values depend on.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "flow/flow.h"
#include "flow/trace.h"

struct place {
  cell *object;
  bool is_whole;
  value *address;
};

// The object that `pointer` stands for, if it is a reference or a Fortran dummy argument.
static cell *object_behind(tree pointer) {
  STRIP_NOPS(pointer);
  bool is_indirect = INDIRECT_REF_P(pointer);
  tree decl = is_indirect ? TREE_OPERAND(pointer, 0) : pointer;
  cell *c = is_variable(decl) ? cell_of(decl, here.in) : NULL;
  return c && (is_indirect ? c->is_counting_pointer : c->is_behind) ? c : NULL;
}

static place trace_place(tree reference) {
  place p = {NULL, true, NULL};
  for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0)) {
    // C++ wraps a variable in this only to give it a location.
    p.is_whole &= location_wrapper_p(reference);
    if (TREE_CODE(reference) == ARRAY_REF || TREE_CODE(reference) == ARRAY_RANGE_REF)
      p.address = combine(p.address, trace(TREE_OPERAND(reference, 1)));
  }
  if (is_variable(reference)) {
    p.object = cell_of(reference, here.in);
  } else if (INDIRECT_REF_P(reference) || TREE_CODE(reference) == MEM_REF) {
    p.object = object_behind(TREE_OPERAND(reference, 0));
    if (!p.object)
      p.address = combine(p.address, trace(TREE_OPERAND(reference, 0)));
  } else if (TREE_CODE(reference) == COND_EXPR || TREE_CODE(reference) == COMPOUND_EXPR) {
    trace(TREE_OPERAND(reference, 0)); // These are lvalues in C++.
    for (int i = 1; i < TREE_OPERAND_LENGTH(reference); i++)
      trace_address(TREE_OPERAND(reference, i), ESCAPE);
    p.address = new_value(OBSCURE);
  } else if (!CONSTANT_CLASS_P(reference) && !DECL_P(reference)) { // A temporary.
    value *contents = REFERENCE_CLASS_P(reference) ? NULL : trace(reference);
    bool is_scalar = is_gimple_reg_type(TREE_TYPE(reference));
    p.address = combine(combine(p.address, contents), new_value(is_scalar ? COPIED : OBSCURE));
  }
  p.is_whole &= p.object != NULL;
  return p;
}

step *add_access(enum step_kind kind, cell *c, tree expr) {
  step *s = add_step(kind, expr);
  s->object = c;
  s->is_whole = c != NULL;
  if (c)
    c->accesses.safe_push(s);
  if (c && kind == ESCAPE) {
    c->escapes = true;
    // A call that changed a shared variable under a loop's feet would be a race in itself.
    if (!is_common_storage(c))
      c->changes.safe_push(s->position);
    if (!c->is_iterator)
      add_flags(c->contents, OBSCURE);
  }
  return s;
}

static step *access_place(enum step_kind kind, place p, tree reference) {
  step *s = add_access(kind, p.object, reference);
  s->is_whole = p.is_whole;
  s->address = p.address;
  if (TREE_THIS_VOLATILE(reference))
    s->effects = kind == WRITE ? MAY_RELEASE : MAY_ACQUIRE | MAY_WAIT;
  return s;
}

static value *contents_of(place p, tree reference) {
  value *contents = p.object ? p.object->contents : new_value(LOADED);
  if (TREE_THIS_VOLATILE(reference))
    contents = combine(contents, new_value(OBSCURE));
  return combine(contents, passed_on(p.address, AS_SUBSCRIPT));
}

value *trace_read(tree reference) {
  if (cell *c = is_variable(reference) ? object_behind(reference) : NULL) {
    // An array is reached through its pointer, which leaves the pointer as it is.
    bool is_array = TREE_CODE(object_type(c->decl)) == ARRAY_TYPE;
    add_access(is_array && c->is_view ? MENTION : ESCAPE, c, reference);
    return c->is_view ? NULL : new_value(OBSCURE);
  }
  place p = trace_place(reference);
  access_place(READ, p, reference);
  return contents_of(p, reference);
}

// If the object is only to be read, the result stands for its contents.
value *trace_address(tree reference, enum step_kind kind) {
  place p = trace_place(reference);
  if (p.object || kind == READ)
    access_place(kind, p, reference);
  bool is_own = p.object && !is_common_storage(p.object);
  if (kind != ESCAPE)
    return contents_of(p, reference);
  return is_own ? combine(p.address, combine(p.object->contents, new_value(OBSCURE))) : p.address;
}

// Which thread runs a task or a section, and when, is not known.
static bool is_written_by_anyone(const cell *c) {
  for (const region *r = here.in; r && r != c->owner; r = r->outer)
    if (has_trait(r, DEFERS) || r->directive == DIR_SECTION)
      return true;
  return false;
}

void note_write(step *write, tree stored, value *result) {
  write->stored = stored;
  write->result = result;
  cell *c = write->object;
  if (!c)
    return;
  // A value that nothing could see before it was replaced does not count.
  unsigned count = c->accesses.length();
  const step *last = count > 1 ? c->accesses[count - 2] : NULL;
  c->writes += !(last && last == c->last_write && last->within == write->within && write->is_whole);
  c->last_write = write;
  if (write->is_whole || !is_common_storage(c))
    c->changes.safe_push(write->position);
  if (is_common_storage(c) || is_written_by_anyone(c))
    add_flags(c->contents, write->is_whole ? OBSCURE : COPIED);
  else
    connect(combine(result, write->address), c->contents, INTO_VARIABLE);
}

value *trace_assignment(tree target, tree stored, value *result) {
  if (TREE_CLOBBER_P(stored) && !lang_GNU_Fortran())
    return NULL;
  place p = trace_place(target);
  if (TREE_CODE_LENGTH(TREE_CODE(stored)) == 2 && TREE_OPERAND(stored, 0) == target &&
      TREE_SIDE_EFFECTS(stored) && TREE_CODE_CLASS(TREE_CODE(stored)) == tcc_expression) { // x++
    access_place(READ, p, target);
    result = contents_of(p, target);
  }
  note_write(access_place(WRITE, p, target), stored, result);
  return result;
}

// Fortran clobbers an intent(out) argument just before the call that sets it.
static step *clobbering_of(tree object) {
  STRIP_NOPS(object);
  if (INDIRECT_REF_P(object))
    object = TREE_OPERAND(object, 0);
  const cell *c = is_variable(object) ? cell_of(object, here.in) : NULL;
  step *last = c && !c->accesses.is_empty() ? c->accesses[c->accesses.length() - 1] : NULL;
  return last && last->kind == WRITE && TREE_CLOBBER_P(last->stored) ? last : NULL;
}

value *trace_call(tree call, bool is_result_used) {
  value *arguments = callee_of(call) ? NULL : trace(TREE_OPERAND(call, 1));
  auto_vec<step *, 4> outputs;
  auto_vec<cell *, 4> lent;
  for (unsigned i = 0; i < argument_count(call); i++) {
    tree passed = argument(call, i);
    while (passed && CONVERT_EXPR_P(passed))
      passed = TREE_OPERAND(passed, 0);
    cell *behind = passed ? object_behind(passed) : NULL;
    if (!behind && (!passed || TREE_CODE(passed) != ADDR_EXPR)) {
      arguments = combine(arguments, trace(passed));
      continue;
    }
    tree object = behind ? passed : TREE_OPERAND(passed, 0);
    enum step_kind use = use_of_argument(call, i);
    if (use == WRITE) {
      outputs.safe_push(access_place(WRITE, trace_place(object), object));
      note_write(outputs.last(), call, NULL);
    } else if (step *clobber = clobbering_of(object)) {
      outputs.safe_push(clobber);
    } else {
      unsigned before = traced.steps.length();
      arguments = combine(arguments, trace_address(object, use));
      if (use == ESCAPE && traced.steps.length() > before && traced.steps.last()->kind == ESCAPE)
        lent.safe_push(traced.steps.last()->object);
    }
  }
  if (unsigned effects = effects_of_call(call, is_result_used && !VOID_TYPE_P(TREE_TYPE(call))))
    add_event(call, effects)->address = arguments;
  if (is_called(call, "omp_set_num_threads") && integer_onep(bare(argument(call, 0))))
    traced.sets_one_thread = true;
  unsigned variation = variation_of_call(call);
  value *result =
      variation ? combine(passed_on(arguments, AS_SUBSCRIPT), new_value(variation)) : arguments;
  // The callee may set what it has the address of from any of its arguments.
  for (cell *c : lent)
    if (!c->is_iterator && !is_common_storage(c))
      connect(result, c->contents, INTO_VARIABLE);
  for (step *output : outputs) {
    output->result = result;
    output->stored = call;
    if (output->object)
      connect(result, output->object->contents, INTO_VARIABLE);
  }
  return result;
}
