// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the markers among a directive's `depend` clauses into the clauses that they stand for, and
// finds the call of a `dispatch`.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/items.h"
#include "gcc/preprocessor.h"
#include "read/markers.h"
#include "read/noted.h"
#include "variants/variants.h"

clause *clause_for(tree marker, enum clause_kind kind, tree operand) {
  if (operand == error_mark_node)
    return NULL;
  clause *c = new_clause(kind, EXPR_LOCATION(marker));
  (has_operand(kind, HAS_ITEM) ? c->item : c->value) = operand;
  return c;
}

// ---- Variables ----

static tree referred_type(tree object) {
  tree type = TREE_TYPE(object);
  return TREE_CODE(type) == REFERENCE_TYPE ? TREE_TYPE(type) : type;
}

bool is_type_named(tree type, const char *name) {
  tree identifier = TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type));
  return identifier && id_equal(identifier, name);
}

static tree handle_operand(tree marker, const char *type_name, bool is_written) {
  if (lang_GNU_Fortran())
    return noted_interop_object(marker, is_written);
  tree object = addressed_operand(marker, 0);
  if (error_operand_p(object))
    return error_mark_node;
  if (!is_type_named(referred_type(object), type_name))
    error_at(EXPR_LOCATION(marker), "expected a variable of type %qs, not %qT", type_name,
             referred_type(object));
  else if (is_written && TYPE_READONLY(referred_type(object)))
    error_at(EXPR_LOCATION(marker), "expected a variable that is not %<const%>");
  else
    return object;
  return error_mark_node;
}

static clause *read_action(tree marker, enum clause_kind kind, const clause *earlier) {
  tree object = handle_operand(marker, "omp_interop_t", kind != CLAUSE_USE);
  for (; earlier; earlier = earlier->next)
    if (earlier->item == object && earlier->kind != CLAUSE_DEPEND)
      error_at(EXPR_LOCATION(marker), "%qE appears in more than one action of %<interop%>", object);
  clause *c = clause_for(marker, kind, object);
  if (c && kind == CLAUSE_INIT)
    c->modifiers = (integer_onep(marker_operand(marker, 1)) ? MOD_TARGET : 0) |
                   (integer_onep(marker_operand(marker, 2)) ? MOD_TARGETSYNC : 0);
  return c;
}

static clause *read_allocator(tree marker) {
  tree variable = handle_operand(marker, "omp_allocator_handle_t", true);
  tree space = integer_operand(marker, 1, "memspace"), traits = addressed_operand(marker, 2);
  if (variable == error_mark_node || space == error_mark_node || error_operand_p(traits))
    return NULL;
  tree type = TREE_TYPE(traits);
  if (!is_variable(variable) || TREE_CODE(TREE_TYPE(variable)) == REFERENCE_TYPE) {
    sorry_at(EXPR_LOCATION(marker), "%<uses_allocators%> takes no member and no reference");
  } else if (TREE_CODE(space) != INTEGER_CST) {
    error_at(EXPR_LOCATION(marker), "expected a predefined memory space in %<memspace%>");
  } else if (!integer_zerop(traits) &&
             (TREE_CODE(type) != ARRAY_TYPE ||
              !is_type_named(TREE_TYPE(type), "omp_alloctrait_t") || !TYPE_SIZE(type) ||
              TREE_CODE(TYPE_SIZE(type)) != INTEGER_CST)) {
    error_at(EXPR_LOCATION(marker), "expected an array of %qs of a known size, not %qT",
             "omp_alloctrait_t", type);
  } else {
    clause *c = clause_for(marker, CLAUSE_USES_ALLOCATORS, variable);
    c->value = space;
    c->second = integer_zerop(traits) ? NULL_TREE : traits;
    return c;
  }
  return NULL;
}

static clause *read_device_pointer(tree marker) {
  tree pointer = marker_operand(marker, 0);
  if (error_operand_p(pointer))
    return NULL;
  if (!POINTER_TYPE_P(TREE_TYPE(pointer))) {
    error_at(EXPR_LOCATION(marker), "expected a pointer in %<is_device_ptr%>, not %qT",
             TREE_TYPE(pointer));
    return NULL;
  }
  while (CONVERT_EXPR_P(pointer) || INDIRECT_REF_P(pointer) || TREE_CODE(pointer) == ADDR_EXPR)
    pointer = TREE_OPERAND(pointer, 0);
  if (is_variable(pointer))
    return clause_for(marker, CLAUSE_IS_DEVICE_PTR, pointer);
  if (!CONSTANT_CLASS_P(pointer))
    sorry_at(EXPR_LOCATION(marker), "%<is_device_ptr%> on %<dispatch%> takes no member");
  return NULL;
}

