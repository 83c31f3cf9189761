// SPDX-License-Identifier: GPL-3.0-or-later
// interop.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lower/constructs/interop.h"

// The handle is an integer, which a reference or Fortran's dummy argument points to.
tree interop_object(tree clause) {
  tree object = OMP_CLAUSE_DECL(clause);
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
  call.device = clause_operand(r, OMP_CLAUSE_DEVICE);
  call.flags = find_clause(r, OMP_CLAUSE_NOWAIT) ? GOMP_INTEROP_FLAG_NOWAIT : 0;
  call.dependences = build_dependences(r, &heap);
  FOR_EACH_CLAUSE (clause, r) {
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_INIT)
      add_interop_init(&call, interop_object(clause), OMP_CLAUSE_INIT_TARGET(clause),
                       OMP_CLAUSE_INIT_TARGETSYNC(clause), OMP_CLAUSE_INIT_PREFER_TYPE(clause));
    else if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_USE)
      call.used.safe_push(interop_object(clause));
    else if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DESTROY)
      call.destroyed.safe_push(address_of(interop_object(clause)));
  }
  emit_interop(&call);
  free_buffer(heap);
}
