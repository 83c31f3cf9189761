// SPDX-License-Identifier: GPL-3.0-or-later
// interop.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"
#include "lower/constructs/interop.h"
#include "lower/items/depend.h"

// The handle is an integer, which a reference or Fortran's dummy argument points to.
tree interop_object(struct clause *clause) {
  tree object = clause->item;
  while (POINTER_TYPE_P(TREE_TYPE(object)))
    object = object_at(object, TREE_TYPE(TREE_TYPE(object)));
  return object;
}

void add_interop_init(interop_call *call, tree object, bool target, bool targetsync,
                      tree preferences) {
  call->made.safe_push(address_of(object));
  call->types.safe_push(
      size_int((target ? GOMP_INTEROP_TARGET : 0) | (targetsync ? GOMP_INTEROP_TARGETSYNC : 0)));
  call->preferences.safe_push(preferences ? build_fold_addr_expr(preferences) : null_pointer_node);
}

static tree array_of(tree type, const vec<tree> &values) {
  if (values.is_empty())
    return null_pointer_node;
  tree array = array_temporary(type, values.length(), "interop");
  for (unsigned i = 0; i < values.length(); i++)
    emit_assign(element(array, i), values[i]);
  return address_of(array);
}

void emit_interop(const interop_call *call) {
  tree made = array_of(ptr_type_node, call->made), types = array_of(integer_type_node, call->types);
  tree preferences = array_of(ptr_type_node, call->preferences);
  tree used = array_of(ptr_type_node, call->used);
  tree destroyed = array_of(ptr_type_node, call->destroyed);
  emit(runtime_call(
      RT_GOMP_interop, call->device ? call->device : ssize_int(GOMP_DEVICE_DEFAULT_OMP_61),
      size_int(call->made.length()), made, types, preferences, size_int(call->used.length()), used,
      size_int(call->destroyed.length()), destroyed, size_int(call->flags),
      call->dependences ? call->dependences : null_pointer_node));
}

void lower_interop(region *r) {
  interop_call call = {};
  tree heap;
  call.device = clause_value(r, CLAUSE_DEVICE);
  call.flags = find_clause(r, CLAUSE_NOWAIT) ? GOMP_INTEROP_FLAG_NOWAIT : 0;
  call.dependences = build_dependences(r, &heap);
  FOR_EACH_CLAUSE (clause, r) {
    if (clause->kind == CLAUSE_INIT)
      add_interop_init(&call, interop_object(clause), has_modifier(clause, MOD_TARGET),
                       has_modifier(clause, MOD_TARGETSYNC), clause->value);
    else if (clause->kind == CLAUSE_USE)
      call.used.safe_push(interop_object(clause));
    else if (clause->kind == CLAUSE_DESTROY)
      call.destroyed.safe_push(address_of(interop_object(clause)));
  }
  emit_interop(&call);
  free_buffer(heap);
}