// The elements that a pointer leads to are on the device if the pointer is the device's.
static clause *read_device_address(tree marker) {
  if (lang_GNU_Fortran())
    return clause_for(marker, CLAUSE_HAS_DEVICE_ADDR, marker_operand(marker, 0));
  tree variable = addressed_operand(marker, 0);
  if (error_operand_p(variable))
    return NULL;
  bool has_subscripts = integer_onep(integer_operand(marker, 1, "has_device_addr"));
  tree_code code = TREE_CODE(referred_type(variable));
  if (!is_variable(variable))
    error_at(EXPR_LOCATION(marker), "expected a variable in %<has_device_addr%>");
  else if (has_subscripts && code != POINTER_TYPE && code != ARRAY_TYPE)
    error_at(EXPR_LOCATION(marker), "%qD is neither a pointer nor an array", variable);
  else
    return clause_for(marker,
                      has_subscripts && code == POINTER_TYPE ? CLAUSE_IS_DEVICE_PTR
                                                             : CLAUSE_HAS_DEVICE_ADDR,
                      variable);
  return NULL;
}

static clause *read_ancestor(tree marker) {
  clause *c = clause_for(marker, CLAUSE_DEVICE, integer_operand(marker, 0, "device"));
  if (c && TREE_CODE(c->value) == INTEGER_CST && !integer_onep(c->value))
    error_at(c->location, "expected 1 as the number of an %<ancestor%>");
  if (c)
    c->modifiers = MOD_ANCESTOR;
  return c;
}

static clause *read_host_only(tree marker) {
  clause *c = new_clause(CLAUSE_DEVICE_TYPE, EXPR_LOCATION(marker));
  c->device_type = HOST_ONLY;
  return c;
}

static clause *read_defaultmap(tree marker, default_map behaviour) {
  clause *c = new_clause(CLAUSE_DEFAULTMAP, EXPR_LOCATION(marker));
  c->defaultmap = {behaviour,
                   (variable_category)tree_to_uhwi(integer_operand(marker, 0, "defaultmap"))};
  return c;
}

