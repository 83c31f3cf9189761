// SPDX-License-Identifier: GPL-3.0-or-later
// Edits the list of statements, and writes it back. A changed statement's lines are emptied, and
// new ones follow them. Those repeat the numbers of the old, and go on to a continuation line
// wherever that lets the user's text keep its line and column. They may be of any length.
#include "gcc/bridge.h"

#include "fortran-front/source.h"

statement *following(const statement *s) {
  statement *next = s->next;
  while (next && !next->text.first)
    next = next->next;
  return next;
}

statement *preceding(const statement *s) {
  statement *previous = s->previous;
  while (previous && !previous->text.first)
    previous = previous->previous;
  return previous;
}

void set_text(statement *s, phrase text) {
  s->text = text;
  s->is_changed = true;
}

void erase_statement(statement *s) {
  set_text(s, {});
}

void pull_up_next(statement *s) {
  set_text(s, following(s)->text);
  erase_statement(following(s));
}

pen pen_before(statement *s) {
  return {s->previous, s->home};
}

// Statements that share a line have to part, for another to come between them.
static void give_own_lines(statement *s) {
  while (s->shares_line)
    s = s->previous;
  do
    s->is_changed = true;
  while ((s = s->next) && s->shares_line);
}

statement *add_statement(pen *p, phrase text) {
  statement *s = (statement *)allocate_for_text(sizeof *s);
  s->previous = p->last;
  s->next = p->last->next;
  s->home = p->home;
  s->shares_line = s->next && s->next->shares_line;
  set_text(s, text);
  if (s->next)
    s->next->previous = s;
  return p->last = p->last->next = s;
}

statement *add_directive(pen *p, phrase text) {
  statement *s = add_statement(p, text);
  s->is_directive = true;
  return s;
}

location_t location_of_part(const statement *s, phrase part) {
  for (phrase p : {trimmed(part), phrase{part.end, part.end + !!part.end}, s->text})
    for (const letter *l = p.first; l != p.end; l++)
      if (l->line)
        return location_in_line(l->line, l->column);
  return location_in_line(s->home, 0);
}

// ---- Writing ----

struct line_writer {
  source_line *last;
  const source_line *model;
  auto_vec<unsigned, 160> text;
};

static void write_string(line_writer *w, const char *text) {
  for (; *text; text++)
    w->text.safe_push(*text);
}

static void end_line(line_writer *w) {
  w->last = insert_source_line(w->last, w->model, w->text);
  w->last->is_truncated = w->model->is_truncated;
  w->text.truncate(0);
}

static const char *sentinel_of(const statement *s) {
  if (!s->is_foreign)
    return "!$omp";
  const unsigned *text = s->home->text;
  while (*text != '$')
    text++;
  return TOLOWER(text[1]) == 'a' ? "!$acc" : "!gcc$";
}

static void start_statement(line_writer *w, const statement *s) {
  char label[16] = "";
  if (s->label || is_fixed_form())
    snprintf(label, sizeof label, "%5.0d", s->label);
  write_string(w, s->is_directive ? sentinel_of(s) : label);
  write_string(w, w->text.is_empty() ? "" : " ");
  w->model = s->home;
}

static void move_to(line_writer *w, const statement *s, const letter *l) {
  if (l->line != w->model || l->column < w->text.length()) {
    write_string(w, is_fixed_form() ? "" : "&");
    end_line(w);
    w->model = l->line;
    write_string(w, s->is_directive ? sentinel_of(s) : is_fixed_form() ? "     " : "");
    write_string(w, "&");
  }
  while (w->text.length() < l->column)
    w->text.safe_push(' ');
}

static bool is_gap(const letter *l) {
  return l->value == ' ' && !l->is_quoted;
}

static void write_statement(line_writer *w, const statement *s) {
  start_statement(w, s);
  for (const letter *l = s->text.first; l != s->text.end; l++) {
    bool starts_token = l == s->text.first || is_gap(l - 1) || (!l[-1].line && l[-1].value == '(');
    if (is_gap(l) && l != s->text.first && is_gap(l - 1))
      continue;
    if (l->line && starts_token && !is_gap(l))
      move_to(w, s, l);
    w->text.safe_push(l->value);
  }
  end_line(w);
}

// Each statement is written before any line is emptied, as sentinel_of reads those.
void write_statements(statement *list) {
  for (statement *s = list; s; s = s->next)
    if (s->is_changed)
      give_own_lines(s);
  line_writer w;
  w.last = NULL;
  auto_vec<source_line *> replaced;
  for (const statement *s = list; s; s = s->next) {
    if (s->first_line && !s->shares_line) {
      w.last = s->last_line;
      for (source_line *line = s->first_line; s->is_changed && line != w.last->next;
           line = line->next)
        replaced.safe_push(line);
    }
    if (s->is_changed && s->text.first)
      write_statement(&w, s);
  }
  for (source_line *line : replaced)
    line->text[0] = line->is_truncated = 0;
}
