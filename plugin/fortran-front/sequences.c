// SPDX-License-Identifier: GPL-3.0-or-later
// The transformations of loop sequences, as in C. Each piece of a `split` is a copy of the whole
// loop. The headers of a `fuse` become a nest, inside which notes part the bodies. Either
// directive then has only a clause of ours, with the operands of its marker.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

// ---- split ----

// The operands of MARK_SPLIT, but for the first. Returns the number of pieces, or 0.
static int read_counts(split_directive *d, phrase *operands) {
  auto_vec<phrase, 4> counts;
  const clause_text *c = clause_called(d, "counts");
  if (!has_valid_clauses(d, {{"counts", WITH_ARGUMENTS}}))
    return 0;
  if (!c)
    return expected_at(d->stmt, d->stmt->text, "a 'counts' clause");
  if (!read_items(d->stmt, c->arguments, "a count", &counts))
    return 0;
  int filler = -1;
  for (unsigned i = 0; i < counts.length(); i++) {
    bool fills = reads(counts[i], "omp_fill");
    if (fills && filler >= 0)
      return expected_at(d->stmt, counts[i], "only one 'omp_fill'");
    filler = fills ? i : filler;
    *operands = with_item(*operands, fills ? compose("0") : counts[i]);
  }
  if (filler < 0)
    return expected_at(d->stmt, c->arguments, "'omp_fill' as one of the counts");
  *operands = compose("%d, %p", filler, *operands);
  return counts.length();
}

static void add_piece(pen *p, const split_directive *d, int piece, phrase operands,
                      phrase applied) {
  if (applied.first)
    add_directive(p, applied);
  add_directive(p, compose("%p " PREPARED_CLAUSE "(%d, %p) %s", d->written_name, piece, operands,
                           applied.first ? SKIPPING_CLAUSE "(0)" : ""));
}

static bool prepare_split(split_directive *d) {
  phrase operands = {};
  statement *loop = following(d->stmt), *last = is_counted_loop(loop) ? end_of_do(loop) : NULL;
  if (statement *end = last ? end_directive_after(last, d->name) : NULL)
    erase_statement(end);
  auto_vec<phrase, 4> applied;
  take_applied(d, &applied);
  int pieces = read_counts(d, &operands);
  if (!pieces || (!last && !expected_at(d->stmt, d->stmt->text, "a DO loop after 'split'")) ||
      !can_copy_statements(loop, last))
    return false;
  if (count_saved_variables(loop, last)) {
    sorry_at(d->location, "a loop that is split cannot have a saved variable");
    return false;
  }
  pen p = {last, d->stmt->home};
  for (int piece = 1; piece < pieces; piece++) {
    add_piece(&p, d, piece, operands, applied[piece]);
    copy_statements(&p, loop, last);
  }
  p.last = d->stmt;
  add_piece(&p, d, 0, operands, applied[0]);
  pull_up_next(d->stmt);
  return true;
}

// ---- fuse ----

static bool read_sequence(split_directive *d, vec<statement *> *loops) {
  statement *s = following(d->stmt);
  for (; is_counted_loop(s) && end_of_do(s); s = following(end_of_do(s)))
    loops->safe_push(s);
  if (is_transformation_name(directive_name_of(s))) {
    sorry_at(location_of_part(s, s->text), "%<fuse%> takes no transformed loop");
    return false;
  }
  if (loops->is_empty() || strcmp(directive_name_of(s), "end fuse") != 0)
    return expected_at(s ?: d->stmt, (s ?: d->stmt)->text,
                       loops->is_empty() ? "a DO loop after 'fuse'" : "a DO loop or 'end fuse'");
  erase_statement(s);
  return true;
}

static bool keep_range(split_directive *d, vec<statement *> *loops) {
  auto_vec<phrase, 2> items;
  if (d->clauses.is_empty())
    return true;
  split_at(d->clauses[0].arguments, ',', &items);
  long first = number_in(items[0]), count = items.length() == 2 ? number_in(items[1]) : 0;
  if (first < 1 || count < 1 || first + count - 1 > (long)loops->length())
    return expected_at(d->stmt, d->clauses[0].arguments,
                       "two literal numbers, for a range within the loops");
  if (count < (long)loops->length() && is_loop_directive(directive_name_of(preceding(d->stmt))))
    return expected_at(d->stmt, d->clauses[0].arguments,
                       "all the loops, as the directive above needs only one to remain");
  loops->truncate(first + count - 1);
  loops->block_remove(0, first - 1);
  return true;
}

