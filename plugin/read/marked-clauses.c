// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the markers among a directive's `depend` clauses into the clauses that they stand for, and
// the carriers of `dispatch` and `interop` into those statements.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "variants/variants.h"
#include "read/markers.h"

static tree new_clause(tree marker, omp_clause_code code, tree operand) {
  if (operand == error_mark_node)
    return NULL_TREE;
  tree clause = build_omp_clause(EXPR_LOCATION(marker), code);
  if (operand)
    OMP_CLAUSE_OPERAND(clause, 0) = operand;
  return clause;
}

// ---- Variables ----

// The variable whose address an operand is. That of a reference is the reference's own value.
static tree addressed(tree marker, int index) {
  tree address = marker_operand(marker, index);
  STRIP_NOPS(address);
  return TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : address;
}

static tree referred_type(tree object) {
  tree type = TREE_TYPE(object);
  return TREE_CODE(type) == REFERENCE_TYPE ? TREE_TYPE(type) : type;
}

static bool is_named(tree type, const char *name) {
  tree identifier = TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type));
  return identifier && id_equal(identifier, name);
}

static tree handle_operand(tree marker, const char *type_name, bool is_written) {
  tree object = addressed(marker, 0);
  if (error_operand_p(object))
    return error_mark_node;
  if (!is_named(referred_type(object), type_name))
    error_at(EXPR_LOCATION(marker), "expected a variable of type %qs, not %qT", type_name,
             referred_type(object));
  else if (is_written && TYPE_READONLY(referred_type(object)))
    error_at(EXPR_LOCATION(marker), "expected a variable that is not %<const%>");
  else
    return object;
  return error_mark_node;
}

static tree read_action(tree marker, omp_clause_code code, tree earlier) {
  tree object = handle_operand(marker, "omp_interop_t", code != OMP_CLAUSE_USE);
  for (; earlier && object != error_mark_node; earlier = OMP_CLAUSE_CHAIN(earlier)) {
    omp_clause_code other = OMP_CLAUSE_CODE(earlier);
    if ((other == OMP_CLAUSE_INIT || other == OMP_CLAUSE_USE || other == OMP_CLAUSE_DESTROY) &&
        OMP_CLAUSE_DECL(earlier) == object)
      error_at(EXPR_LOCATION(marker), "%qE appears in more than one action of %<interop%>", object);
  }
  tree clause = new_clause(marker, code, object);
  if (clause && code == OMP_CLAUSE_INIT) {
    OMP_CLAUSE_INIT_TARGET(clause) = integer_onep(marker_operand(marker, 1));
    OMP_CLAUSE_INIT_TARGETSYNC(clause) = integer_onep(marker_operand(marker, 2));
  }
  return clause;
}

static tree read_allocator(tree marker) {
  tree variable = handle_operand(marker, "omp_allocator_handle_t", true);
  tree space = integer_operand(marker, 1, "memspace"), traits = addressed(marker, 2);
  if (variable == error_mark_node || space == error_mark_node || error_operand_p(traits))
    return NULL_TREE;
  tree type = TREE_TYPE(traits);
  if (!is_variable(variable) || TREE_CODE(TREE_TYPE(variable)) == REFERENCE_TYPE) {
    sorry_at(EXPR_LOCATION(marker), "%<uses_allocators%> takes no member and no reference");
  } else if (TREE_CODE(space) != INTEGER_CST) {
    error_at(EXPR_LOCATION(marker), "expected a predefined memory space in %<memspace%>");
  } else if (!integer_zerop(traits) &&
             (TREE_CODE(type) != ARRAY_TYPE || !is_named(TREE_TYPE(type), "omp_alloctrait_t") ||
              !TYPE_SIZE(type) || TREE_CODE(TYPE_SIZE(type)) != INTEGER_CST)) {
    error_at(EXPR_LOCATION(marker), "expected an array of %qs of a known size, not %qT",
             "omp_alloctrait_t", type);
  } else {
    tree clause = new_clause(marker, OMP_CLAUSE_USES_ALLOCATORS, variable);
    OMP_CLAUSE_USES_ALLOCATORS_MEMSPACE(clause) = space;
    OMP_CLAUSE_USES_ALLOCATORS_TRAITS(clause) = integer_zerop(traits) ? NULL_TREE : traits;
    return clause;
  }
  return NULL_TREE;
}

