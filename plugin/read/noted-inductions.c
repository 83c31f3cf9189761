// SPDX-License-Identifier: GPL-3.0-or-later
// The notes of fortran-front/induction.c.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "fortran/fortran.h"
#include "fortran/objects.h"
#include "read/noted.h"

struct noted_induction {
  int number;
  tree first, step;
};

static vec<noted_induction> inductions; // The last is the nearest.
static unsigned waiting;                // How many of the last have yet to meet their directive.

static bool is_numeric(tree type) {
  return TREE_CODE(type) == INTEGER_TYPE || SCALAR_FLOAT_TYPE_P(type) ||
         TREE_CODE(type) == COMPLEX_TYPE;
}

static tree converted(const note *n, tree type, tree value) {
  if (TYPE_MAIN_VARIANT(type) == TYPE_MAIN_VARIANT(TREE_TYPE(value)))
    return value;
  if (is_numeric(type) && is_numeric(TREE_TYPE(value)))
    return convert(type, value);
  error_at(n->location, "expected a step of the type that %<declare induction%> gives");
  return build_zero_cst(type);
}

static bool check_built_in(const note *n, tree type, tree step) {
  if (is_numeric(type) && is_numeric(step) &&
      (TREE_CODE(step) == INTEGER_TYPE || TREE_CODE(step) == TREE_CODE(type) ||
       TREE_CODE(type) == COMPLEX_TYPE))
    return true;
  error_at(n->location, "expected a numeric scalar, and a step that its type can hold");
  return false;
}

// Its bytes are kept.
static bool check_plain(const note *n, tree *operand) {
  if (POINTER_TYPE_P(TREE_TYPE(*operand)))
    *operand = build_fold_indirect_ref(*operand);
  tree type = TREE_TYPE(*operand);
  if (TREE_CODE(type) != ARRAY_TYPE && !is_descriptor_type(type) && !is_class_container(type) &&
      !holds_allocations(*operand))
    return true;
  sorry_at(n->location, "in Fortran, %<induction%> takes no array, string or polymorphic object, "
                        "and no allocatable components");
  return false;
}

tree start_induction(const found_note *n, tree scope) {
  enum { VARIABLE, STEP, OPERANDS };
  auto_vec<tree, OPERANDS> operands;
  list_operands(n, &operands);
  bool is_declared = n->text->count;
  if (is_declared
          ? !check_plain(n->text, &operands[VARIABLE]) || !check_plain(n->text, &operands[STEP])
          : !check_built_in(n->text, TREE_TYPE(operands[VARIABLE]), TREE_TYPE(operands[STEP])))
    return build_empty_stmt(n->text->location);
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(operands[VARIABLE]));
  tree step = is_declared ? TYPE_MAIN_VARIANT(TREE_TYPE(operands[STEP])) : type;
  noted_induction i = {n->text->index, add_hidden_variable(scope, type, "first"),
                       add_hidden_variable(scope, step, "step")};
  inductions.safe_push(i);
  waiting++;
  return build2(
      COMPOUND_EXPR, void_type_node,
      build2(MODIFY_EXPR, void_type_node, i.first, operands[VARIABLE]),
      build2(MODIFY_EXPR, void_type_node, i.step, converted(n->text, step, operands[STEP])));
}

// The tasks may outlive the values.
static tree copy_into_tasks(tree *slot, int *, void *) {
  for (unsigned i = inductions.length() - waiting;
       TREE_CODE(*slot) == OMP_TASKLOOP && i < inductions.length(); i++) {
    for (tree decl : {inductions[i].first, inductions[i].step}) {
      tree node = build_omp_clause(EXPR_LOCATION(*slot), OMP_CLAUSE_FIRSTPRIVATE);
      OMP_CLAUSE_DECL(node) = decl;
      OMP_FOR_CLAUSES(*slot) = chainon(node, OMP_FOR_CLAUSES(*slot));
    }
  }
  return has_loop_headers(*slot) ? *slot : NULL_TREE;
}

void apply_inductions(tree stmt) {
  if (waiting)
    walk_tree(&stmt, copy_into_tasks, NULL, NULL);
  waiting = 0;
}

// ---- In the body ----

struct closed_form {
  const note *text;
  const noted_induction *induction;
  tree number;
};

static tree give_value(tree *slot, int *, void *data) {
  const closed_form *form = (const closed_form *)data;
  tree set = TREE_CODE(*slot) == MODIFY_EXPR ? TREE_OPERAND(*slot, 0) : NULL_TREE;
  tree name = set && VAR_P(set) ? DECL_NAME(set) : NULL_TREE;
  tree value = !name                         ? NULL_TREE
               : id_equal(name, FIRST_NAME)  ? form->induction->first
               : id_equal(name, STEP_NAME)   ? form->induction->step
               : id_equal(name, NUMBER_NAME) ? form->number
                                             : NULL_TREE;
  if (value) {
    DECL_ARTIFICIAL(set) = DECL_IGNORED_P(set) = true;
    TREE_OPERAND(*slot, 1) = converted(form->text, TREE_TYPE(set), value);
  }
  return NULL_TREE;
}

static tree answer_to(iteration_question question, location_t location) {
  return build_call_expr_loc(location, iteration_marker(), 1,
                             build_int_cst(integer_type_node, question));
}

// An assignment in the text would draw gfortran's warnings about conversions.
static void assign_result(const found_note *n, const noted_induction *i) {
  enum { VARIABLE, RESULT, OPERANDS };
  auto_vec<tree *, OPERANDS> assignments;
  list_operand_assignments(n, &assignments);
  tree variable = TREE_OPERAND(*assignments[VARIABLE], 1);
  if (assignments.length() < OPERANDS) { // The program's own statements follow.
    *assignments[VARIABLE] =
        build2(MODIFY_EXPR, void_type_node, build_fold_indirect_ref(variable), i->first);
    return;
  }
  while (CONVERT_EXPR_P(variable) || TREE_CODE(variable) == PAREN_EXPR ||
         TREE_CODE(variable) == NON_LVALUE_EXPR)
    variable = TREE_OPERAND(variable, 0);
  *assignments[VARIABLE] = build_empty_stmt(n->text->location);
  *assignments[RESULT] =
      build2(MODIFY_EXPR, void_type_node, variable,
             convert(TREE_TYPE(variable), TREE_OPERAND(*assignments[RESULT], 1)));
}

tree read_closed_form(const found_note *n) {
  location_t location = n->text->location;
  closed_form form = {n->text, NULL, answer_to(ITERATION_NUMBER, location)};
  for (const noted_induction &i : inductions)
    form.induction = i.number == n->text->index ? &i : form.induction;
  if (!form.induction) // After an error.
    return build_empty_stmt(location);
  bool is_final = n->text->count == AFTER_LAST_ITERATION;
  form.number = add_constant(form.number, is_final);
  walk_tree(&BIND_EXPR_BODY(n->block), give_value, &form, NULL);
  assign_result(n, form.induction);
  if (n->text->count == IN_EACH_ITERATION)
    return n->block;
  return build3_loc(location, COND_EXPR, void_type_node,
                    is_nonzero(answer_to(is_final ? IS_LAST_ITERATION : STARTS_CHUNK, location)),
                    n->block, build_empty_stmt(location));
}

void forget_inductions(void) {
  inductions.truncate(waiting = 0);
}
