// SPDX-License-Identifier: GPL-3.0-or-later
// `metadirective`. Where the text shows which variant applies, that takes its place. Otherwise each
// that may apply gets a copy of the statements, and read/metadirective.c chooses:
//
//   NOTE(BRANCH, selector);  !$omp VARIANT;    statements;  !$omp end VARIANT
//   NOTE(BRANCH);            !$omp OTHERWISE;  statements;  !$omp end OTHERWISE
//   NOTE(LAST_BRANCH_END)
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

struct variant_text {
  selector_text selector; // Has no traits for the fallback.
  phrase directive;
  const char *name; // Empty for `nothing`.
};

// The statements that the variants apply to. There are none if `last` is the metadirective.
struct variant_body {
  statement *first, *last;
};

// ---- Kinds of variant ----

static bool is_declarative(const char *name) {
  return has_leaf(name, "declare") || is_one_of(name, {"threadprivate", "groupprivate", "allocate",
                                                       "requires", "assumes", "section", "scan"});
}

static bool takes_block(const variant_text *v) {
  if (strcmp(v->name, "ordered") == 0)
    return !find_word(v->directive, "depend").first && !find_word(v->directive, "doacross").first;
  return !is_loop_directive(v->name) && !is_declarative(v->name) &&
         !is_one_of(v->name, {"", "allocators", "dispatch", "atomic", "barrier", "cancel",
                              "cancellation point", "depobj", "error", "flush", "interop",
                              "target enter data", "target exit data", "target update", "taskwait",
                              "taskyield"});
}

static bool is_capture(const variant_text *v) {
  return strcmp(v->name, "atomic") == 0 && find_word(v->directive, "capture").first;
}

// ---- Reading ----

static bool parse_variant(const statement *s, variant_text *v) {
  phrase rest = v->directive = trimmed(v->directive);
  v->name = reads(rest, "nothing") ? "" : take_directive_name(&rest);
  if (has_leaf(v->name, "metadirective")) {
    error_at(location_of_part(s, v->directive), "a variant cannot be another %<metadirective%>");
    return false;
  }
  return (*v->name && !has_leaf(v->name, "end")) || is_blank(v->directive) ||
         reads(v->directive, "nothing") || expected_at(s, v->directive, "the name of a directive");
}

static bool parse_when(const statement *s, const clause_text *c, variant_text *v) {
  const letter *colon = find_separator(c->arguments, ':');
  if (!colon)
    return expected_at(s, {c->arguments.end, c->whole.end}, "':' and a directive");
  v->directive = {colon + 1, c->arguments.end};
  return parse_selector(s, {c->arguments.first, colon}, &v->selector);
}

// Lists those that may apply. The fallback is always there, and is the last.
static bool parse_variants(split_directive *d, vec<variant_text> *variants) {
  if (!has_valid_clauses(d, {{"when", WITH_ARGUMENTS | REPEATABLE},
                             {"otherwise", WITH_ARGUMENTS | BARE},
                             {"default", WITH_ARGUMENTS | BARE}}))
    return false;
  if (clause_called(d, "otherwise") && clause_called(d, "default")) {
    error_at(d->location, "%qs cannot have both %<otherwise%> and %<default%>", d->name);
    return false;
  }
  variant_text fallback = {{vNULL, vNULL, ALWAYS_MATCHES}, {}, ""};
  for (const clause_text &c : d->clauses) {
    variant_text v = {{vNULL, vNULL, ALWAYS_MATCHES}, c.arguments, ""};
    bool is_when = strcmp(c.name, "when") == 0;
    if ((is_when && !parse_when(d->stmt, &c, &v)) || !parse_variant(d->stmt, &v))
      return false;
    if (!is_when)
      fallback = v;
    else if (v.selector.matches != NEVER_MATCHES)
      variants->safe_push(v);
  }
  variants->safe_push(fallback);
  return true;
}

// ---- The body ----

static statement *end_of_loop_nest(const statement *s) {
  const statement *loop = following(s);
  while (loop && loop->is_directive)
    loop = following(loop);
  statement *last = end_of_do(loop);
  for (const statement *above = loop; last && (above = preceding(above)) != s;)
    last = end_directive_after(last, directive_name_of(above)) ?: last;
  return last;
}

static void erase_variants_end(statement *end) {
  split_directive d;
  parse_directive(end, &d);
  if (!d.clauses.is_empty())
    error_at(d.location, "expected %qs in the variant, and not on its %<end%> directive",
             d.clauses[0].name);
  erase_statement(end);
}

