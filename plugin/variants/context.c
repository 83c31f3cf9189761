// SPDX-License-Identifier: GPL-3.0-or-later
// Which of the alternatives of `declare variant` or `metadirective` apply at a place, best first.
// Code that also goes to a GPU is matched for each side, and tests which one it is on.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "emit/emit.h"
#include "target/target.h"
#include "variants/variants.h"

enum { HIGHEST_WEIGHT = 120 }; // A score has 127 bits.

typedef auto_vec<selector_trait, 8> trait_list;

static bool same(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

// Our own form is a vector, with a vector for each trait.
tree make_selector(const vec<selector_trait> &traits) {
  tree selector = make_tree_vec(traits.length());
  for (unsigned i = 0; i < traits.length(); i++) {
    tree row = TREE_VEC_ELT(selector, i) = make_tree_vec(4);
    TREE_VEC_ELT(row, 0) = get_identifier(traits[i].set);
    TREE_VEC_ELT(row, 1) = get_identifier(traits[i].name);
    TREE_VEC_ELT(row, 2) = traits[i].score;
    TREE_VEC_ELT(row, 3) = traits[i].property;
  }
  return selector;
}

static bool is_our_own(tree selector) {
  return selector && TREE_CODE(selector) == TREE_VEC;
}

static void traits_of(tree selector, trait_list *traits) {
  if (!is_our_own(selector))
    return list_selector(selector, traits);
  for (int i = 0; i < TREE_VEC_LENGTH(selector); i++) {
    tree row = TREE_VEC_ELT(selector, i);
    traits->safe_push({IDENTIFIER_POINTER(TREE_VEC_ELT(row, 0)),
                       IDENTIFIER_POINTER(TREE_VEC_ELT(row, 1)), TREE_VEC_ELT(row, 2),
                       TREE_VEC_ELT(row, 3)});
  }
}

// Each instance of a class template has its own.
static tree condition_function(unsigned HOST_WIDE_INT number, tree variant) {
  tree name = maybe_get_identifier(phrase(CONDITION_PREFIX HOST_WIDE_INT_PRINT_UNSIGNED, number));
  cgraph_node *node;
  FOR_EACH_FUNCTION(node)
  if (name && DECL_NAME(node->decl) == name &&
      (!decl_type_context(node->decl) || DECL_CONTEXT(node->decl) == DECL_CONTEXT(variant)))
    return node->decl;
  return NULL_TREE;
}

// Puts back a condition that front/variant-conditions.c has moved into a function.
static void restore_condition(selector_trait *trait, tree variant) {
  unsigned HOST_WIDE_INT score =
      trait->score && tree_fits_uhwi_p(trait->score) ? tree_to_uhwi(trait->score) : 0;
  if (!(score >> CONDITION_SHIFT) || TREE_CODE(variant) != FUNCTION_DECL)
    return;
  if (tree function = condition_function(score >> CONDITION_SHIFT, variant)) {
    trait->property = build_call_expr(function, 0);
    trait->score = size_int(zext_hwi(score, CONDITION_SHIFT));
  }
}

static const char *construct_trait(const region *r) {
  const region *inner = combined_inner(r);
  bool is_part_of_loop = inner && inner->directive == DIR_LOOP && composite_outer(inner);
  switch (r->directive) {
  case DIR_TARGET: return "target";
  case DIR_TEAMS: return "teams";
  case DIR_PARALLEL: return is_part_of_loop ? NULL : "parallel";
  case DIR_FOR: return "for";
  case DIR_SIMD: return "simd";
  default: return NULL;
  }
}

// Innermost first.
static void list_constructs(const region *r, vec<const char *> *constructs) {
  for (; r; r = r->outer) {
    if (const char *name = construct_trait(r))
      constructs->safe_push(name);
    if (r->directive == DIR_TARGET)
      return;
  }
  tree attributes = DECL_ATTRIBUTES(current_function_decl);
  trait_list inherited;
  if (tree as_variant = lookup_attribute("omp declare variant variant", attributes))
    list_traits("construct", TREE_VALUE(as_variant), &inherited);
  while (!inherited.is_empty())
    constructs->safe_push(inherited.pop().name);
  if (lookup_attribute(DECLARE_TARGET_TRAIT, attributes))
    constructs->safe_push("target");
}

static offset_int weight(unsigned position) {
  return wi::lshift(offset_int(1), MIN(position, (unsigned)HIGHEST_WEIGHT));
}

// Matches the selector's constructs, in order, as far in as they go. Each adds 2^position.
static bool match_constructs(const trait_list &traits, const vec<const char *> &constructs,
                             alternative *a) {
  unsigned depth = 0;
  for (unsigned i = traits.length(); i-- > 0;) {
    if (!same(traits[i].set, "construct"))
      continue;
    // A simd variant of a function takes vectors, so only the vectoriser could call it.
    if (same(traits[i].name, "simd") && TREE_CODE(a->choice) == FUNCTION_DECL)
      return false;
    while (depth < constructs.length() && !same(constructs[depth], traits[i].name))
      depth++;
    if (depth == constructs.length())
      return false;
    a->score += weight(constructs.length() - ++depth);
  }
  return true;
}

static void require(alternative *a, tree condition) {
  a->condition = fold_build2(TRUTH_ANDIF_EXPR, boolean_type_node, a->condition, condition);
}

// From omp_initial_device, which is -1, to the host's other number.
static tree is_device_number(tree number) {
  return fold_build2(TRUTH_ANDIF_EXPR, boolean_type_node,
                     compare(GE_EXPR, number, integer_minus_one_node),
                     compare(LE_EXPR, number, runtime_call(RT_omp_get_num_devices)));
}

// A function's `declare simd` clones are compiled for these, whatever its own instruction set.
static bool clone_may_have(tree isa) {
  if (!isa || TREE_CODE(isa) != IDENTIFIER_NODE ||
      !lookup_attribute("omp declare simd", DECL_ATTRIBUTES(current_function_decl)))
    return false;
  for (const char *name : {"sse2", "sse3", "ssse3", "sse4", "sse4.1", "sse4.2", "popcnt", "xsave",
                           "avx", "avx2", "avx512f"})
    if (id_equal(isa, name))
      return targetm.omp.device_kind_arch_isa &&
             targetm.omp.device_kind_arch_isa(omp_device_isa, name);
  return false;
}

// Leaves the question for answer_isa_tests, unless the clones are made by a compiler without us.
static bool ask_each_clone(tree isa, alternative *a) {
  if (flag_generate_lto || function_tree.device->has_own_compiler) {
    warning(0, "with %qs, the %<declare simd%> clones of %qD do not match %<isa(%E)%>",
            flag_generate_lto ? "-flto" : "-foffload", current_function_decl, isa);
    return false;
  }
  require(a, build_call_expr(
                 isa_marker(), 1,
                 build_string_literal(IDENTIFIER_LENGTH(isa) + 1, IDENTIFIER_POINTER(isa))));
  return true;
}

void answer_isa_tests(void) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
      gimple *stmt = gsi_stmt(i);
      if (!is_gimple_call(stmt) || gimple_call_fndecl(stmt) != isa_marker())
        continue;
      bool has = host_has(omp_device_isa, get_identifier(c_getstr(gimple_call_arg(stmt, 0))));
      replace_call_with_value(&i, constant_boolean_node(has, boolean_type_node));
    }
}

