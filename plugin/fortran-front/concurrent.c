// SPDX-License-Identifier: GPL-3.0-or-later
// `loop` on DO CONCURRENT, which becomes a collapsed nest. The first index is the innermost.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static bool add_locality(split_directive *d, const statement *loop, phrase rest) {
  while (!is_blank(rest)) {
    phrase whole = rest, name = take_name(&rest), list = take_group(&rest);
    if (!list.first || !reads_one_of(name, {"local", "reduce", "shared", "default"})) {
      sorry_at(location_of_part(loop, whole),
               "under %<loop%>, DO CONCURRENT can have only LOCAL, REDUCE, SHARED and DEFAULT");
      return false;
    }
    if (reads_one_of(name, {"local", "reduce"}))
      append_clause(d, compose(reads(name, "local") ? "private(%p)" : "reduction(%p)", list));
  }
  return true;
}

// Returns `name = first, last, step`, or null.
static phrase control_of(phrase index) {
  const letter *equals = find_separator(index, '=');
  if (!equals || !is_name({index.first, equals}) || !find_separator(index, ':'))
    return {};
  auto_vec<phrase, 3> parts;
  split_at({equals + 1, index.end}, ':', &parts);
  phrase bounds = {};
  for (phrase part : parts)
    bounds = with_item(bounds, part);
  return compose("%p = %p", phrase{index.first, equals}, bounds);
}

// Takes `type ::` from the front of the header.
static phrase take_type(phrase *header) {
  const letter *colon = find_separator(*header, ':');
  phrase type = {header->first, colon}, rest = {colon, header->end};
  if (!colon || find_separator(type, '=') || !take(&rest, "::"))
    return {};
  *header = rest;
  return type;
}

void rewrite_concurrent_loop(split_directive *d) {
  statement *loop = following(d->stmt), *last = end_of_do(loop);
  phrase rest = last ? action_of(loop) : phrase{};
  if (!last || !take(&rest, "do"))
    return;
  take_number(&rest);
  take(&rest, ",");
  phrase start = {loop->text.first, rest.first};
  phrase header = take(&rest, "concurrent") ? take_group(&rest) : phrase{};
  if (!header.first || find_separator(rest, '='))
    return;
  phrase type = take_type(&header), names = {};
  auto_vec<phrase, 4> indices;
  split_at(header, ',', &indices);
  phrase mask = control_of(indices.last()).first ? phrase{} : indices.pop();
  for (phrase index : indices) {
    if (!control_of(index).first)
      return;
    names = with_item(names, take_name(&index));
  }
  if (!names.first || !add_locality(d, loop, rest))
    return;
  if (clause_text *collapse = clause_called(d, "collapse"))
    set_clause(d, collapse, {});
  append_clause(d, compose("collapse(%d)", indices.length()));
  for (phrase index : indices)
    name_simd_variable(d, "private", take_name(&index));
  if (type.first) {
    pen declarations = open_block_around(d->stmt, last, "a type in DO CONCURRENT");
    add_statement(&declarations, compose("%p :: %p", type, names));
  }
  pen outer = {d->stmt, loop->home}, body = {loop, loop->home}, ends = {last, last->home};
  while (indices.length() > 1) {
    add_statement(&outer, compose("do %p", control_of(indices.pop())));
    add_statement(&ends, compose("end do"));
  }
  set_text(loop, compose("%p %p", start, control_of(indices[0])));
  if (mask.first)
    add_statement(&body, compose("if (.not. (%p)) cycle", mask));
}
