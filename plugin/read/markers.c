// SPDX-License-Identifier: GPL-3.0-or-later
// A marker's tag and operands, and the markers that are statements.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "front/front.h"
#include "gcc/preprocessor.h"
#include "read/markers.h"
#include "target/target.h"

enum { TAG_ARGUMENT = 1, FIRST_OPERAND };

marker_tag tag_of(tree expr) {
  tree callee = TREE_CODE(expr) == CALL_EXPR ? get_callee_fndecl(expr) : NULL_TREE;
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_PREFETCH) ||
      call_expr_nargs(expr) < FIRST_OPERAND)
    return NO_MARKER;
  tree tag = tree_strip_any_location_wrapper(CALL_EXPR_ARG(expr, TAG_ARGUMENT));
  return tree_fits_shwi_p(tag) && IN_RANGE(tree_to_shwi(tag), NO_MARKER, MARKERS_END - 1)
             ? (marker_tag)tree_to_shwi(tag)
             : NO_MARKER;
}

static tree stop_at_marker(tree *slot, int *, void *) {
  return tag_of(*slot) == NO_MARKER ? NULL_TREE : *slot;
}

tree find_marker(tree expr) {
  return walk_tree_without_duplicates(&expr, stop_at_marker, NULL);
}

int operand_count(tree marker) {
  return call_expr_nargs(marker) - FIRST_OPERAND;
}

tree marker_operand(tree marker, int index) {
  return CALL_EXPR_ARG(marker, FIRST_OPERAND + index);
}

tree addressed_operand(tree marker, int index) {
  tree address = marker_operand(marker, index);
  STRIP_NOPS(address);
  return TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : address;
}

tree marker_of_branch(tree stmt, marker_tag tag) {
  if (TREE_CODE(stmt) != COND_EXPR)
    return NULL_TREE;
  tree test = COND_EXPR_COND(stmt);
  while (CONVERT_EXPR_P(test) || TREE_CODE(test) == CLEANUP_POINT_EXPR ||
         TREE_CODE(test) == NE_EXPR || TREE_CODE(test) == COMPOUND_EXPR)
    test = TREE_OPERAND(test, 0);
  return tag_of(test) == tag ? test : NULL_TREE;
}

tree on_its_own(tree operand) {
  return lang_GNU_CXX() ? fold_build_cleanup_point_expr(TREE_TYPE(operand), operand) : operand;
}

// Without optimisation, the front ends leave constexpr calls and constant variables as they are.
tree integer_operand(tree marker, int index, const char *clause) {
  tree operand = marker_operand(marker, index);
  if (error_operand_p(operand))
    return error_mark_node;
  if (!INTEGRAL_TYPE_P(TREE_TYPE(operand))) {
    error_at(EXPR_LOCATION(marker), "expected an integer in %qs, not a %qT", clause,
             TREE_TYPE(operand));
    return error_mark_node;
  }
  tree folded = fold_as_constant(operand);
  return TREE_CODE(folded) == INTEGER_CST ? folded : on_its_own(operand);
}

tree condition_operand(tree marker) {
  tree operand = marker_operand(marker, 0);
  return error_operand_p(operand) ? boolean_false_node : on_its_own(is_nonzero(operand));
}

const char *string_operand(tree marker, int index) {
  tree operand = marker_operand(marker, index);
  return error_operand_p(operand) ? NULL : c_getstr(tree_strip_nop_conversions(operand));
}

// ---- Statements ----

static marker_tag next_doacross = NO_MARKER; // For the `ordered` that follows.
static tree announcement; // The marker for the `sections`, `master` or `atomic` that follows.

enum directive directive_of_marker(tree call) {
  switch (tag_of(call)) {
  case MARK_HOLDS: return DIR_ASSUME;
  case MARK_INOUTSET_OBJECT:
  case MARK_ALL_MEMORY_OBJECT: return DIR_DEPOBJ;
  default: return DIR_NONE;
  }
}

// The parser has made a `depobj` set its object to what it does know. Ours follows, to correct
// that.
clause *clause_of_statement_marker(tree marker) {
  marker_tag tag = tag_of(marker);
  clause *c = new_clause(tag == MARK_HOLDS             ? CLAUSE_HOLDS
                         : tag == MARK_INOUTSET_OBJECT ? CLAUSE_INOUTSET
                                                       : CLAUSE_ALL_MEMORY,
                         EXPR_LOCATION(marker));
  c->value = tag == MARK_HOLDS ? condition_operand(marker) : marker_operand(marker, 0);
  return c;
}

static tree read_error(tree marker) {
  enum { IS_FATAL, IS_AT_EXECUTION, MESSAGE };
  bool is_fatal = integer_onep(integer_operand(marker, IS_FATAL, "severity"));
  bool is_at_execution = integer_onep(integer_operand(marker, IS_AT_EXECUTION, "at"));
  tree message = operand_count(marker) > MESSAGE ? marker_operand(marker, MESSAGE) : NULL_TREE;
  const char *text = message ? string_operand(marker, MESSAGE) : "";
  if (is_at_execution && (!message || POINTER_TYPE_P(TREE_TYPE(message))))
    return error_directive_call(is_fatal, message);
  if (text && !is_at_execution)
    report_error_directive(EXPR_LOCATION(marker), is_fatal, text);
  else
    error_at(EXPR_LOCATION(marker), "expected a string in %<message%>");
  return build_empty_stmt(EXPR_LOCATION(marker));
}

