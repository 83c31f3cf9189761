// SPDX-License-Identifier: GPL-3.0-or-later
// The linear clause: in each iteration, the variable starts at first value + number * step.
#include "gcc/bridge.h"

#include "lower/loops/loops.h"

#define FOR_EACH_LINEAR(v, r)                                                                      \
  FOR_EACH_COPY (v, r)                                                                             \
    if ((v)->sharing & LINEAR)

static tree step_of(const variable *v) {
  return v->linear_clause->value;
}

// A scalar is set in every iteration. A Fortran array, allocatable or optional argument is moved
// once for each chunk, and `linear_value` is then the iteration that it stands at.
void prepare_linears(region *r) {
  FOR_EACH_LINEAR (v, r)
    v->copy->linear_value = copies_as_value(v)
                                ? temporary(TYPE_MAIN_VARIANT(v->copy->type), get_name(v->decl))
                                : temporary_with(count_constant(0), "iteration");
}

static void move_in_place(variable *v, tree distance) {
  copy *c = v->copy;
  tree absent = begin_if_present(v);
  distance = evaluate(fold_convert(TREE_TYPE(step_of(v)), distance));
  if (lang_hooks.decls.omp_private_outer_ref(v->decl)) { // The hook allocates afresh.
    tree old = temporary_with(c->object, NULL);
    emit_from_hook(
        lang_hooks.decls.omp_clause_linear_ctor(v->linear_clause->node, c->object, old, distance));
    emit_from_hook(lang_hooks.decls.omp_clause_dtor(v->linear_clause->node, old));
  } else if (TREE_CODE(c->type) == ARRAY_TYPE) {
    emit_from_hook(lang_hooks.decls.omp_clause_linear_ctor(v->linear_clause->node, c->object,
                                                           c->object, distance));
  } else {
    emit_assign(c->object, advance(c->object, distance));
  }
  end_if(absent);
}

void start_linears(region *r, tree first_iteration) {
  FOR_EACH_LINEAR (v, r) {
    copy *c = v->copy;
    if (copies_as_value(v)) {
      emit_assign(c->linear_value,
                  advance(c->source, binary(MULT_EXPR, first_iteration, step_of(v))));
    } else {
      move_in_place(
          v, binary(MULT_EXPR, binary(MINUS_EXPR, first_iteration, c->linear_value), step_of(v)));
      emit_assign(c->linear_value, r->lowering->end);
    }
  }
}

void step_linears(region *r) {
  FOR_EACH_LINEAR (v, r) {
    if (!copies_as_value(v))
      continue;
    tree value = v->copy->linear_value;
    emit_assign(v->copy->object, value);
    emit_assign(value, advance_as_stride(value, step_of(v)));
  }
}