static tree read_device_pointer(tree marker) {
  tree pointer = marker_operand(marker, 0);
  if (error_operand_p(pointer))
    return NULL_TREE;
  if (!POINTER_TYPE_P(TREE_TYPE(pointer))) {
    error_at(EXPR_LOCATION(marker), "expected a pointer in %<is_device_ptr%>, not %qT",
             TREE_TYPE(pointer));
    return NULL_TREE;
  }
  while (CONVERT_EXPR_P(pointer) || INDIRECT_REF_P(pointer) || TREE_CODE(pointer) == ADDR_EXPR)
    pointer = TREE_OPERAND(pointer, 0);
  if (is_variable(pointer))
    return new_clause(marker, OMP_CLAUSE_IS_DEVICE_PTR, pointer);
  if (!CONSTANT_CLASS_P(pointer))
    sorry_at(EXPR_LOCATION(marker), "%<is_device_ptr%> on %<dispatch%> takes no member");
  return NULL_TREE;
}

// ---- dispatch ----

// The compiler's own calls that may stand around the one that was written.
static bool converts_or_assigns(tree callee) {
  const char *name = callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
  return callee && (DECL_CXX_CONSTRUCTOR_P(callee) || startswith(name, "__conv_op") ||
                    strcmp(name, "operator=") == 0);
}

static tree callee_of(tree call) { // Of a C++ AGGR_INIT_EXPR too.
  tree address = TREE_OPERAND(call, 1);
  return address && TREE_CODE(address) == ADDR_EXPR &&
                 TREE_CODE(TREE_OPERAND(address, 0)) == FUNCTION_DECL
             ? TREE_OPERAND(address, 0)
             : NULL_TREE;
}

static tree find_written_call(tree *slot, int *descend, void *found) {
  tree t = *slot, *rest;
  if (TREE_CODE(t) == MODIFY_EXPR || TREE_CODE(t) == INIT_EXPR)
    rest = &TREE_OPERAND(t, 1);
  else if (!VL_EXP_CLASS_P(t))
    return NULL_TREE;
  else if (converts_or_assigns(callee_of(t)))
    rest = &TREE_OPERAND(t, TREE_OPERAND_LENGTH(t) - 1);
  else
    return *(*(tree **)found = slot);
  *descend = false;
  return walk_tree(rest, find_written_call, found, NULL);
}

// Gives each variant the attribute in which GCC 15 keeps what `adjust_args` says.
static void note_adjusted_arguments(tree base) {
  static const char name[] = "omp declare variant variant args";
  for (tree attribute = NULL_TREE; (attribute = next_variant(base, attribute));) {
    tree variant = TREE_PURPOSE(TREE_VALUE(attribute)), positions = NULL_TREE;
    unsigned long pointers = adjusted_parameters(TREE_VALUE(TREE_VALUE(attribute)));
    if (!pointers || TREE_CODE(variant) != FUNCTION_DECL ||
        lookup_attribute(name, DECL_ATTRIBUTES(variant)))
      continue;
    int position = TREE_CODE(TREE_TYPE(base)) == METHOD_TYPE;
    for (int number = 1; pointers; pointers >>= 1, position++, number++) {
      tree parameter = chain_index(position, TYPE_ARG_TYPES(TREE_TYPE(base)));
      if (pointers & 1 && parameter && POINTER_TYPE_P(TREE_VALUE(parameter)))
        positions = tree_cons(NULL_TREE, size_int(position), positions);
      else if (pointers & 1)
        error_at(DECL_SOURCE_LOCATION(base),
                 "expected a pointer as parameter %d of %qD, for %<need_device_ptr%>", number,
                 base);
    }
    DECL_ATTRIBUTES(variant) = tree_cons(
        get_identifier(name), build_tree_list(positions, NULL_TREE), DECL_ATTRIBUTES(variant));
  }
}

static tree new_statement(tree_code code, location_t location) {
  tree stmt = make_node(code);
  TREE_TYPE(stmt) = void_type_node;
  TREE_SIDE_EFFECTS(stmt) = true;
  SET_EXPR_LOCATION(stmt, location);
  return stmt;
}

// The dependences are waited for before the construct.
static tree build_dispatch(tree carrier) {
  location_t location = EXPR_LOCATION(carrier);
  tree wait = new_statement(OMP_TASK, location), dispatch = new_statement(OMP_DISPATCH, location);
  for (tree clause = OMP_TASK_CLAUSES(carrier), next; clause; clause = next) {
    next = OMP_CLAUSE_CHAIN(clause);
    tree owner = OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DEPEND ? wait : dispatch;
    if (OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_DEFAULT) {
      OMP_CLAUSE_CHAIN(clause) = OMP_CLAUSES(owner);
      OMP_CLAUSES(owner) = clause;
    }
  }
  OMP_BODY(dispatch) = OMP_TASK_BODY(carrier);
  tree *call = NULL, both = alloc_stmt_list();
  if (walk_tree(&OMP_BODY(dispatch), find_written_call, &call, NULL)) {
    note_adjusted_arguments(callee_of(*call));
    *call = build_call_expr_internal_loc(EXPR_LOCATION(*call), IFN_GOMP_DISPATCH, TREE_TYPE(*call),
                                         1, *call);
  }
  if (OMP_CLAUSES(wait))
    append_to_statement_list(wait, &both);
  append_to_statement_list(call ? dispatch : OMP_BODY(dispatch), &both); // It may be folded away.
  return both;
}

