// SPDX-License-Identifier: GPL-3.0-or-later
// Loop transformations. The carrier is `loop`, which -fopenmp-simd parses too and which takes C++
// iterators. It gets one more loop on the outside, whose first value holds the marker. Where a
// directive wants loops that a transformation will generate, it is given stand-ins for them:
//
//   #pragma omp for collapse(2)     #pragma omp for collapse(2)
//                                   for (int s1 = 0; s1 < 1; s1++) for (int s2 = 0; s2 < 1; s2++)
//   #pragma omp tile sizes(A, B)    #pragma omp loop collapse(3)
//                                   for (int s3 = (MARKER(TILE, A, B), 0); s3 < 1; s3++)
//   for (i...) for (j...)           for (i...) for (j...)
#include "gcc/bridge.h"

#include "front/nests.h"
#include "front/rewrite.h"

enum { MAX_LOOPS = 64 };

// The loops that are written under a directive, down to a transformation or the depth asked for.
struct written_nest {
  int depth = 0;
  token *end;                    // What stands where the next loop would.
  auto_vec<token *, 4> bracing;  // The first token inside each brace between two loops.
  auto_vec<token *, 4> keywords; // Each loop's `for`.
};

bool is_transformation(const char *name) {
  return is_among(name, {"tile", "unroll", "interchange", "reverse", "stripe", "split", "fuse"});
}

bool is_transformation(const token *t) {
  return is_transformation(pragma_name(t));
}

static bool is_added_transformation(const token *t) {
  return is_transformation(t) && is_added(pragma_name(t)) && !t->is_left_to_gcc;
}

static token *skip_semicolons(token *t) {
  while (is(t, CPP_SEMICOLON))
    t = after(t);
  return t;
}

static void read_nest(const pragma *p, int wanted, written_nest *nest) {
  for (token *t = after(p->last);;) {
    nest->end = t = resolve_in_nest(t);
    if (is(t, CPP_OPEN_BRACE) && nest->depth > 0) {
      t = *nest->bracing.safe_push(skip_semicolons(after(t)));
      continue;
    }
    if (!is(t, "for"))
      return;
    nest->keywords.safe_push(t);
    if (++nest->depth == wanted)
      return;
    t = is(after(t), CPP_OPEN_PAREN) ? after_group(t->next) : t->next;
  }
}

// C90 has no declarations in a `for`, so there the variable gets a block around the directive.
static void put_stand_in_loop(writer *w, const pragma *p, int variable) {
  bool declares_in_for = lang_GNU_CXX() || !startswith(lang_hooks.name, "GNU C89");
  token *last = declares_in_for ? NULL : last_of_statement(p->first);
  if (last) {
    writer before = writer_before(p->first), behind = {last, p->location};
    put(&before, "{ int %l ;", variable);
    put(&behind, "}");
  }
  put(w, last ? "for ( %l =" : "for ( int %l =", variable);
}

// With a `tag`, the loop holds a marker.
static void put_loop(writer *w, const pragma *p, marker_tag tag, const vec<span> &operands) {
  int variable = new_stand_in();
  put_stand_in_loop(w, p, variable);
  if (tag != NO_MARKER) {
    put(w, "( %m", tag);
    for (span operand : operands)
      put_integer(w, operand);
  }
  put(w, tag == NO_MARKER ? "0" : ") , 0 )");
  put(w, "; %l < 1 ; %l ++ )", variable, variable);
}

// GCC's own transformations supply their loops themselves.
static void stand_in_for_generated(const pragma *p, const written_nest *nest, int wanted) {
  if (nest->depth == wanted || !is_added_transformation(nest->end))
    return;
  nest->end->loops_wanted = wanted - nest->depth;
  nest->end->is_shared_out = !is_transformation(p->first) || p->first->is_shared_out;
  writer w = {nest->end->previous, p->location};
  for (int level = nest->depth; level < MIN(wanted, MAX_LOOPS); level++)
    put_loop(&w, p, NO_MARKER, vNULL);
}

// ---- Directives that GCC knows ----

static bool takes_loops(const pragma *p) {
  bool is_simd = is_among(p->name, {"simd", "loop", "tile", "unroll"}) || clause_named(p, "simd") ||
                 clause_named(p, "loop");
  return is_simd || (flag_openmp && (is_among(p->name, {"for", "distribute", "taskloop"}) ||
                                     clause_named(p, "for") || clause_named(p, "distribute") ||
                                     clause_named(p, "taskloop")));
}

