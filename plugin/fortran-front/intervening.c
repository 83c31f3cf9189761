// SPDX-License-Identifier: GPL-3.0-or-later
// Code between the loops of a `collapse`. OpenMP lets it run in each iteration of the whole nest,
// so the headers move in front of it:
//
//   do i = ...                do i = ...
//     before                    do j = ...
//     do j = ...                  before
//       body                      body
//     end do                      after
//     after                     end do
//   end do                    end do
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

struct nested_loop {
  statement *first; // The transformation before it, or else the DO.
  statement *header, *last;
};

// What is directly in the body of a loop.
struct loop_contents {
  nested_loop inner;
  int loops, open_constructs;
  bool has_code, is_conditional;
  const statement *directive;
};

static int nesting_change(const statement *s) {
  phrase p = s->text;
  take_construct_name(&p);
  if (find_separator(p, '='))
    return 0;
  for (const char *words : {"end if", "end select", "end associate"})
    if (starts_with(p, words))
      return -1;
  return starts_with(p, "select") || starts_with(p, "associate (") ||
         (take(&p, "if") && take_group(&p).first && reads(p, "then"));
}

static bool is_transformations_end(const statement *s) {
  const char *name = directive_name_of(s);
  return startswith(name, "end ") && is_transformation_name(name + strlen("end "));
}

static bool ends_loop_idly(const statement *s) {
  return reads(s->text, "continue") || is_statement_of(s, {"end do"});
}

static void survey_statement(const statement *s, const nested_loop *outer, loop_contents *body) {
  if (s->is_directive) {
    if (!s->is_foreign && !is_transformation_name(directive_name_of(s)) &&
        !is_transformations_end(s))
      body->directive = s;
  } else if (!is_statement_of(s, {"format ("})) {
    body->has_code |= !((body->loops || s == outer->last) && ends_loop_idly(s));
    body->open_constructs += nesting_change(s);
  }
}

static loop_contents survey_body(const nested_loop *outer) {
  loop_contents body = {};
  for (statement *s = outer->header; s != outer->last && (s = settled_after(s));) {
    statement *last = end_of_do(s);
    if (!last) {
      survey_statement(s, outer, &body);
      continue;
    }
    if (!body.loops++) {
      body.inner = {s, s, last};
      body.is_conditional = body.open_constructs;
      while (is_transformation_name(directive_name_of(preceding(body.inner.first))))
        body.inner.first = preceding(body.inner.first);
    }
    s = last;
  }
  return body;
}

// How many loops the transformations before this one take.
static unsigned transformed_depth(const nested_loop *loop) {
  unsigned depth = 1;
  for (statement *s = loop->first; s != loop->header; s = following(s)) {
    split_directive d;
    auto_vec<phrase, 4> items;
    parse_directive(s, &d);
    if (const clause_text *c = clause_called(&d, "sizes") ?: clause_called(&d, "permutation"))
      split_at(c->arguments, ',', &items);
    depth = MAX(depth, MAX(items.length(), strcmp(d.name, "interchange") == 0 ? 2U : 1U));
  }
  return depth;
}

// ---- Rules ----

static bool check_body(const loop_contents *body, const nested_loop *outer) {
  const statement *place = body->directive ?: outer->header;
  const char *wrong = body->directive        ? "a directive between its loops"
                      : body->loops > 1      ? "two loops side by side"
                      : body->is_conditional ? "a loop inside another construct than BLOCK"
                                             : NULL;
  if (wrong)
    error_at(location_of_part(place, place->text), "a collapsed nest cannot have %s", wrong);
  return !wrong;
}

// The header is about to move out past the statement.
static bool check_header_can_pass(const statement *header, const statement *s) {
  do_statement loop;
  parse_do(header, &loop);
  phrase rest = action_of(s), set = take_name(&rest);
  if (is_assignment(s) && starts_with(rest, "=") && find_variable_use(loop.bounds, set).first) {
    error_at(location_of_part(s, set),
             "%qs is set between two collapsed loops, so cannot be in the header of the inner one",
             spelling_of(set));
    return false;
  }
  for (rest = header->text; is_specification(s) && rest.first != rest.end;) {
    phrase name = take_name(&rest);
    rest.first += !name.first;
    if (name.first && !starts_with(rest, "(") && find_word(s->text, spelling_of(name)).first) {
      sorry_at(location_of_part(header, name),
               "with this GCC, a collapsed loop cannot use %qs from a BLOCK inside the nest",
               spelling_of(name));
      return false;
    }
  }
  return true;
}

static bool check_headers(const vec<nested_loop> &loops) {
  for (const nested_loop &inner : loops)
    for (const statement *s = loops[0].header; s != inner.header; s = following(s))
      if (!s->is_directive && !check_header_can_pass(inner.header, s))
        return false;
  return true;
}

// ---- Rewriting ----

static void move_header(pen *p, const nested_loop *loop) {
  for (statement *s = loop->first; s != loop->header; s = following(s)) {
    p->home = s->home;
    add_directive(p, s->text);
    erase_statement(s);
  }
  while (loop->first != loop->header && is_transformations_end(following(loop->last)))
    erase_statement(following(loop->last));
  do_statement written;
  parse_do(loop->header, &written);
  p->home = loop->header->home;
  add_statement(p, compose("do %p = %p", written.variable, written.bounds));
}

static void sink(const vec<nested_loop> &loops) {
  pen front = pen_before(loops[0].header), back = {loops[0].last, loops[0].last->home};
  for (const nested_loop &loop : loops) {
    move_header(&front, &loop);
    add_statement(&back, compose("end do"));
  }
  for (unsigned i = loops.length(); i-- > 0;)
    dissolve_loop(loops[i].header, loops[i].last, i + 1 == loops.length());
}

int known_collapse(split_directive *d) {
  const clause_text *collapse = clause_called(d, "collapse"),
                    *ordered = clause_called(d, "ordered");
  return collapse && !(ordered && ordered->arguments.first)
             ? known_number(d->stmt, collapse->arguments)
             : 1;
}

// What is left imperfect for another reason is for the parser to report.
void sink_intervening_code(split_directive *d) {
  unsigned depth = MAX(known_collapse(d), 1);
  statement *first = depth > 1 ? settled_after(d->stmt) : NULL;
  if (!is_counted_loop(first) || !end_of_do(first))
    return;
  auto_vec<nested_loop, 4> loops;
  loops.safe_push({first, first, end_of_do(first)});
  bool has_code = false, is_transformed = false;
  while (loops.length() < depth) {
    loop_contents body = survey_body(&loops.last());
    if (!is_counted_loop(body.inner.header) || (is_transformed && body.has_code) ||
        !check_body(&body, &loops.last()))
      return;
    has_code |= body.has_code;
    is_transformed |= body.inner.first != body.inner.header;
    depth = MAX(depth, loops.length() + transformed_depth(&body.inner));
    loops.safe_push(body.inner);
  }
  if (has_code && find_word(d->stmt->text, "inscan").first)
    error_at(d->location, "a nest with an %<inscan%> reduction must be perfect");
  else if (has_code && check_headers(loops))
    sink(loops);
}