// ---- The list of clauses ----

static tree *item_of(tree clause) {
  return iterators_of(clause) ? &TREE_VALUE(OMP_CLAUSE_DECL(clause)) : &OMP_CLAUSE_DECL(clause);
}

// Returns what takes the place of `clause`, if anything.
static tree read_marker(tree clause, tree marker, tree earlier) {
  switch (tag_of(marker)) {
  case MARK_ALL_MEMORY: *item_of(clause) = null_pointer_node; return clause;
  case MARK_NOWAIT: return new_clause(marker, OMP_CLAUSE_NOWAIT, NULL_TREE);
  case MARK_DEVICE:
    return new_clause(marker, OMP_CLAUSE_DEVICE, integer_operand(marker, 0, "device"));
  case MARK_NOVARIANTS: return new_clause(marker, OMP_CLAUSE_NOVARIANTS, condition_operand(marker));
  case MARK_NOCONTEXT: return new_clause(marker, OMP_CLAUSE_NOCONTEXT, condition_operand(marker));
  case MARK_DEVICE_PTR: return read_device_pointer(marker);
  case MARK_INIT: return read_action(marker, OMP_CLAUSE_INIT, earlier);
  case MARK_USE: return read_action(marker, OMP_CLAUSE_USE, earlier);
  case MARK_DESTROY: return read_action(marker, OMP_CLAUSE_DESTROY, earlier);
  case MARK_ALLOCATOR: return read_allocator(marker);
  default: return NULL_TREE;
  }
}

static void check_allocators_are_alone(tree clauses) {
  for (tree own = clauses; (own = omp_find_clause(own, OMP_CLAUSE_USES_ALLOCATORS));
       own = OMP_CLAUSE_CHAIN(own)) {
    for (tree other = clauses; other; other = OMP_CLAUSE_CHAIN(other)) {
      if (other == own || !is_known_clause(other) ||
          !(clause_sharing(other) || OMP_CLAUSE_CODE(other) == OMP_CLAUSE_MAP) ||
          OMP_CLAUSE_OPERAND(other, 0) != OMP_CLAUSE_OPERAND(own, 0))
        continue;
      return error_at(OMP_CLAUSE_LOCATION(own),
                      "%qD is in %<uses_allocators%>, so can be in no other data clause",
                      OMP_CLAUSE_OPERAND(own, 0));
    }
  }
}

void read_clause_markers(tree *slot) {
  bool has_body = TREE_OPERAND_LENGTH(*slot) > 1;
  tree *list = has_body ? &OMP_CLAUSES(*slot) : &OMP_STANDALONE_CLAUSES(*slot), rest = *list,
       *end = list;
  marker_tag carried = NO_MARKER;
  bool is_in_set = false;
  for (*list = NULL_TREE; rest;) {
    tree clause = rest;
    rest = OMP_CLAUSE_CHAIN(clause);
    OMP_CLAUSE_CHAIN(clause) = NULL_TREE;
    bool is_dependence = OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DEPEND;
    tree marker = is_dependence && !doacross_kind_of(clause) ? find_marker(*item_of(clause)) : NULL;
    marker_tag tag = marker ? tag_of(marker) : NO_MARKER;
    if (tag == MARK_DISPATCH || tag == MARK_INTEROP)
      carried = tag;
    is_in_set ^= tag == MARK_INOUTSET;
    if (marker)
      clause = read_marker(clause, marker, *list);
    else if (is_dependence && is_in_set)
      OMP_CLAUSE_DEPEND_KIND(clause) = OMP_CLAUSE_DEPEND_INOUTSET;
    if (clause)
      end = &OMP_CLAUSE_CHAIN(*end = clause);
  }
  if (!PARSES_USES_ALLOCATORS)
    check_allocators_are_alone(*list);
  if (carried == MARK_DISPATCH) {
    *slot = build_dispatch(*slot);
  } else if (carried == MARK_INTEROP) {
    *slot = new_statement(OMP_INTEROP, EXPR_LOCATION(*slot));
    OMP_STANDALONE_CLAUSES(*slot) = *list;
  }
}