static void check_defaultmaps(const clause *clauses) {
  for (const clause *own = clauses; own; own = own->next)
    for (const clause *other = own->next; other && own->kind == CLAUSE_DEFAULTMAP;
         other = other->next)
      if (other->kind == CLAUSE_DEFAULTMAP && (!own->node || !other->node) &&
          (own->defaultmap.category == other->defaultmap.category ||
           own->defaultmap.category == CATEGORY_ALL || other->defaultmap.category == CATEGORY_ALL))
        return error_at(own->location, "too many %<defaultmap%> clauses for one category");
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

static tree marker_in(tree node) {
  if (OMP_CLAUSE_CODE(node) == OMP_CLAUSE_NUM_THREADS && !lang_GNU_Fortran()) {
    tree marker = find_marker(OMP_CLAUSE_NUM_THREADS_EXPR(node));
    return marker && tag_of(marker) == MARK_TEAM_SIZE ? marker : NULL_TREE;
  }
  if (OMP_CLAUSE_CODE(node) != OMP_CLAUSE_DEPEND || doacross_kind_of(node))
    return NULL_TREE;
  tree item = OMP_CLAUSE_DECL(node);
  return find_marker(iterators_of(node) ? TREE_VALUE(item) : item);
}

static const char *dispatched_name(tree node) {
  while (!marker_in(node) || tag_of(marker_in(node)) != MARK_DISPATCH)
    node = OMP_CLAUSE_CHAIN(node);
  return string_operand(marker_in(node), 0);
}

void complete_dispatch(region *r) {
  remove_clauses(r, CLAUSE_DEFAULT); // The carrier's.
  if (lang_GNU_Fortran())
    r->call = find_noted_call(&ANCHORED_BODY(r->anchor), dispatched_name(r->clause_nodes));
  else
    walk_tree(&ANCHORED_BODY(r->anchor), find_written_call, &r->call, NULL);
  if (r->call)
    note_adjusted_arguments(callee_of(*r->call));
}

static bool is_dependence(tree node) {
  tree marker = marker_in(node);
  return marker ? tag_of(marker) == MARK_ALL_MEMORY || tag_of(marker) == MARK_INOUTSET
                : OMP_CLAUSE_CODE(node) == OMP_CLAUSE_DEPEND;
}

bool split_dispatch(tree *slot) {
  if (TREE_CODE(*slot) != OMP_TASK || carried_directive(OMP_TASK_CLAUSES(*slot)) != DIR_DISPATCH)
    return false;
  tree dependences = NULL_TREE;
  for (tree *link = &OMP_TASK_CLAUSES(*slot); *link;) {
    tree node = *link;
    if (is_dependence(node)) {
      *link = OMP_CLAUSE_CHAIN(node);
      OMP_CLAUSE_CHAIN(node) = dependences;
      dependences = node;
    } else {
      link = &OMP_CLAUSE_CHAIN(node);
    }
  }
  if (!dependences)
    return false;
  tree wait = build2_loc(EXPR_LOCATION(*slot), OMP_TASK, void_type_node, NULL_TREE, dependences);
  *slot = build2(COMPOUND_EXPR, void_type_node, wait, *slot);
  return true;
}

// ---- The list of clauses ----

enum directive carried_directive(tree nodes) {
  for (tree node = nodes; node; node = OMP_CLAUSE_CHAIN(node)) {
    switch (marker_in(node) ? tag_of(marker_in(node)) : NO_MARKER) {
    case MARK_DISPATCH: return DIR_DISPATCH;
    case MARK_INTEROP: return DIR_INTEROP;
    case MARK_TILE:
    case MARK_APPLIED_TILE: return DIR_TILE;
    case MARK_STRIPE: return DIR_STRIPE;
    case MARK_SPLIT: return DIR_SPLIT;
    case MARK_FUSE: return DIR_FUSE;
    case MARK_UNROLL:
    case MARK_FULL:
    case MARK_PARTIAL: return DIR_UNROLL;
    case MARK_INTERCHANGE: return DIR_INTERCHANGE;
    case MARK_REVERSE: return DIR_REVERSE;
    default: break;
    }
  }
  return DIR_NONE;
}

// Returns what takes the place of `carrier`, if anything.
static clause *read_marker(clause *carrier, tree marker, const clause *earlier) {
  switch (tag_of(marker)) {
  case MARK_ALL_MEMORY: carrier->item = null_pointer_node; return carrier;
  case MARK_NOWAIT: return clause_for(marker, CLAUSE_NOWAIT, NULL_TREE);
  case MARK_DEVICE: return clause_for(marker, CLAUSE_DEVICE, integer_operand(marker, 0, "device"));
  case MARK_ANCESTOR: return read_ancestor(marker);
  case MARK_THREAD_LIMIT:
    return clause_for(marker, CLAUSE_THREAD_LIMIT, integer_operand(marker, 0, "thread_limit"));
  case MARK_HOST_ONLY: return read_host_only(marker);
  case MARK_DEFAULTMAP:
    return read_defaultmap(marker,
                           (default_map)tree_to_uhwi(integer_operand(marker, 1, "defaultmap")));
  case MARK_NOVARIANTS: return clause_for(marker, CLAUSE_NOVARIANTS, condition_operand(marker));
  case MARK_NOCONTEXT: return clause_for(marker, CLAUSE_NOCONTEXT, condition_operand(marker));
  case MARK_DEVICE_PTR: return read_device_pointer(marker);
  case MARK_DEVICE_ADDRESS: return read_device_address(marker);
  case MARK_INTEROP_OBJECT:
    return clause_for(marker, CLAUSE_INTEROP, handle_operand(marker, "omp_interop_t", false));
  case MARK_INIT: return read_action(marker, CLAUSE_INIT, earlier);
  case MARK_USE: return read_action(marker, CLAUSE_USE, earlier);
  case MARK_DESTROY: return read_action(marker, CLAUSE_DESTROY, earlier);
  case MARK_TEAM_SIZE: return team_size_clauses(marker);
  case MARK_ALLOCATOR: return lang_GNU_Fortran() ? noted_allocator(marker) : read_allocator(marker);
  default: return kernel_clause(marker) ?: transformation_clause(marker);
  }
}

static void read_marked_value(clause *c) {
  bool may_have_one =
      c->kind == CLAUSE_ALLOCATE || c->kind == CLAUSE_GRAINSIZE || c->kind == CLAUSE_NUM_TASKS;
  tree marker = may_have_one && c->value && !PARSES_OPENMP_51 ? find_marker(c->value) : NULL_TREE;
  if (marker && tag_of(marker) == MARK_STRICT) {
    tree amount =
        integer_operand(marker, 0, c->kind == CLAUSE_GRAINSIZE ? "grainsize" : "num_tasks");
    c->value = amount == error_mark_node ? integer_one_node : unshare_expr(amount);
    c->modifiers |= MOD_STRICT;
  } else if (marker && tag_of(marker) == MARK_ALIGN) {
    tree alignment = integer_operand(marker, 0, "align"), type = TREE_TYPE(c->value);
    if (tree_fits_uhwi_p(alignment) && integer_pow2p(alignment))
      c->second = alignment;
    else if (alignment != error_mark_node)
      error_at(c->location, "expected a constant power of two in %<align%>");
    tree allocator =
        operand_count(marker) > 1 ? integer_operand(marker, 1, "allocator") : error_mark_node;
    c->value =
        allocator == error_mark_node ? NULL_TREE : fold_convert(type, unshare_expr(allocator));
  }
}

// The member of a lambda's closure that the item is, or refers to.
static tree closure_field(tree item) {
  while (item && (CONVERT_EXPR_P(item) || INDIRECT_REF_P(item)))
    item = TREE_OPERAND(item, 0);
  return item && TREE_CODE(item) == COMPONENT_REF ? TREE_OPERAND(item, 1) : NULL_TREE;
}

// The parser has not seen `has_device_addr`, so has mapped what a lambda captures by reference.
static void drop_capture_maps(clause **link, tree field) {
  while (field && *link)
    if ((*link)->kind == CLAUSE_MAP && closure_field((*link)->item) == field)
      *link = (*link)->next;
    else
      link = &(*link)->next;
}

// For a data clause that the parser has not seen.
static void check_item_is_alone(const clause *own, const clause *clauses) {
  for (const clause *other = clauses; other; other = other->next)
    if (other != own && other->item == own->item &&
        (clause_sharing(other) || other->kind == CLAUSE_MAP))
      return error_at(own->location, "%qD is in %qs, so can be in no other data clause", own->item,
                      clause_name(own));
}

// The parser adds one to `target` for a reduction on another leaf, unless the item is a device's.
static void drop_implied_maps(clause **link, tree variable) {
  while (clause *c = *link) {
    bool is_of_variable = c->item == variable;
    clause **end = &c->next;
    for (; continues_item(*end) || is_map_of_kind(*end, GOMP_MAP_FIRSTPRIVATE_REFERENCE);
         end = &(*end)->next)
      is_of_variable |= (*end)->item == variable;
    if (is_of_variable && c->kind == CLAUSE_MAP && c->node && OMP_CLAUSE_MAP_IMPLICIT(c->node))
      *link = *end;
    else
      link = end;
  }
}

static void settle_data_clauses(clause **first) {
  for (const clause *c = *first; c; c = c->next) {
    if (c->node)
      continue;
    bool is_address = c->kind == CLAUSE_HAS_DEVICE_ADDR && !lang_GNU_Fortran();
    if (is_address || c->kind == CLAUSE_IS_DEVICE_PTR)
      drop_implied_maps(first, c->item);
    if (is_address && VAR_P(c->item) && DECL_HAS_VALUE_EXPR_P(c->item))
      drop_capture_maps(first, closure_field(DECL_VALUE_EXPR(c->item)));
    if (is_address || c->kind == CLAUSE_USES_ALLOCATORS)
      check_item_is_alone(c, *first);
  }
}

clause *replace_clause_markers(clause *clauses) {
  clause *first = NULL, **end = &first;
  bool is_in_set = false;
  while (clause *c = clauses) {
    clauses = c->next;
    c->next = NULL;
    read_marked_value(c);
    tree marker = marker_in(c->node);
    is_in_set ^= marker && tag_of(marker) == MARK_INOUTSET;
    if (c->kind == CLAUSE_DEPEND && !marker && is_in_set)
      c->dependence = DEPEND_INOUTSET;
    *end = marker ? read_marker(c, marker, first) : c;
    while (*end)
      end = &(*end)->next;
  }
  settle_data_clauses(&first);
  check_defaultmaps(first);
  return first;
}