static bool runs_host_code(trait_test *has) {
  return has == host_has || !function_tree.device->has_own_compiler;
}

// The device that a `target_device` set is about.
static tree target_number(const trait_list &traits) {
  for (const selector_trait &trait : traits)
    if (same(trait.name, "device_num") && !error_operand_p(trait.property))
      return save_expr(fold_convert(integer_type_node, unshare_expr(trait.property)));
  return save_expr(runtime_call(RT_omp_get_default_device));
}

static bool match_target(omp_device_kind_arch_isa trait, tree property, tree number,
                         alternative *a) {
  bool on_host = host_has(trait, property), on_device = function_tree.device->has(trait, property);
  if (on_host == on_device)
    return on_host;
  tree is_host = fold_build2(TRUTH_ORIF_EXPR, boolean_type_node,
                             compare(EQ_EXPR, number, integer_minus_one_node),
                             compare(EQ_EXPR, number, runtime_call(RT_omp_get_num_devices)));
  require(a, on_host ? is_host : invert_truthvalue(is_host));
  return true;
}

static bool match_device(const selector_trait &trait, bool is_repeated, unsigned constructs,
                         trait_test *has, tree number, alternative *a) {
  static const char *const names[] = {"kind", "arch", "isa"}; // As in omp_device_kind_arch_isa.
  for (unsigned i = 0; i < ARRAY_SIZE(names); i++) {
    if (!same(trait.name, names[i]))
      continue;
    if (!is_repeated)
      a->score += weight(constructs + i);
    if (same(trait.set, "target_device"))
      return match_target((omp_device_kind_arch_isa)i, trait.property, number, a);
    if (has((omp_device_kind_arch_isa)i, trait.property))
      return true;
    return i == omp_device_isa && runs_host_code(has) && clone_may_have(trait.property) &&
           ask_each_clone(trait.property, a);
  }
  if (!same(trait.name, "device_num") || error_operand_p(trait.property))
    return false;
  require(a, is_device_number(number));
  return true;
}