// Without `begin`, the variant says what follows. An `end` directive of its own is erased.
static statement *end_of_variant(statement *s, const variant_text *v) {
  statement *next = following(s), *last = s;
  if (is_loop_directive(v->name)) {
    last = end_of_loop_nest(s);
  } else if (is_one_of(v->name, {"atomic", "allocators", "dispatch"})) {
    last = next && is_capture(v) ? following(next) : next;
  } else if (takes_block(v) && is_block_statement(next)) {
    last = end_of_block(next);
  } else if (takes_block(v)) {
    statement *end = find_end_directive(s, v->name);
    last = end ? preceding(end) : NULL;
    pen p = {s, s->home};
    if (last == s) // Or it would pass for a directive that stands alone.
      last = add_statement(&p, compose("continue"));
  }
  if (statement *end = last && last != s ? end_directive_after(last, v->name) : NULL)
    erase_variants_end(end);
  return last;
}

static bool find_body(const split_directive *d, const vec<variant_text> &variants,
                      variant_body *body) {
  *body = {following(d->stmt), d->stmt};
  if (has_leaf(d->name, "begin")) {
    statement *end = find_end_directive(d->stmt, d->name);
    if (!end)
      return expected_at(d->stmt, d->stmt->text, "an 'end metadirective' for this directive");
    body->last = preceding(end);
    erase_statement(end);
    return true;
  }
  for (const variant_text &v : variants) {
    if (body->last == d->stmt && !(body->last = end_of_variant(d->stmt, &v)))
      return expected_at(d->stmt, v.directive,
                         is_loop_directive(v.name)
                             ? "a DO loop after the metadirective, for this variant"
                             : "a BLOCK construct for this variant, or 'begin metadirective'");
  }
  body->first = following(d->stmt);
  return true;
}

// ---- Writing ----

static void add_end_directive(pen *p, const variant_text *v) {
  phrase rest = v->directive;
  take_directive_name(&rest);
  phrase name = strcmp(v->name, "critical") == 0 ? take_group(&rest) : phrase{};
  if (takes_block(v) || is_capture(v))
    add_directive(p, compose(name.first ? "end %s (%p)" : "end %s", v->name, name));
}

static void start_branch(pen *p, const variant_text *v, const statement *first, note n) {
  n.traits = v->selector.traits;
  open_note(p, n);
  for (phrase operand : v->selector.operands)
    add_operand(p, operand);
  close_note(p);
  if (*v->name)
    add_directive(p, v->directive);
  // gfortran would take a BLOCK for the whole construct, whatever follows it.
  if (takes_block(v) && !has_leaf(v->name, "sections") && !has_leaf(v->name, "workshare") &&
      !has_leaf(v->name, "workdistribute") && !startswith(directive_name_of(first), "teams"))
    add_statement(p, compose("continue"));
}

static bool can_branch(const split_directive *d, const vec<variant_text> &variants) {
  for (const variant_text &v : variants) {
    bool stops_parser = strcmp(v.name, "error") == 0 && !find_word(v.directive, "execution").first;
    if (is_declarative(v.name) || stops_parser) {
      sorry_at(location_of_part(d->stmt, v.directive),
               "%qs can be a variant only where literals and the %<implementation%> set choose",
               v.name);
      return false;
    }
  }
  return true;
}

// The first variant keeps the statements as they were written.
static void add_branches(const split_directive *d, const vec<variant_text> &variants,
                         variant_body body) {
  bool has_body = body.last != d->stmt;
  if (!can_branch(d, variants) || (has_body && !can_copy_statements(body.first, body.last)))
    return;
  note n = make_note(NOTE_BRANCH, MARK_WHEN, d->location);
  n.count = has_body ? count_saved_variables(body.first, body.last) : 0;
  pen p = {d->stmt, d->stmt->home};
  for (const variant_text &v : variants) {
    start_branch(&p, &v, body.first, n);
    if (has_body && n.index == 0)
      p.last = body.last;
    else if (has_body)
      copy_statements(&p, body.first, body.last);
    add_end_directive(&p, &v);
    n.index++;
  }
  add_note(&p, make_note(NOTE_LAST_BRANCH_END, NO_MARKER, d->location));
}

// Null if the text does not show it.
static const variant_text *sure_choice(const vec<variant_text> &variants) {
  if (variants.length() <= 2 && variants[0].selector.matches == ALWAYS_MATCHES)
    return &variants[0];
  for (const variant_text &v : variants)
    if (*v.name)
      return NULL;
  return &variants[0];
}

void rewrite_metadirective(split_directive *d) {
  auto_vec<variant_text, 4> variants;
  variant_body body;
  if (!parse_variants(d, &variants) || !find_body(d, variants, &body))
    return erase_statement(d->stmt);
  const variant_text *chosen = sure_choice(variants);
  if (!chosen)
    add_branches(d, variants, body);
  if (!chosen || !*chosen->name)
    return erase_statement(d->stmt);
  pen p = {body.last, d->stmt->home};
  set_text(d->stmt, chosen->directive);
  add_end_directive(&p, chosen);
}