// Where only the parser can tell which loops a directive takes, it must see their transformations.
static void leave_nest_to_gcc(const pragma *p) {
  token *last = PARSES_TILE ? last_of_statement(p->first) : NULL;
  for (token *t = p->last; last && t != last; t = t->next)
    t->is_left_to_gcc = is_taken_from_gcc(pragma_name(t));
}

// For a directive of which only the parser knows how many loops it takes.
static void keep_all_bounds(const pragma *p) {
  written_nest nest;
  read_nest(p, MAX_LOOPS, &nest);
  find_loops_behind_code(&nest.keywords, MAX_LOOPS);
  keep_bounds(nest.keywords, nest.depth);
}

// Only the parser can evaluate `number`. It is told of one loop, whose marker holds the truth.
static void defer_collapse(const pragma *p, span number) {
  token *next = resolve_in_nest(after(p->last));
  if (!is_added_transformation(next)) {
    keep_all_bounds(p);
    return leave_nest_to_gcc(p);
  }
  next->loops_wanted = 1;
  next->is_shared_out = true;
  auto_vec<span, 1> operands;
  operands.quick_push(number);
  writer w = {p->last, p->location};
  put_loop(&w, p, MARK_COLLAPSE, operands);
  w = writer_before(number.first);
  put(&w, "1");
  erase(number.first, number.end->previous);
}

void supply_loops(pragma *p) {
  if (!takes_loops(p))
    return;
  int wanted = 1;
  bool is_depth_known = true;
  for (const clause_tokens &c : p->clauses) {
    if (is_empty(c.arguments))
      continue;
    if (is(c.name, "collapse") && literal_value(c.arguments) < 0)
      return defer_collapse(p, c.arguments);
    if (is(c.name, "collapse") || is(c.name, "ordered")) {
      is_depth_known &= literal_value(c.arguments) >= 0;
      wanted = MAX(wanted, literal_value(c.arguments));
    } else if (is(c.name, "sizes")) {
      auto_vec<span, 4> sizes;
      split_list(c.arguments, &sizes);
      wanted = sizes.length();
    }
  }
  if (!is_transformation(p->first))
    sink_intervening_code(p, wanted);
  written_nest nest;
  read_nest(p, wanted, &nest);
  if (nest.depth < wanted && !is_transformation(nest.end)) { // There is code between the loops.
    leave_nest_to_gcc(p);
    find_loops_behind_code(&nest.keywords, wanted);
  }
  stand_in_for_generated(p, &nest, wanted);
  if (!is_depth_known)
    keep_all_bounds(p);
  else if (!is_transformation(p->first)) // GCC's own want to see that a trip count is constant.
    keep_bounds(nest.keywords, wanted);
}

// ---- Those that we add ----

static bool check_nest(const pragma *p, const written_nest *nest, int wanted) {
  char what[96];
  snprintf(what, sizeof what, "a 'for' loop, as '%s' needs %d perfectly nested here,", p->name,
           wanted);
  if (nest->depth < wanted && !is_transformation(nest->end))
    return expected(nest->end, wanted == 1 ? "a 'for' loop" : what);
  for (token *inner : nest->bracing) {
    token *last = last_of_statement(inner), *next = last ? skip_semicolons(after(last)) : NULL;
    if (next && !is(next, CPP_CLOSE_BRACE))
      return expected(next, ACONCAT(("'}', as '", p->name, "' needs a perfect nest,", NULL)));
  }
  return true;
}

void put_carrier(const pragma *p, marker_tag tag, const vec<span> &operands, int levels) {
  levels += p->first->loops_skipped;
  if (levels > MAX_LOOPS)
    return error_at(p->location, "a transformed nest can have at most %d loops", MAX_LOOPS);
  written_nest nest;
  read_nest(p, levels, &nest);
  if (!check_nest(p, &nest, levels))
    return;
  stand_in_for_generated(p, &nest, levels);
  replace_indirect_indices(p, nest.keywords);
  keep_bounds(nest.keywords, levels);
  writer skipped = begin_draft(p->location);
  put(&skipped, "%d", (long)p->first->loops_skipped);
  auto_vec<span, 8> all;
  all.safe_splice(operands);
  all.safe_push(end_draft(&skipped));
  writer w = {p->last, p->location};
  put(&w, "#loop bind ( thread ) collapse ( %d ) \n", levels + 1L);
  put_loop(&w, p, tag, all);
}

