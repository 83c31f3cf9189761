// SPDX-License-Identifier: GPL-3.0-or-later
// Collapsed loops whose bounds depend on an outer one. The parser gets headers that give only the
// direction, and notes in the body keep the real ones for read/noted-bounds.c:
//
//   do i = 1, n               do i = 0, 0
//     do j = n, i, -2           do j = 0, 0, -1
//                                 NOTE(i, 1, n, 1);  NOTE(j, n, i, -2)
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

enum { LOWER, UPPER, STEP };

struct collapsed_loop {
  statement *header;
  do_statement written;
  bool is_involved;
};

static phrase direction_of(phrase step) {
  phrase digits = step;
  bool is_negative = take(&digits, "-");
  if (number_in(digits) > 0)
    return compose(is_negative ? "-1" : "1");
  phrase copy = compose("%s", spelling_of(step)); // A mistake in it is reported at the note's.
  return compose("(%p) / abs(%p)", copy, copy);
}

static void replace_header(pen *p, const collapsed_loop *loop, int level) {
  auto_vec<phrase, 3> parts;
  split_at(loop->written.bounds, ',', &parts);
  if (parts.length() <= STEP)
    parts.safe_push(compose("1"));
  note n = make_note(NOTE_BOUNDS, NO_MARKER, location_of_part(loop->header, loop->written.bounds));
  n.index = level;
  p->home = loop->header->home;
  open_note(p, n);
  add_operand(p, loop->written.variable);
  for (int i : {LOWER, UPPER, STEP})
    add_operand(p, parts[i]);
  close_note(p);
  phrase start = {loop->header->text.first, loop->written.bounds.first};
  // With a plain 0, gfortran would warn of subscripts that are out of bounds.
  phrase zero = compose("0 * %s", spelling_of(loop->written.variable));
  set_text(loop->header, compose("%p %p, %p, %p", start, zero, zero, direction_of(parts[STEP])));
}

void rewrite_dependent_bounds(split_directive *d) {
  auto_vec<collapsed_loop, 4> loops;
  statement *s = d->stmt;
  for (int depth = known_collapse(d); depth > 0; depth--) {
    collapsed_loop loop = {s = following(s), {}, false};
    auto_vec<phrase, 3> parts;
    if (!is_counted_loop(s) || !parse_do(s, &loop.written))
      return;
    split_at(loop.written.bounds, ',', &parts);
    if (parts.length() > STEP + 1)
      return;
    for (collapsed_loop &outer : loops)
      if (find_variable_use(loop.written.bounds, outer.written.variable).first)
        loop.is_involved = outer.is_involved = true;
    loops.safe_push(loop);
  }
  pen p = {s, NULL};
  for (unsigned level = 0; level < loops.length(); level++)
    if (loops[level].is_involved)
      replace_header(&p, &loops[level], level);
  for (const collapsed_loop &loop : loops)
    if (p.last != s && has_leaf(d->name, "simd"))
      name_simd_variable(d, "lastprivate", loop.written.variable);
}
