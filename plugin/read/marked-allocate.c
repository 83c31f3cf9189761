// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the `allocate` directives that front/ has rewritten, and leaves what each says on its
// variable: see allocate_directive_of and fast_allocator_of.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "gcc/preprocessor.h"
#include "read/markers.h"

struct directive_operands {
  location_t location;
  tree decl, allocator, alignment;
};

static const char ALLOCATED[] = "omp lite allocated";

// ---- The operands ----

static tree folded(tree operand) {
  tree value = fold_as_constant(operand);
  return TREE_CODE(value) == INTEGER_CST ? value : operand;
}

// A static variable meets the same directive again in each clone of a constructor. Outside a
// function, a header may repeat it.
static bool is_in_other_directive(const directive_operands *d) {
  tree known = lookup_attribute(ALLOCATED, DECL_ATTRIBUTES(d->decl));
  return known && !(is_global_var(d->decl) &&
                    operand_equal_p(TREE_VALUE(TREE_VALUE(known)), d->allocator, 0));
}

static bool read_operands(directive_operands *d, tree address, tree allocator, tree alignment) {
  if (error_operand_p(address) || error_operand_p(allocator) || error_operand_p(alignment))
    return false;
  STRIP_NOPS(address);
  d->decl = TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : void_node;
  d->decl = tree_strip_any_location_wrapper(d->decl);
  d->allocator = folded(allocator);
  d->alignment = folded(alignment);
  if (TREE_CODE(d->decl) == RESULT_DECL) // C++ has put it in the caller's memory.
    return false;
  if (!VAR_P(d->decl))
    error_at(d->location, "%<allocate%> takes no parameter, member, reference or function");
  else if (is_in_other_directive(d))
    error_at(d->location, "%qD is in more than one %<allocate%> directive", d->decl);
  else if (!INTEGRAL_TYPE_P(TREE_TYPE(allocator)))
    error_at(d->location, "expected an allocator, not a %qT", TREE_TYPE(allocator));
  else if (!tree_fits_uhwi_p(d->alignment) || !integer_pow2p(d->alignment))
    error_at(d->location, "expected a constant power of two in %<align%>");
  else if (tree_to_uhwi(d->alignment) > MAX_OFILE_ALIGNMENT / BITS_PER_UNIT)
    error_at(d->location, "the alignment in %<align%> is too large");
  else
    return true;
  return false;
}

// Zero if it is not predefined.
static unsigned number_of(tree allocator) {
  enum { LAST_STANDARD = 8, FIRST_OF_GCC = 200, LAST_OF_GCC = 201 };
  unsigned HOST_WIDE_INT number = tree_fits_uhwi_p(allocator) ? tree_to_uhwi(allocator) : 0;
  return number <= LAST_STANDARD || IN_RANGE(number, FIRST_OF_GCC, LAST_OF_GCC) ? number : 0;
}

// ---- The variable ----

static void keep_in_place(const directive_operands *d) {
  unsigned number = number_of(d->allocator), bits = tree_to_uhwi(d->alignment) * BITS_PER_UNIT;
  if (bits > TYPE_ALIGN(TREE_TYPE(d->decl))) {
    SET_DECL_ALIGN(d->decl, MAX(bits, DECL_ALIGN(d->decl)));
    DECL_USER_ALIGN(d->decl) = true;
  }
  if (IN_RANGE(number, LOW_LATENCY_ALLOCATOR, PTEAM_ALLOCATOR))
    add_attribute(d->decl, FAST_ALLOCATOR_ATTRIBUTE, size_int(number));
}

static void apply_to_static(const directive_operands *d) {
  if (!number_of(d->allocator) && !integer_zerop(d->allocator))
    error_at(d->location, "%qD is static, so needs a predefined allocator", d->decl);
  else if (DECL_THREAD_LOCAL_P(d->decl))
    sorry_at(d->location, "omp-lite cannot %<allocate%> the thread-local %qD", d->decl);
  else
    keep_in_place(d);
}

static void apply_to_automatic(const directive_operands *d) {
  if (IN_RANGE(number_of(d->allocator), LOW_LATENCY_ALLOCATOR, PTEAM_ALLOCATOR) &&
      !variably_modified_type_p(TREE_TYPE(d->decl), NULL_TREE))
    return keep_in_place(d);
  tree allocator = TREE_CONSTANT(d->allocator) ? d->allocator : on_its_own(d->allocator);
  tree operands = build_tree_list(integer_zerop(allocator) ? NULL_TREE : allocator,
                                  integer_onep(d->alignment) ? NULL_TREE : d->alignment);
  DECL_ATTRIBUTES(d->decl) =
      tree_cons(get_identifier("omp allocate"), operands, DECL_ATTRIBUTES(d->decl));
}

static void apply(const directive_operands *d) {
  add_attribute(d->decl, ALLOCATED, TREE_CONSTANT(d->allocator) ? d->allocator : size_zero_node);
  if (is_global_var(d->decl))
    apply_to_static(d);
  else
    apply_to_automatic(d);
}

