// SPDX-License-Identifier: GPL-3.0-or-later
// Finds where a loop, a BLOCK or a construct ends. Fortran reserves no word, so a statement is told
// by its whole shape.
#include "gcc/bridge.h"

#include "fortran-front/syntax.h"

static bool is_code(const statement *s) {
  return s && !s->is_directive;
}

phrase take_construct_name(phrase *p) {
  phrase rest = *p, name = take_name(&rest);
  if (!name.first || !take(&rest, ":") || starts_with(rest, ":"))
    return {};
  *p = rest;
  return name;
}

bool parse_do(const statement *s, do_statement *loop) {
  if (!is_code(s))
    return false;
  phrase p = s->text;
  take_construct_name(&p);
  if (!take(&p, "do"))
    return false;
  bool may_be_name = !is_fixed_form() && p.first != p.end && is_name_letter(p.first);
  long label = take_number(&p);
  *loop = {(int)MAX(label, 0), {}, {}};
  take(&p, ",");
  if (const letter *equals = find_separator(p, '=')) {
    loop->variable = trimmed({p.first, equals});
    loop->bounds = {equals + 1, p.end};
    return !may_be_name && !find_separator(loop->variable, ':') &&
           find_separator(loop->bounds, ',');
  }
  return is_blank(p) || starts_with(p, "while (") || starts_with(p, "concurrent (");
}

bool is_counted_loop(const statement *s) {
  do_statement loop;
  return parse_do(s, &loop) && loop.variable.first;
}

phrase action_of(const statement *s) {
  phrase p = s->text;
  if (take(&p, "if") && take_group(&p).first)
    return p;
  p = s->text;
  take_construct_name(&p);
  return p;
}

static bool is_end_of(const statement *s, const char *words) {
  phrase p = s->text;
  return is_code(s) && take(&p, words) && (is_blank(p) || is_name(p));
}

bool is_block_statement(const statement *s) {
  if (!is_code(s))
    return false;
  phrase p = s->text;
  take_construct_name(&p);
  return reads(p, "block");
}

bool ends_program_unit(const statement *s) {
  for (const char *words : {"end program", "end subroutine", "end function", "end module",
                            "end submodule", "end procedure"})
    if (is_end_of(s, words))
      return true;
  return is_code(s) && reads(s->text, "end");
}

statement *end_of_do(const statement *first) {
  do_statement loop, inner;
  if (!parse_do(first, &loop))
    return NULL;
  for (statement *s = following(first); s && !ends_program_unit(s); s = following(s)) {
    if (loop.label ? s->label == loop.label : is_end_of(s, "end do"))
      return s;
    if (!loop.label && parse_do(s, &inner) && !(s = end_of_do(s)))
      break;
  }
  return NULL;
}

statement *end_of_block(const statement *first) {
  int depth = 1;
  for (statement *s = following(first); s; s = following(s))
    if (!(depth += is_block_statement(s) - is_end_of(s, "end block")))
      return s;
  return NULL;
}

static bool is_end_directive(const statement *s, const char *name) {
  const char *found = directive_name_of(s);
  if (startswith(name, "begin "))
    name += strlen("begin ");
  return startswith(found, "end ") && strcmp(found + strlen("end "), name) == 0;
}

statement *end_directive_after(const statement *s, const char *name) {
  return is_end_directive(following(s), name) ? following(s) : NULL;
}

// After a BLOCK, the `end` directive is optional.
static statement *end_of_nested(const statement *s, const char *name) {
  if (startswith(name, "begin ") || !is_block_statement(following(s)))
    return find_end_directive(s, name);
  statement *last = end_of_block(following(s));
  return last ? end_directive_after(last, name) ?: last : NULL;
}

statement *find_end_directive(const statement *first, const char *name) {
  for (statement *s = following(first); s; s = following(s)) {
    if (is_end_directive(s, name))
      return s;
    if (strcmp(directive_name_of(s), name) == 0 && !(s = end_of_nested(s, name)))
      break;
  }
  return NULL;
}

statement *end_of_body(const statement *directive) {
  const char *name = directive_name_of(directive);
  statement *s = following(directive);
  if (!is_loop_directive(name) && !is_block_statement(s)) {
    statement *end = find_end_directive(directive, name);
    return end ? preceding(end) : NULL;
  }
  while (s && s->is_directive)
    s = following(s);
  statement *last = is_block_statement(s) ? end_of_block(s) : end_of_do(s);
  while (last && startswith(name = directive_name_of(following(last)), "end ") &&
         is_transformation_name(name + strlen("end ")))
    last = following(last);
  return last;
}