static bool match(const vec<const char *> &constructs, trait_test *has, alternative *a) {
  trait_list traits;
  traits_of(a->selector, &traits);
  for (selector_trait &trait : traits)
    restore_condition(&trait, a->choice);
  tree number = NULL_TREE;
  a->condition = boolean_true_node;
  a->score = a->selector ? 1 : -1;
  for (unsigned i = 0; i < traits.length(); i++) {
    const selector_trait &trait = traits[i];
    bool is_repeated =
        i > 0 && same(trait.name, traits[i - 1].name) && same(trait.set, traits[i - 1].set);
    if (!is_repeated && trait.score && TREE_CODE(trait.score) == INTEGER_CST)
      a->score += wi::to_offset(trait.score);
    if (same(trait.set, "device") || same(trait.set, "target_device")) {
      if (!number && same(trait.set, "target_device"))
        number = target_number(traits);
      if (!match_device(trait, is_repeated, constructs.length(), has, number, a))
        return false;
    } else if (same(trait.set, "user")) {
      if (!trait.property || error_operand_p(trait.property))
        return false;
      require(a, is_nonzero(unshare_expr(trait.property)));
    }
  }
  return !integer_zerop(a->condition) && match_constructs(traits, constructs, a) &&
         (is_our_own(a->selector) || implementation_matches(a->selector));
}

static bool same_operand(tree a, tree b) {
  return a == b || (a && b && simple_cst_equal(a, b) == 1);
}

static bool includes(const trait_list &traits, const selector_trait &wanted) {
  for (const selector_trait &trait : traits)
    if (same(trait.set, wanted.set) && same(trait.name, wanted.name) &&
        same_operand(trait.score, wanted.score) && same_operand(trait.property, wanted.property))
      return true;
  return false;
}

static bool is_strict_subset(tree selector, tree of) {
  trait_list fewer, more;
  traits_of(selector, &fewer);
  traits_of(of, &more);
  for (const selector_trait &trait : fewer)
    if (!includes(more, trait))
      return false;
  return selector && fewer.length() < more.length();
}

static void rank(vec<alternative> *alternatives, const vec<const char *> &constructs,
                 trait_test *has) {
  auto_vec<alternative> matching;
  for (alternative &a : *alternatives)
    if (match(constructs, has, &a))
      matching.safe_push(a);
  alternatives->truncate(0);
  for (alternative &a : matching) {
    for (const alternative &other : matching)
      if (is_strict_subset(a.selector, other.selector))
        a.score = 0;
    unsigned place = 0;
    while (place < alternatives->length() && (*alternatives)[place].score >= a.score)
      place++;
    alternatives->safe_insert(place, a);
  }
  for (unsigned i = 0; i < alternatives->length(); i++)
    if (integer_nonzerop((*alternatives)[i].condition))
      alternatives->truncate(i + 1);
}

unsigned best_selector(const vec<tree> &selectors) {
  auto_vec<alternative> alternatives;
  for (tree selector : selectors)
    alternatives.safe_push({selector, size_int(alternatives.length()), NULL_TREE, 0});
  rank(&alternatives, vNULL, host_has);
  return tree_to_uhwi(alternatives[0].choice);
}

static bool have_same_choices(const vec<alternative> &a, const vec<alternative> &b) {
  for (unsigned i = 0; i < MIN(a.length(), b.length()); i++)
    if (a[i].choice != b[i].choice)
      return false;
  return a.length() == b.length();
}

// A choice that is not sure stands for the host only if this is the host.
static void put_device_first(vec<alternative> *for_host, const vec<alternative> &for_device,
                             tree (*is_device)(void)) {
  for (alternative &a : *for_host)
    if (!integer_nonzerop(a.condition))
      require(&a, invert_truthvalue(is_device()));
  for (unsigned i = 0; i < for_device.length(); i++) {
    for_host->safe_insert(i, for_device[i]);
    require(&(*for_host)[i], is_device());
  }
}

// Where only the host's compiler runs, a function that is only for a device may exist nowhere.
static bool can_be_called(const vec<alternative> &for_device, const vec<alternative> &for_host) {
  for (const alternative &a : for_device) {
    bool is_hosts = false;
    for (const alternative &other : for_host)
      is_hosts |= a.choice == other.choice;
    if (TREE_CODE(a.choice) != FUNCTION_DECL ||
        !(is_hosts || !a.selector || DECL_INITIAL(a.choice)))
      return false;
  }
  return true;
}

void rank_alternatives(vec<alternative> *alternatives, const region *r, bool is_dispatched,
                       bool all_suit_host) {
  auto_vec<const char *, 8> constructs;
  if (is_dispatched)
    constructs.safe_push("dispatch");
  list_constructs(r, &constructs);
  // Unoptimised, a version for one side would otherwise name the other's choice too.
  if (const region *version = innermost(r, DIR_VERSION))
    return rank(alternatives, constructs,
                version->side == HOST_ONLY ? host_has : function_tree.device->has);
  auto_vec<alternative> for_device;
  for_device.safe_splice(*alternatives);
  rank(alternatives, constructs, host_has);
  if (!may_run_on_device(r))
    return;
  const device_traits *device = function_tree.device;
  rank(&for_device, constructs, device->has);
  if (!have_same_choices(*alternatives, for_device) &&
      (device->has_own_compiler || all_suit_host || can_be_called(for_device, *alternatives)))
    put_device_first(alternatives, for_device, device->is_running);
}