// ---- The memory is taken where the variable is declared ----

struct scope_search {
  const directive_operands *directive;
  tree block, marker;
  bool is_inside = false, is_past_marker = false;
  int switches = 0; // That have been entered inside the scope.
  hash_set<tree> labels_inside, jumped_to;
  bool is_entered = false, changes_allocator = false;
};

static tree find_tree(tree *slot, int *, void *wanted) {
  return *slot == wanted ? *slot : NULL_TREE;
}

static bool may_set_allocator(const scope_search *s, tree t) {
  bool sets = TREE_CODE(t) == DECL_EXPR || TREE_CODE(t) == MODIFY_EXPR || TREE_CODE(t) == ADDR_EXPR;
  tree set = sets ? get_base_address(TREE_OPERAND(t, 0)) : NULL_TREE;
  tree allocator = s->directive->allocator;
  return set && is_variable(set) && walk_tree(&allocator, find_tree, set, NULL);
}

static tree search_scope(tree *slot, int *descend, void *data) {
  scope_search *s = (scope_search *)data;
  tree t = *slot;
  s->is_past_marker |= t == s->marker;
  s->is_inside |= TREE_CODE(t) == DECL_EXPR && DECL_EXPR_DECL(t) == s->directive->decl;
  s->changes_allocator |= s->is_inside && !s->is_past_marker && may_set_allocator(s, t);
  s->is_entered |= s->is_inside && TREE_CODE(t) == CASE_LABEL_EXPR && !s->switches;
  if (TREE_CODE(t) == LABEL_EXPR && s->is_inside) {
    s->labels_inside.add(LABEL_EXPR_LABEL(t));
  } else if (TREE_CODE(t) == GOTO_EXPR && !s->is_inside) {
    s->jumped_to.add(GOTO_DESTINATION(t));
  } else if (TREE_CODE(t) == SWITCH_EXPR && s->is_inside) {
    s->switches++;
    walk_tree(&SWITCH_BODY(t), search_scope, s, NULL);
    s->switches--;
    *descend = false;
  } else if (t == s->block) {
    walk_tree(&BIND_EXPR_BODY(t), search_scope, s, NULL);
    *descend = s->is_inside = false;
  }
  return NULL_TREE;
}

static bool check_scope(const directive_operands *d, tree block, tree marker) {
  scope_search s;
  s.directive = d;
  s.block = block;
  s.marker = marker;
  walk_tree(function_tree.body, search_scope, &s, NULL);
  for (tree label : s.jumped_to)
    s.is_entered |= s.labels_inside.contains(label);
  if (s.is_entered)
    error_at(d->location, "a jump enters the scope of %qD, which has an %<allocate%> directive",
             d->decl);
  else if (s.changes_allocator)
    error_at(d->location, "the allocator of %qD must be declared and set before it", d->decl);
  return !s.is_entered && !s.changes_allocator;
}

// The blocks of a constructor's clones do not list its static variables.
static bool check_is_declared_in(tree block, const directive_operands *d) {
  if (TREE_STATIC(d->decl) &&
      DECL_CONTEXT(d->decl) == DECL_ABSTRACT_ORIGIN(current_function_decl) && DECL_CONTEXT(d->decl))
    return true;
  for (tree listed = block ? BIND_EXPR_VARS(block) : NULL; listed; listed = DECL_CHAIN(listed))
    if (listed == d->decl)
      return true;
  error_at(d->location, "the %<allocate%> directive for %qD must be in the scope that declares it",
           d->decl);
  return false;
}

// ---- The two forms ----

bool read_allocate_marker(tree *slot, tree block) {
  tree marker = *slot;
  if (tag_of(marker) != MARK_ALLOCATE)
    return false;
  directive_operands d = {EXPR_LOCATION(marker), NULL_TREE, NULL_TREE, NULL_TREE};
  if (read_operands(&d, marker_operand(marker, 0), marker_operand(marker, 1),
                    marker_operand(marker, 2)) &&
      check_is_declared_in(block, &d) && (is_global_var(d.decl) || check_scope(&d, block, marker)))
    apply(&d);
  *slot = build_empty_stmt(d.location);
  return true;
}

static tree read_attribute(tree *type, tree, tree arguments, int, bool *is_dropped) {
  directive_operands d = {DECL_SOURCE_LOCATION(*type), NULL_TREE, NULL_TREE, NULL_TREE};
  if (read_operands(&d, fold_as_constant(TREE_VALUE(arguments)),
                    TREE_VALUE(chain_index(1, arguments)), TREE_VALUE(chain_index(2, arguments))))
    apply(&d);
  *is_dropped = true;
  return NULL_TREE;
}

void register_allocate_attribute(void *, void *) {
  static const attribute_spec spec = {ALLOCATE_ATTRIBUTE, 3,   3, true, false, false, false,
                                      read_attribute,     NULL};
  register_attribute(&spec);
}