// Nothing else has the variables' addresses.
static tree read_iteration(tree marker) {
  tree statements = NULL_TREE;
  for (int question = 0; question < ITERATION_QUESTIONS; question++) {
    tree answer = addressed_operand(marker, question);
    tree call = build_call_expr_loc(EXPR_LOCATION(marker), iteration_marker(), 1,
                                    build_int_cst(integer_type_node, question));
    if (VAR_P(answer) && !DECL_HAS_VALUE_EXPR_P(answer))
      TREE_ADDRESSABLE(answer) = false;
    tree statement =
        build2(MODIFY_EXPR, void_type_node, answer, fold_convert(TREE_TYPE(answer), call));
    statements =
        statements ? build2(COMPOUND_EXPR, void_type_node, statements, statement) : statement;
  }
  return statements;
}

bool read_statement_marker(tree *slot) {
  marker_tag tag = tag_of(*slot);
  if (tag == MARK_SCOPE || tag == MARK_MASKED || tag == MARK_COMPARE || tag == MARK_TASKGRAPH) {
    announcement = *slot;
    *slot = build_empty_stmt(EXPR_LOCATION(*slot));
    return true;
  }
  if (tag == MARK_REPLAYED || tag == MARK_POOL || tag == MARK_TRANSPARENT) {
    (tag == MARK_REPLAYED ? keep_replay_marker : keep_task_marker)(*slot);
    *slot = build_empty_stmt(EXPR_LOCATION(*slot));
    return true;
  }
  if (tag == MARK_ERROR || tag == MARK_ITERATION) {
    *slot = tag == MARK_ERROR ? read_error(*slot) : read_iteration(*slot);
    return true;
  }
  if (tag == MARK_DOACROSS || tag == MARK_PREVIOUS) {
    next_doacross = tag;
    *slot = build_empty_stmt(EXPR_LOCATION(*slot));
    return true;
  }
  // Such a bound is of a loop that turned out not to be the directive's.
  bool has_no_effect = tag == MARK_BOUND || tag == MARK_ONLY_PARSED;
  if (has_no_effect)
    *slot = void_node;
  return has_no_effect;
}

enum directive announced_directive(enum directive carrier) {
  marker_tag tag = announcement ? tag_of(announcement) : NO_MARKER;
  if (tag == MARK_TASKGRAPH && carrier == DIR_TASKGROUP)
    return DIR_TASKGRAPH;
  return tag == MARK_SCOPE && carrier == DIR_SECTIONS  ? DIR_SCOPE
         : tag == MARK_MASKED && carrier == DIR_MASTER ? DIR_MASKED
                                                       : carrier;
}

static tree unwrap_section(tree *slot, int *, void *) {
  return TREE_CODE(*slot) == OMP_SECTION ? *slot = OMP_SECTION_BODY(*slot) : NULL_TREE;
}

void complete_announced(region *r) {
  tree marker = announcement;
  announcement = NULL_TREE;
  if (r->directive == DIR_SCOPE)
    walk_tree(&ANCHORED_BODY(r->anchor), unwrap_section, NULL, NULL);
  else if (r->directive == DIR_TASKGRAPH)
    read_graph_clauses(r, marker);
  else if (operand_count(marker))
    r->clauses = clause_for(marker, CLAUSE_FILTER, integer_operand(marker, 0, "filter"));
}

struct atomic_stand_in {
  tree variable, address;
};

static tree read_through_address(tree *slot, int *descend, void *data) {
  const atomic_stand_in *s = (const atomic_stand_in *)data;
  if (*slot == s->variable) {
    *slot = build1(INDIRECT_REF, TREE_TYPE(s->variable), s->address);
    *descend = false;
  }
  return NULL_TREE;
}

void apply_compare_marker(atomic_operation *operation) {
  tree marker = announcement;
  if (!marker || tag_of(marker) != MARK_COMPARE)
    return;
  announcement = NULL_TREE;
  atomic_stand_in old = {addressed_operand(marker, 0), operation->address};
  operation->new_value = fold_convert(TREE_TYPE(old.variable), marker_operand(marker, 1));
  walk_tree(&operation->new_value, read_through_address, &old, NULL);
}

void apply_doacross_marker(region *ordered) {
  clause *c = find_clause(ordered, CLAUSE_DOACROSS);
  if (c && next_doacross != NO_MARKER)
    c->modifiers &= ~MOD_AS_DEPEND;
  if (c && next_doacross == MARK_PREVIOUS)
    c->doacross.kind = SINK_ON_PREVIOUS;
  next_doacross = NO_MARKER;
}
