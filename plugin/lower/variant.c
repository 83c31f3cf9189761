// SPDX-License-Identifier: GPL-3.0-or-later
// declare variant: which function a call means, given the constructs around it.
//
// GCC resolves a call as if it stood in no construct, since it has seen none. That is right unless
// a selector names constructs, and then we choose first.
#include "gcc/bridge.h"

#include "region.h"
#include "emit/emit.h"
#include "lower/lower.h"

enum { MOST_SELECTED_CONSTRUCTS = 5 };

struct candidate {
  tree function, selector;
  widest_int score;
};

// The construct trait set of the call, outermost first.
static void list_context(const region *r, vec<tree_code> *context) {
  bool in_target = false;
  for (; r && !in_target; r = r->outer) {
    in_target = r->directive == DIR_TARGET;
    bool is_part_of_loop = r->inner && r->inner->directive == DIR_LOOP && composite_outer(r->inner);
    if (in_target || r->directive == DIR_TEAMS || r->directive == DIR_FOR ||
        r->directive == DIR_SIMD || (r->directive == DIR_PARALLEL && !is_part_of_loop))
      context->safe_push(TREE_CODE(r->stmt));
  }
  tree attributes = in_target ? NULL_TREE : DECL_ATTRIBUTES(current_function_decl);
  if (tree as_variant = lookup_attribute("omp declare variant variant", attributes)) {
    tree_code codes[MOST_SELECTED_CONSTRUCTS];
    for (int i = 0, count = omp_constructor_traits_to_codes(TREE_VALUE(as_variant), codes);
         i < count; i++)
      context->safe_push(codes[i]);
  }
  if (lookup_attribute("omp declare target block", attributes))
    context->safe_push(OMP_TARGET);
  context->reverse();
}

// Matches the selector's constructs, in order, as far in as they go. Each adds 2^position.
static bool score_constructs(tree constructs, const vec<tree_code> &context, widest_int *score) {
  tree_code wanted[MOST_SELECTED_CONSTRUCTS]; // Innermost first.
  int count = constructs ? omp_constructor_traits_to_codes(constructs, wanted) : 0, matched = 0;
  for (unsigned position = context.length(); position-- > 0 && matched < count;) {
    // A simd variant takes vectors, so only the vectoriser could call it.
    if (context[position] == wanted[matched] && wanted[matched] != OMP_SIMD) {
      *score += wi::lshift(widest_int(1), position);
      matched++;
    }
  }
  return matched == count;
}

static widest_int score_other_traits(tree selector, unsigned context_length) {
  widest_int score = 0;
  unsigned weight = context_length;
  for (const char *trait : {"kind", "arch", "isa"}) {
    if (omp_get_context_selector(selector, "device", trait))
      score += wi::lshift(widest_int(1), weight);
    weight++;
  }
  for (tree set = selector; set; set = TREE_CHAIN(set))
    for (tree trait = TREE_VALUE(set); trait && !id_equal(TREE_PURPOSE(set), "construct");
         trait = TREE_CHAIN(trait))
      if (tree first = TREE_VALUE(trait))
        if (TREE_PURPOSE(first) && id_equal(TREE_PURPOSE(first), " score") &&
            TREE_CODE(TREE_VALUE(first)) == INTEGER_CST)
          score += wi::to_widest(TREE_VALUE(first));
  return score;
}

static bool other_traits_match(tree selector) {
  for (tree set = selector; set; set = TREE_CHAIN(set))
    if (!id_equal(TREE_PURPOSE(set), "construct") &&
        omp_context_selector_matches(build_tree_list(TREE_PURPOSE(set), TREE_VALUE(set))) != 1)
      return false;
  return true;
}

static bool is_strict_subset(tree selector, tree of) {
  bool is_strict = list_length(selector) < list_length(of);
  for (tree set = selector; set; set = TREE_CHAIN(set)) {
    const char *name = IDENTIFIER_POINTER(TREE_PURPOSE(set));
    tree other = omp_get_context_selector(of, name, NULL);
    int order = other ? omp_context_selector_set_compare(name, TREE_VALUE(set), other) : 1;
    if (order > 0)
      return false;
    is_strict |= order < 0;
  }
  return is_strict;
}

static bool is_outranked(const candidate &c, const vec<candidate> &candidates) {
  for (unsigned i = 0; i < candidates.length(); i++)
    if (is_strict_subset(c.selector, candidates[i].selector))
      return true;
  return false;
}

static tree best_candidate(const vec<candidate> &candidates) {
  const candidate *best = NULL;
  for (const candidate &c : candidates) {
    if (!is_outranked(c, candidates) && (!best || c.score > best->score))
      best = &c;
  }
  return best ? best->function : NULL_TREE;
}

void choose_variant(tree call, const region *r) {
  static const char attribute[] = "omp declare variant base";
  tree base = flag_openmp ? get_callee_fndecl(call) : NULL_TREE;
  tree variants = base ? lookup_attribute(attribute, DECL_ATTRIBUTES(base)) : NULL_TREE;
  if (!variants)
    return;
  auto_vec<tree_code> context;
  list_context(r, &context);
  auto_vec<candidate> candidates;
  bool depends_on_context = false;
  for (tree v = variants; v; v = lookup_attribute(attribute, TREE_CHAIN(v))) {
    candidate c = {TREE_PURPOSE(TREE_VALUE(v)), TREE_VALUE(TREE_VALUE(v)), 0};
    tree constructs = omp_get_context_selector(c.selector, "construct", NULL);
    if (TREE_CODE(c.function) != FUNCTION_DECL ||
        !score_constructs(constructs, context, &c.score) || !other_traits_match(c.selector))
      continue;
    depends_on_context |= constructs != NULL_TREE;
    c.score += score_other_traits(c.selector, context.length());
    candidates.safe_push(c);
  }
  if (tree chosen = depends_on_context ? best_candidate(candidates) : NULL_TREE) {
    CALL_EXPR_FN(call) = build1(ADDR_EXPR, TREE_TYPE(CALL_EXPR_FN(call)), chosen);
    choose_variant(call, r); // It may have variants of its own.
  }
}
