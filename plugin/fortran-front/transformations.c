// SPDX-License-Identifier: GPL-3.0-or-later
// Loop transformations. The directive at the top of a stack is made to collapse all the loops that
// the stack affects, and notes in their body say how read/noted-loops.c is to divide those:
//
//   !$omp parallel do                 !$omp parallel do collapse(2)
//   !$omp tile sizes(a, b)
//   do j = ...                        do j = ...
//     do i = ...                        do i = ...
//                                         NOTE(COLLAPSE, 1 loop); NOTE(TILE, 2 loops, a, b)
//
// A transformation at the top becomes `simd`, which -fopenmp-simd and pure procedures allow too.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

enum { MAX_LOOPS = 64 };

struct stacked_directive {
  statement *stmt;
  const char *name;
  int level; // How many written loops are outside it.
  int depth; // How many loops it takes.
  marker_tag tag;
  phrase operands;
  int skipped;     // Of its loops, the outer ones that it passes over for `apply`.
  bool is_applied; // It is in an `apply` clause, or had one.
};

struct loop_stack {
  auto_vec<stacked_directive, 4> directives;
  auto_vec<statement *, 4> loops;
};

// ---- Each directive. `wanted` is how many loops the one above needs of it. ----

static bool generates_enough(const split_directive *d, int generated, int wanted) {
  if (wanted > generated)
    error_n(d->location, generated, "this %qs generates %d loop, but the directive above needs %d",
            "this %qs generates %d loops, but the directive above needs %d", d->name, generated,
            wanted);
  return wanted <= generated;
}

static bool count_operands(const split_directive *d, const char *what, stacked_directive *t) {
  auto_vec<phrase, 4> items;
  t->operands = d->clauses[0].arguments;
  bool is_valid = read_items(d->stmt, t->operands, what, &items);
  t->depth = items.length();
  return is_valid;
}

// The loops within a tile are only for `apply`.
static bool offers_loops(const split_directive *d, int wanted, stacked_directive *t) {
  if (t->tag == MARK_TILE && wanted > t->depth)
    t->tag = MARK_APPLIED_TILE;
  return generates_enough(d, t->is_applied ? 2 * t->depth : t->depth, wanted);
}

static bool parse_tile(split_directive *d, int wanted, stacked_directive *t) {
  t->tag = strcmp(d->name, "tile") == 0 ? MARK_TILE : MARK_STRIPE;
  return has_valid_clauses(d, {{"sizes", WITH_ARGUMENTS}}) &&
         (!d->clauses.is_empty() || expected_at(d->stmt, d->stmt->text, "a 'sizes' clause")) &&
         count_operands(d, "a size", t) && offers_loops(d, wanted, t);
}

static bool parse_unroll(split_directive *d, int wanted, stacked_directive *t) {
  if (!has_valid_clauses(d, {{"full", BARE}, {"partial", BARE | WITH_ARGUMENTS}}))
    return false;
  const clause_text *partial = clause_called(d, "partial"), *full = clause_called(d, "full");
  t->tag = partial ? MARK_PARTIAL : full ? MARK_FULL : MARK_UNROLL;
  if (partial && full)
    error_at(d->location, "%<unroll%> cannot be both %<full%> and %<partial%>");
  else if (wanted > 0 && !partial)
    error_at(d->location, "expected %<partial%>, as the directive above needs a loop to remain");
  else if (!partial || !partial->arguments.first || count_operands(d, "a factor", t))
    return (t->depth == 1 || expected_at(d->stmt, t->operands, "one factor")) &&
           generates_enough(d, 1, wanted);
  return false;
}

static bool parse_interchange(split_directive *d, int wanted, stacked_directive *t) {
  t->tag = MARK_INTERCHANGE;
  t->depth = 2;
  if (!has_valid_clauses(d, {{"permutation", WITH_ARGUMENTS}}) ||
      (!d->clauses.is_empty() && !count_operands(d, "the number of a loop", t)))
    return false;
  if (t->depth == 1)
    return expected_at(d->stmt, t->operands, "the numbers of at least two loops");
  t->depth = MAX(t->depth, wanted);
  return true;
}

// sequences.c has checked it.
static bool parse_sequence(split_directive *d, int wanted, stacked_directive *t) {
  const clause_text *prepared = clause_called(d, PREPARED_CLAUSE);
  if (!prepared) {
    sorry_at(d->location, "%qs cannot be a variant of a %<metadirective%> in a nest", d->name);
    return false;
  }
  bool is_split = strcmp(d->name, "split") == 0;
  t->tag = is_split ? MARK_SPLIT : MARK_FUSE;
  if (is_split)
    t->operands = prepared->arguments;
  else
    t->depth = MAX(number_in(prepared->arguments), 1);
  return generates_enough(d, !is_split || t->is_applied, wanted);
}