bool generates_enough(const pragma *p, int generated) {
  generated += p->first->loops_skipped;
  if (p->first->loops_wanted > generated)
    error_n(p->location, generated, "this %qs generates %d loop, but the directive above needs %d",
            "this %qs generates %d loops, but the directive above needs %d", p->name, generated,
            p->first->loops_wanted);
  return p->first->loops_wanted <= generated;
}

// `outer` and `inner` name the loops that it generates.
static void replace_with_sizes(pragma *p, const char *outer, const char *inner) {
  static const clause_form forms[] = {{"sizes", ARGUMENTS}, {"apply", ARGUMENTS | REPEATS}, {}};
  const clause_tokens *c = clause_named(p, "sizes");
  auto_vec<span, 4> sizes;
  if (!check_clauses(p, forms) || (!c && !expected(p->last, "a 'sizes' clause")) ||
      !read_list(c->arguments, "a size", &sizes))
    return;
  int count = sizes.length();
  const loop_group groups[] = {{outer, 0, count, false}, {inner, count, count, false}, {}};
  if (!generates_enough(p, 2 * count) || replace_applied(p, groups, 2 * count))
    return;
  bool keeps_inner_loops = p->first->loops_wanted > p->first->loops_skipped + count;
  put_carrier(p,
              is_pragma(p->first, "stripe", {}) ? MARK_STRIPE
              : keeps_inner_loops               ? MARK_APPLIED_TILE
                                                : MARK_TILE,
              sizes, count);
}

void replace_tile(pragma *p) {
  replace_with_sizes(p, "grid", "intratile");
}

void replace_stripe(pragma *p) {
  replace_with_sizes(p, "offsets", "grid");
}

// Of the loops from the first that it acts on.
static int loops_wanted(const pragma *p) {
  return p->first->loops_wanted - p->first->loops_skipped;
}

void replace_unroll(pragma *p) {
  static const clause_form forms[] = {{"full", NO_ARGUMENTS},
                                      {"partial", NO_ARGUMENTS | ARGUMENTS},
                                      {"apply", ARGUMENTS | REPEATS},
                                      {}};
  static const loop_group groups[] = {{"unrolled", 0, 1, true}, {}};
  const clause_tokens *partial = clause_named(p, "partial"), *full = clause_named(p, "full");
  auto_vec<span, 1> factor;
  if (partial && partial->arguments.first)
    factor.quick_push(partial->arguments);
  if (!check_clauses(p, forms) || (!factor.is_empty() && !check_one_expression(partial)))
    return;
  if (partial && full)
    error_at(p->location, "%<unroll%> cannot be both %<full%> and %<partial%>");
  else if (loops_wanted(p) > 0 && !partial)
    error_at(p->location, "expected %<partial%>, as the directive above needs a loop to remain");
  else if (clause_named(p, "apply") && !partial)
    error_at(p->location, "expected %<partial%>, as %<apply%> needs a loop to remain");
  else if (generates_enough(p, 1) && !replace_applied(p, groups, 1))
    put_carrier(p, partial ? MARK_PARTIAL : full ? MARK_FULL : MARK_UNROLL, factor, 1);
}

void replace_interchange(pragma *p) {
  static const clause_form forms[] = {
      {"permutation", ARGUMENTS}, {"apply", ARGUMENTS | REPEATS}, {}};
  const clause_tokens *c = clause_named(p, "permutation");
  auto_vec<span, 4> order;
  if (!check_clauses(p, forms) || (c && !read_list(c->arguments, "the number of a loop", &order)))
    return;
  int count = MAX((int)order.length(), 2);
  const loop_group groups[] = {{"interchanged", 0, count, true}, {}};
  if (order.length() == 1)
    expected(order[0].end, "',' and the number of a second loop");
  else if (!replace_applied(p, groups, count))
    put_carrier(p, MARK_INTERCHANGE, order, MAX(count, loops_wanted(p)));
}

void replace_reverse(pragma *p) {
  static const clause_form forms[] = {{"apply", ARGUMENTS | REPEATS}, {}};
  static const loop_group groups[] = {{"reversed", 0, 1, true}, {}};
  if (check_clauses(p, forms) && !replace_applied(p, groups, 1))
    put_carrier(p, MARK_REVERSE, vNULL, MAX(1, loops_wanted(p)));
}