// A variable is kept by the last loop that steps it, for its final value.
static bool is_stepped_later(const vec<statement *> &loops, unsigned number) {
  do_statement own, later;
  parse_do(loops[number], &own);
  while (++number < loops.length())
    if (parse_do(loops[number], &later) && spelling_of(later.variable) == spelling_of(own.variable))
      return true;
  return false;
}

// gfortran takes a variable that is first named in a BLOCK to be local to it.
static bool can_open_scope(const statement *user) {
  scope_walk walk(user);
  for (const statement *s; (s = walk.next());)
    if (is_statement_of(s, {"implicit"}))
      return starts_with(s->text, "implicit none");
  return false;
}

pen open_block_around(statement *directive, statement *last, const char *purpose) {
  if (!can_open_scope(directive))
    sorry_at(location_of_part(directive, directive->text),
             "%s needs IMPLICIT NONE under this directive", purpose);
  last = end_directive_after(last, directive_name_of(directive)) ?: last;
  while (is_loop_directive(directive_name_of(preceding(directive)))) {
    directive = preceding(directive);
    last = end_directive_after(last, directive_name_of(directive)) ?: last;
  }
  pen start = pen_before(directive), end = {last, directive->home};
  add_statement(&start, compose("continue"));
  add_statement(&start, compose("block"));
  add_statement(&end, compose("end block"));
  return start;
}

static void mark_body(statement *loop, phrase stand_in, location_t location) {
  do_statement written;
  parse_do(loop, &written);
  statement *last = end_of_do(loop);
  pen start = pen_before(loop), end = {last, loop->home};
  add_note(&start, make_note(NOTE_BRANCH, MARK_FUSED_BODY, location));
  if (stand_in.first) {
    add_statement(&start, compose("associate (%p => %p)", written.variable, stand_in));
    add_statement(&end, compose("end associate"));
  }
  add_note(&end, make_note(NOTE_LAST_BRANCH_END, NO_MARKER, location));
  dissolve_loop(loop, last, true);
}

static bool prepare_fuse(split_directive *d) {
  auto_vec<statement *, 4> loops;
  if (!read_sequence(d, &loops) || !has_valid_clauses(d, {{"looprange", WITH_ARGUMENTS}}) ||
      !keep_range(d, &loops))
    return false;
  pen headers = {loops[0]->previous, d->stmt->home},
      ends = {end_of_do(loops.last()), d->stmt->home};
  pen declarations = {};
  erase_statement(d->stmt);
  statement *directive = add_directive(
      &headers, compose("%p " PREPARED_CLAUSE "(%d)", d->written_name, loops.length()));
  for (unsigned i = 0; i < loops.length(); i++)
    add_statement(&ends, compose("end do"));
  for (unsigned i = 0; i < loops.length(); i++) {
    do_statement written;
    parse_do(loops[i], &written);
    phrase stand_in = is_stepped_later(loops, i) ? compose("omp_lite_fused_%d", i) : phrase{};
    if (stand_in.first && !declarations.last)
      declarations = open_block_around(directive, ends.last, "a variable of two loops");
    if (stand_in.first)
      add_statement(&declarations, compose("integer(kind(%p)) :: %p", written.variable, stand_in));
    add_statement(&headers, compose("do %p = %p", stand_in.first ? stand_in : written.variable,
                                    written.bounds));
    mark_body(loops[i], stand_in, d->location);
  }
  return true;
}

bool is_unprepared_sequence(const statement *s) {
  return is_one_of(directive_name_of(s), {"split", "fuse"}) &&
         !find_word(s->text, PREPARED_CLAUSE).first;
}

void prepare_sequence(split_directive *d) {
  if (!(strcmp(d->name, "split") == 0 ? prepare_split(d) : prepare_fuse(d)))
    erase_statement(d->stmt);
}