static bool parse_own_loops(split_directive *d, int wanted, stacked_directive *t) {
  t->depth = 1;
  if (is_one_of(d->name, {"tile", "stripe"}))
    return parse_tile(d, wanted, t);
  if (strcmp(d->name, "unroll") == 0)
    return parse_unroll(d, wanted, t);
  if (strcmp(d->name, "interchange") == 0)
    return parse_interchange(d, wanted, t);
  if (is_one_of(d->name, {"split", "fuse"}))
    return parse_sequence(d, wanted, t);
  t->tag = MARK_REVERSE;
  t->depth = MAX(wanted, 1);
  return has_valid_clauses(d, {});
}

static bool parse_transformation(stacked_directive *t, int wanted) {
  split_directive d;
  parse_directive(t->stmt, &d);
  t->is_applied = clause_called(&d, SKIPPING_CLAUSE);
  t->skipped = take_skipped_loops(&d);
  bool is_valid = parse_own_loops(&d, wanted - t->skipped, t);
  t->depth += t->skipped;
  return is_valid;
}

// Where only the parser can evaluate the number of loops, that is the operand.
static stacked_directive parse_construct(split_directive *d) {
  stacked_directive top = {d->stmt, d->name, 0, 1, MARK_COLLAPSE, {}, 0, false};
  if (const clause_text *collapse = clause_called(d, "collapse")) {
    top.depth = MAX(number_in(collapse->arguments), 1);
    if (number_in(collapse->arguments) < 1)
      top.operands = collapse->arguments;
  }
  return top;
}

// ---- The nest ----

static bool is_left_to_gfortran(const statement *s) {
  return GFORTRAN_PARSES_TILE && is_one_of(directive_name_of(s), {"tile", "unroll"}) &&
         !find_word(s->text, SKIPPING_CLAUSE).first;
}

// Whether the loops that a construct may take have a transformation that gfortran lacks.
static bool reaches_added_transformation(const statement *s, int depth) {
  while (depth > 0 && (s = settled_after(s))) {
    const char *name = directive_name_of(s);
    if (is_left_to_gfortran(s))
      depth = MAX_LOOPS;
    else if (is_transformation_name(name) || !is_counted_loop(s))
      return is_transformation_name(name);
    else
      depth--;
  }
  return false;
}

static bool add_transformation(loop_stack *stack, statement *s, int wanted) {
  stacked_directive t = {
      s, directive_name_of(s), (int)stack->loops.length(), 0, NO_MARKER, {}, 0, false};
  bool is_valid = parse_transformation(&t, wanted);
  stack->directives.safe_push(t);
  if (is_valid && t.level + t.depth > MAX_LOOPS)
    error_at(location_of_part(s, s->text), "a transformed nest can have at most %d loops",
             MAX_LOOPS);
  return is_valid && t.level + t.depth <= MAX_LOOPS;
}

static bool read_stack(loop_stack *stack) {
  for (statement *s = stack->directives[0].stmt;;) {
    stacked_directive above = stack->directives.last();
    int wanted = above.level + above.depth - stack->loops.length();
    if (wanted == 0)
      return true;
    s = settled_after(s);
    if (is_counted_loop(s) && end_of_do(s)) {
      stack->loops.safe_push(s);
    } else if (!is_transformation_name(directive_name_of(s))) {
      const statement *place = s ?: above.stmt;
      error_at(location_of_part(place, place->text),
               "expected a whole DO loop with a variable, as %qs needs %d perfectly nested here",
               above.name, above.depth);
      return false;
    } else if (!add_transformation(stack, s, wanted)) {
      return false;
    }
  }
}

static do_statement header_of(const loop_stack *stack, unsigned level) {
  do_statement loop;
  parse_do(stack->loops[level], &loop);
  return loop;
}

static bool is_rectangular(const loop_stack *stack) {
  const stacked_directive *t = &stack->directives[stack->directives[0].tag == MARK_COLLAPSE];
  for (unsigned inner = t->level; inner < stack->loops.length(); inner++) {
    for (unsigned outer = 0; outer < inner; outer++) {
      phrase bounds = header_of(stack, inner).bounds;
      phrase use = find_variable_use(bounds, header_of(stack, outer).variable);
      if (use.first) {
        error_at(
            location_of_part(stack->loops[inner], use),
            "%qs needs a rectangular nest, but a loop%'s bounds or step depend on an outer loop",
            t->name);
        return false;
      }
    }
  }
  return true;
}

