// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the notes, and reads their operands and the branches of a metadirective.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "read/noted.h"
#include "read/reader.h"

struct note_walk {
  tree scope;
  const note_walk *outer;      // That of the next scope.
  vec<found_note> *loop_notes; // For the innermost directive that has loops.
};

tree declared_as(tree stmt, const char *prefix) {
  for (tree decl = TREE_CODE(stmt) == BIND_EXPR ? BIND_EXPR_VARS(stmt) : NULL_TREE; decl;
       decl = DECL_CHAIN(decl))
    if (DECL_NAME(decl) && startswith(IDENTIFIER_POINTER(DECL_NAME(decl)), prefix))
      return decl;
  return NULL_TREE;
}

static void hide(tree decl) {
  DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = true;
}

static const note *note_at(tree stmt) {
  tree decl = declared_as(stmt, NOTE_PREFIX);
  const note *found = decl ? find_note(IDENTIFIER_POINTER(DECL_NAME(decl))) : NULL;
  if (found)
    hide(decl);
  return found;
}

static bool opens_scope(tree stmt) {
  tree decl = TREE_CODE(stmt) == MODIFY_EXPR ? TREE_OPERAND(stmt, 0) : NULL_TREE;
  return decl && VAR_P(decl) && DECL_NAME(decl) && id_equal(DECL_NAME(decl), SCOPE_NAME);
}

// Of each outer ASSOCIATE, leaves only the body. A label for EXIT follows that.
static tree strip_scopes(tree *slot, int *, void *) {
  if (TREE_CODE(*slot) != STATEMENT_LIST)
    return NULL_TREE;
  for (tree_stmt_iterator i = tsi_start(*slot); !tsi_end_p(i);) {
    bool is_scope = opens_scope(tsi_stmt(i));
    if (is_scope) {
      hide(TREE_OPERAND(tsi_stmt(i), 0));
      tsi_delink(&i);
    }
    tsi_next(&i);
    if (is_scope && !tsi_end_p(i) && TREE_CODE(tsi_stmt(i)) == LABEL_EXPR)
      tsi_delink(&i);
  }
  return NULL_TREE;
}

// ---- Operands ----

// One that took several statements to compute stays a block, with a value.
static tree value_of(tree block, tree decl) {
  hide(decl);
  if (TREE_CODE(BIND_EXPR_BODY(block)) == STATEMENT_LIST) {
    tree_stmt_iterator last = tsi_last(BIND_EXPR_BODY(block));
    if (TREE_CODE(tsi_stmt(last)) == LABEL_EXPR)
      tsi_delink(&last);
  }
  tree only = expr_single(BIND_EXPR_BODY(block));
  if (only && TREE_CODE(only) == MODIFY_EXPR && TREE_OPERAND(only, 0) == decl)
    return TREE_OPERAND(only, 1);
  tree body = NULL_TREE;
  append_to_statement_list_force(BIND_EXPR_BODY(block), &body);
  append_to_statement_list_force(decl, &body);
  BIND_EXPR_BODY(block) = body;
  TREE_TYPE(block) = TREE_TYPE(body) = TREE_TYPE(decl);
  return block;
}

static tree collect_operand(tree *slot, int *descend, void *operands) {
  if (tree decl = declared_as(*slot, OPERAND_NAME)) {
    ((vec<tree> *)operands)->safe_push(value_of(*slot, decl));
    *slot = build_empty_stmt(input_location);
    *descend = false;
  }
  return NULL_TREE;
}

void list_operands(const found_note *n, vec<tree> *operands) {
  walk_tree(&BIND_EXPR_BODY(n->block), collect_operand, operands, NULL);
}

static tree collect_assignment(tree *slot, int *, void *assignments) {
  tree set = TREE_CODE(*slot) == MODIFY_EXPR ? TREE_OPERAND(*slot, 0) : NULL_TREE;
  if (set && VAR_P(set) && DECL_NAME(set) && id_equal(DECL_NAME(set), OPERAND_NAME)) {
    hide(set);
    ((vec<tree *> *)assignments)->safe_push(slot);
  }
  return NULL_TREE;
}

void list_operand_assignments(const found_note *n, vec<tree *> *assignments) {
  walk_tree(&BIND_EXPR_BODY(n->block), collect_assignment, assignments, NULL);
}

tree add_hidden_variable(tree scope, tree type, const char *name) {
  tree variable = create_tmp_var_raw(type, name);
  DECL_CONTEXT(variable) = current_function_decl;
  DECL_CHAIN(variable) = BIND_EXPR_VARS(scope);
  return BIND_EXPR_VARS(scope) = variable;
}

