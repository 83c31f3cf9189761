// SPDX-License-Identifier: GPL-3.0-or-later
// Walks a function for carriers, and reads the markers that are statements.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "emit/emit.h"
#include "front/front.h"
#include "read/markers.h"
#include "gcc/libgomp.h"
#include "gcc/preprocessor.h"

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

// ---- Statements ----

struct walk {
  hash_set<tree> seen;
  marker_tag doacross = NO_MARKER; // For the next `ordered`.
};

// A dependence object is two words: an address and a kind.
static tree store_in_object(tree marker, int word, int value) {
  tree words = fold_convert(build_pointer_type(pointer_sized_int_node), marker_operand(marker, 0));
  tree address = fold_build_pointer_plus_hwi(words, word * POINTER_SIZE_UNITS);
  return build2(MODIFY_EXPR, void_type_node, build_simple_mem_ref(address),
                build_int_cst(pointer_sized_int_node, value));
}

static void read_statement_marker(tree *slot, walk *state) {
  tree marker = *slot;
  location_t location = EXPR_LOCATION(marker);
  bool has_newer_kinds = use_lite_runtime || LIBGOMP_HAS_NEWER_DEPENDENCES;
  switch (tag_of(marker)) {
  case MARK_HOLDS:
    *slot = build_call_expr_internal_loc(location, IFN_ASSUME, void_type_node, 1,
                                         condition_operand(marker));
    break;
  case MARK_BOUND: // Of a loop that turned out not to be the directive's.
    *slot = void_node;
    break;
  case MARK_DOACROSS:
  case MARK_PREVIOUS:
    state->doacross = tag_of(marker);
    *slot = build_empty_stmt(location);
    break;
  case MARK_INOUTSET_OBJECT: // Otherwise it stays `inout`, which orders more.
    *slot = has_newer_kinds ? store_in_object(marker, 1, GOMP_DEPEND_INOUTSET)
                            : build_empty_stmt(location);
    break;
  case MARK_ALL_MEMORY_OBJECT:
    if (!has_newer_kinds)
      needs_lite_runtime(location, "omp_all_memory");
    *slot = store_in_object(marker, 0, 0);
    if (use_lite_runtime) // As in lower/depend.c.
      *slot = build2(COMPOUND_EXPR, void_type_node,
                     runtime_reference(RT_GOMP_taskwait_depend_nowait), *slot);
    break;
  default: break;
  }
}

static void read_ordered(tree stmt, walk *state) {
  tree clause = OMP_ORDERED_CLAUSES(stmt);
  if (clause && state->doacross != NO_MARKER)
    spell_as_doacross(clause, state->doacross == MARK_PREVIOUS);
  state->doacross = NO_MARKER;
}

static tree visit(tree *slot, int *, void *data) {
  walk *state = (walk *)data;
  switch (TREE_CODE(*slot)) {
  case CALL_EXPR: read_statement_marker(slot, state); break;
  case OMP_ORDERED: read_ordered(*slot, state); break;
  case OMP_FOR:
  case OMP_SIMD:
  case OMP_LOOP:
  case OMP_DISTRIBUTE:
  case OMP_TASKLOOP:
  case OMP_TILE:
  case OMP_UNROLL:
    walk_tree(&OMP_FOR_BODY(*slot), visit, state, &state->seen);
    read_loop_carrier(*slot);
    if (OMP_FOR_INIT(*slot))
      read_bounds(*slot);
    break;
  case OMP_TASK:
  case OMP_TARGET:
  case OMP_TARGET_DATA:
  case OMP_TARGET_UPDATE:
  case OMP_TARGET_ENTER_DATA:
  case OMP_TARGET_EXIT_DATA: read_clause_markers(slot); break;
  default: break;
  }
  return NULL_TREE;
}

void read_carriers(tree *body) {
  if (lang_GNU_Fortran() || flag_openacc)
    return;
  walk state;
  walk_tree(body, visit, &state, &state.seen);
}