// Takes away the `end` directives of the transformations, and checks that nothing else is there.
static bool close_nest(const loop_stack *stack) {
  unsigned remaining = stack->directives.length();
  for (int level = stack->loops.length(); level-- > 0;) {
    const statement *last = end_of_do(stack->loops[level]);
    for (; remaining && stack->directives[remaining - 1].level == level; remaining--) {
      const stacked_directive *t = &stack->directives[remaining - 1];
      if (statement *end = t->tag == MARK_COLLAPSE ? NULL : end_directive_after(last, t->name))
        erase_statement(end);
    }
    const statement *outer = level ? end_of_do(stack->loops[level - 1]) : last;
    while (last != outer && (last = settled_after(last)) != outer)
      if (!reads(last->text, "continue"))
        return expected_at(last, last->text, "the end of the loop, in a nest that must be perfect");
  }
  return true;
}

// ---- Writing ----

static void add_notes(const loop_stack *stack) {
  pen p = {stack->loops[stack->loops.length() - 1], NULL};
  for (const stacked_directive &t : stack->directives) {
    note n = make_note(NOTE_LOOPS, t.tag, location_of_part(t.stmt, t.stmt->text));
    n.index = t.level;
    n.count = t.depth;
    p.home = t.stmt->home;
    open_note(&p, n);
    auto_vec<phrase, 4> operands;
    if (t.operands.first)
      split_at(t.operands, ',', &operands);
    for (phrase operand : operands)
      add_operand(&p, operand);
    if (t.tag != MARK_COLLAPSE)
      add_operand(&p, compose("%d", t.skipped));
    close_note(&p);
  }
}

// Before GCC 13, a collapsed `simd` needs a clause for each variable whose step is not 1.
void name_simd_variable(split_directive *d, const char *clause, phrase variable) {
  for (const clause_text &c : d->clauses)
    if (is_one_of(c.name, {"private", "lastprivate", "linear"}) &&
        find_word(c.arguments, spelling_of(variable)).first)
      return;
  append_clause(d, compose("%s(%s)", clause, spelling_of(variable)));
}

static void collapse_all(const loop_stack *stack, bool is_alone) {
  statement *top = stack->directives[0].stmt;
  if (is_alone)
    set_text(top, compose("simd"));
  split_directive d;
  parse_directive(top, &d);
  if (clause_text *collapse = clause_called(&d, "collapse"))
    set_clause(&d, collapse, {});
  append_clause(&d, compose("collapse(%d)", stack->loops.length()));
  for (unsigned level = 0; level < stack->loops.length() && has_leaf(d.name, "simd"); level++)
    name_simd_variable(&d, is_alone ? "private" : "lastprivate", header_of(stack, level).variable);
}

static bool start_with_construct(loop_stack *stack, split_directive *d) {
  stacked_directive top = *stack->directives.safe_push(parse_construct(d));
  if (!reaches_added_transformation(d->stmt, top.operands.first ? MAX_LOOPS : top.depth))
    return false;
  if (top.operands.first && is_counted_loop(following(d->stmt))) {
    sorry_at(d->location, "a %<collapse%> with a transformation among its loops needs a literal");
    set_clause(d, clause_called(d, "collapse"), {});
    return false;
  }
  if (clause_text *ordered = clause_called(d, "ordered")) {
    error_at(location_of_part(d->stmt, ordered->whole),
             "%<ordered%> cannot be used on loops that a transformation generates");
    set_clause(d, ordered, {});
  }
  return true;
}

void rewrite_loop_nest(split_directive *d) {
  loop_stack stack;
  bool is_alone = is_transformation_name(d->name);
  if (is_left_to_gfortran(d->stmt) && !reaches_added_transformation(d->stmt, MAX_LOOPS))
    return;
  bool is_valid =
      (is_alone ? add_transformation(&stack, d->stmt, 0) : start_with_construct(&stack, d)) &&
      read_stack(&stack) && is_rectangular(&stack) && close_nest(&stack);
  if (is_valid) {
    add_notes(&stack);
    collapse_all(&stack, is_alone);
  }
  for (unsigned i = is_valid || !is_alone; i < stack.directives.length(); i++)
    erase_statement(stack.directives[i].stmt);
}