tree as_condition(const note *n, tree operand) {
  if (TREE_CODE(TREE_TYPE(operand)) == BOOLEAN_TYPE)
    return operand;
  error_at(n->location, "expected a scalar LOGICAL expression as the condition");
  return boolean_true_node;
}

// ---- Markers ----

// gfortran does not declare it.
static tree marker_function(void) {
  static tree function;
  if (!function) {
    function = build_fn_decl("__builtin_prefetch",
                             build_varargs_function_type_list(void_type_node, ptr_type_node, NULL));
    set_decl_built_in_function(function, BUILT_IN_NORMAL, BUILT_IN_PREFETCH);
    keep_trees(&function, 1);
  }
  return function;
}

tree build_marker(const note *n, const vec<tree> &operands) {
  auto_vec<tree, 8> arguments;
  arguments.quick_push(null_pointer_node);
  arguments.quick_push(build_int_cst(integer_type_node, n->tag));
  arguments.safe_splice(operands);
  tree marker =
      build_call_array_loc(n->location, void_type_node, build_fold_addr_expr(marker_function()),
                           arguments.length(), arguments.address());
  TREE_SIDE_EFFECTS(marker) = true;
  return marker;
}

tree build_marker_node(const note *n, const vec<tree> &operands) {
  tree node = build_omp_clause(n->location, OMP_CLAUSE_DEPEND);
  OMP_CLAUSE_DEPEND_KIND(node) = OMP_CLAUSE_DEPEND_INOUT;
  OMP_CLAUSE_DECL(node) = build_marker(n, operands);
  return node;
}

static tree statement_marker(const found_note *n) {
  auto_vec<tree, 1> operands;
  list_operands(n, &operands);
  if (n->text->tag == MARK_HOLDS)
    operands[0] = as_condition(n->text, operands[0]);
  if (n->text->tag == MARK_TASKGRAPH)
    for (int reset_or_if : {1, 2})
      operands[reset_or_if] = as_condition(n->text, operands[reset_or_if]);
  if (n->text->name)
    operands.safe_insert(0, string_for(n->text->name));
  for (const char *name : n->text->variables)
    operands.safe_push(string_for(name));
  return n->text->tag == MARK_ONLY_PARSED ? build_empty_stmt(n->text->location)
                                          : build_marker(n->text, operands);
}

// ---- Metadirectives ----

tree string_for(const char *text) {
  return build_string_literal(strlen(text) + 1, text);
}

static tree when_marker(const found_note *n) {
  auto_vec<tree, 8> written, operands;
  list_operands(n, &written);
  written.reverse();
  operands.safe_push(constant_boolean_node(n->text->count > 0, boolean_type_node));
  for (const noted_trait &t : n->text->traits) {
    operands.safe_push(string_for(t.set));
    operands.safe_push(string_for(t.name));
    operands.safe_push(t.has_score ? written.pop() : string_for(""));
    operands.safe_push(t.property                   ? string_for(t.property)
                       : strcmp(t.set, "user") == 0 ? as_condition(n->text, written.pop())
                                                    : written.pop());
  }
  return build_marker(n->text, operands);
}

static bool ends_branch(tree stmt) {
  const note *n = note_at(stmt);
  return n && (n->role == NOTE_LAST_BRANCH_END || (n->role == NOTE_BRANCH && n->index > 0));
}

// `i` is at the note of a branch. Takes that and all after it, to the end of the metadirective.
static tree take_branches(tree_stmt_iterator *i) {
  found_note n = {note_at(tsi_stmt(*i)), tsi_stmt(*i)};
  gcc_assert(n.text);
  tsi_delink(i);
  if (n.text->role == NOTE_LAST_BRANCH_END)
    return build_empty_stmt(n.text->location);
  tree body = alloc_stmt_list();
  while (!tsi_end_p(*i) && !ends_branch(tsi_stmt(*i))) {
    const note *inner = note_at(tsi_stmt(*i));
    bool is_nested = inner && inner->role == NOTE_BRANCH;
    append_to_statement_list_force(is_nested ? take_branches(i) : tsi_stmt(*i), &body);
    if (!is_nested)
      tsi_delink(i);
  }
  if (tsi_end_p(*i)) {
    error_at(n.text->location, "the statements of this %<metadirective%> are not a whole block");
    return body;
  }
  tree test = build2(COMPOUND_EXPR, boolean_type_node, when_marker(&n), boolean_true_node);
  return build3_loc(n.text->location, COND_EXPR, void_type_node, test, body, take_branches(i));
}

static void gather_branches(tree list) {
  for (tree_stmt_iterator i = tsi_start(list); !tsi_end_p(i);) {
    const note *n = note_at(tsi_stmt(i));
    if (n && n->role == NOTE_BRANCH) {
      tree branches = take_branches(&i);
      tsi_link_before(&i, branches, TSI_SAME_STMT);
    } else {
      tsi_next(&i);
    }
  }
}

// ---- The walk ----

// The innermost scope is that of the statements, and has the variables of the BLOCKs among them.
static tree declaring_scope(const note_walk *walk, const char *name) {
  do
    walk = walk->outer;
  while (walk && walk->scope && !variable_called(walk->scope, name));
  return walk ? walk->scope : NULL_TREE;
}

static tree replacement_for(const found_note *n, const note_walk *walk) {
  switch (n->text->role) {
  case NOTE_STATEMENT: return statement_marker(n);
  case NOTE_DECLARED:
    hold_declared_allocation(n, declaring_scope(walk, n->text->name));
    return build_empty_stmt(n->text->location);
  case NOTE_ALLOCATED:
  case NOTE_ALIGNMENT: hold_allocation(n); return build_empty_stmt(n->text->location);
  case NOTE_ALLOCATED_END: end_allocations(); return build_empty_stmt(n->text->location);
  case NOTE_TEAM_SIZE: hold_team_size(n); return build_empty_stmt(n->text->location);
  case NOTE_TEAMS_IF: hold_teams_condition(n); return build_empty_stmt(n->text->location);
  case NOTE_ORDERING: hold_ordering(); return build_empty_stmt(n->text->location);
  case NOTE_SECTION: hold_section(n, walk->scope); return n->block;
  case NOTE_INDUCTION: return start_induction(n, walk->scope);
  case NOTE_CLOSED_FORM: return read_closed_form(n);
  case NOTE_BOUNDS:
  case NOTE_LOOPS:
    gcc_assert(walk->loop_notes);
    walk->loop_notes->safe_push(*n);
    return build_empty_stmt(n->text->location);
  case NOTE_BRANCH:
  case NOTE_LAST_BRANCH_END: return build_empty_stmt(n->text->location); // After an error.
  default: return hold_clause_note(n, walk->scope);
  }
}

bool has_loop_headers(tree stmt) {
  enum directive directive = is_gcc_directive(stmt) ? directive_of(stmt) : DIR_NONE;
  return directive != DIR_NONE && has_trait(directive, LOOPS) && OMP_FOR_INIT(stmt);
}

static tree visit(tree *slot, int *descend, void *data) {
  note_walk inner = *(note_walk *)data;
  restore_taskwait(slot);
  redirect_allocation(*slot);
  restore_ordering(*slot);
  if (is_gcc_directive(*slot))
    apply_clause_notes(slot);
  tree t = *slot;
  *descend = false;
  if (const note *text = note_at(t)) {
    found_note n = {text, t};
    *slot = replacement_for(&n, &inner);
  } else if (hold_allocator_copy(t)) {
    *slot = build_empty_stmt(EXPR_LOCATION(t));
  } else if (TREE_CODE(t) == BIND_EXPR) {
    inner.scope = t;
    inner.outer = (const note_walk *)data;
    walk_tree(&BIND_EXPR_BODY(t), visit, &inner, NULL);
  } else if (has_loop_headers(t)) {
    auto_vec<found_note, 4> notes;
    inner.loop_notes = &notes;
    walk_tree(&OMP_FOR_BODY(t), visit, &inner, NULL);
    if (!notes.is_empty())
      (notes[0].text->role == NOTE_BOUNDS ? apply_bound_notes : apply_loop_notes)(slot, notes);
  } else {
    if (TREE_CODE(t) == STATEMENT_LIST)
      gather_branches(t);
    *descend = TREE_CODE(t) == STATEMENT_LIST ||
               (EXPR_P(t) && VOID_TYPE_P(TREE_TYPE(t) ?: void_type_node));
  }
  return NULL_TREE;
}

void read_notes(tree *body) {
  note_walk walk = {NULL_TREE, NULL, NULL};
  widen_counted_loops(body);
  mark_group_variables(body);
  add_named_variants(body);
  if (!find_note(NOTE_PREFIX "0"))
    return;
  walk_tree_without_duplicates(body, strip_scopes, NULL);
  walk_tree(body, visit, &walk, NULL);
  apply_declared_allocations();
  forget_inductions();
}
