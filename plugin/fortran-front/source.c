// SPDX-License-Identifier: GPL-3.0-or-later
// Joins gfortran's lines into statements, by the rules of the two source forms.
#include "gcc/bridge.h"

#include "fortran-front/source.h"

enum { CONTINUATION_COLUMN = 5, SENTINEL_LENGTH = 5 };
enum line_kind { COMMENT_LINE, CODE_LINE, DIRECTIVE_LINE, FOREIGN_LINE };

struct line_start {
  line_kind kind;
  unsigned column; // Of its text.
  bool is_continuation;
  int label; // Only in fixed form.
};

struct line_joiner {
  statement *last;
  statement open = {}; // Has a `home` while its letters are being gathered.
  auto_vec<letter, 256> letters;
  line_kind kind = COMMENT_LINE;
  unsigned quote = 0;
  unsigned hollerith = 0;    // How much is left of such a constant.
  bool is_continued = false; // By an `&`, in free form.
};

static bool is_space(unsigned c) {
  return c == ' ' || c == '\t' || c == '\f';
}

static unsigned skip_spaces(const unsigned *text, unsigned column) {
  while (is_space(text[column]))
    column++;
  return column;
}

static bool has_prefix(const unsigned *text, const char *prefix) {
  for (; *prefix; prefix++, text++)
    if (*text > SCHAR_MAX || TOLOWER(*text) != *prefix)
      return false;
  return true;
}

// ---- The start of a line ----

// `text` follows the character that starts a comment.
static line_kind kind_of_sentinel(const unsigned *text) {
  if (has_prefix(text, "$omp"))
    return DIRECTIVE_LINE;
  if (has_prefix(text, "gcc$") || (flag_openacc && has_prefix(text, "$acc")))
    return FOREIGN_LINE;
  return text[0] == '$' && compiles_conditional_lines() ? CODE_LINE : COMMENT_LINE;
}

static line_start start_free_line(const unsigned *text, bool is_continued) {
  unsigned column = skip_spaces(text, 0);
  line_kind kind = CODE_LINE;
  if (text[column] == '!') {
    kind = kind_of_sentinel(text + column + 1);
    column += kind == COMMENT_LINE ? 0 : kind == CODE_LINE ? strlen("!$") : +SENTINEL_LENGTH;
    if (!is_continued && !is_space(text[column]))
      kind = COMMENT_LINE;
  }
  unsigned first = skip_spaces(text, column);
  if (!text[first] || text[first] == '!' || text[0] == '#')
    return {COMMENT_LINE, 0, false, 0};
  // gfortran lets a line with a sentinel go on from its first letter, even without an `&`.
  bool has_sentinel = text[skip_spaces(text, 0)] == '!';
  if (is_continued)
    column = text[first] == '&' ? first + 1 : has_sentinel ? first : 0;
  return {kind, column, is_continued, 0};
}

static line_start start_fixed_line(const unsigned *text) {
  line_start start = {CODE_LINE, 0, false, 0};
  if (text[0] == '!' || text[0] == '*' || has_prefix(text, "c")) {
    start.kind = kind_of_sentinel(text + 1);
    start.column = start.kind == CODE_LINE ? strlen("c$") : +SENTINEL_LENGTH;
  } else if (has_prefix(text, "d") && compiles_debug_lines()) {
    start.column = 1;
  }
  if (start.kind == COMMENT_LINE)
    return start;
  for (; start.column < CONTINUATION_COLUMN; start.column++) {
    unsigned c = text[start.column];
    if (IN_RANGE(c, '0', '9'))
      start.label = start.label * 10 + c - '0';
    else if (c != ' ')
      return {COMMENT_LINE, 0, false, 0};
  }
  unsigned mark = text[start.column++];
  start.is_continuation = mark && !is_space(mark) && mark != '0';
  unsigned first = mark ? text[skip_spaces(text, start.column)] : 0;
  if (!start.is_continuation && (!first || first == '!'))
    start.kind = COMMENT_LINE;
  return start;
}

// ---- Statements ----

static void open_statement(line_joiner *j, source_line *line, int label, bool shares_line) {
  j->open = {};
  j->open.home = line;
  j->open.label = label;
  j->open.is_directive = j->kind != CODE_LINE;
  j->open.is_foreign = j->kind == FOREIGN_LINE;
  j->open.shares_line = shares_line;
  j->open.first_line = j->open.last_line = line;
  j->quote = j->hollerith = 0;
}

static void close_statement(line_joiner *j) {
  if (!j->open.home)
    return;
  statement *s = (statement *)allocate_for_text(sizeof *s);
  *s = j->open;
  s->text = keep_letters(j->letters);
  long label = is_fixed_form() || s->is_directive ? -1 : take_number(&s->text);
  if (label > 0)
    s->label = label;
  s->text = is_blank(s->text) && !s->label ? phrase{} : trimmed(s->text);
  s->previous = j->last;
  j->last = j->last->next = s;
  for (statement *sharer = s; sharer->shares_line; sharer = sharer->previous)
    sharer->previous->last_line = s->last_line;
  j->letters.truncate(0);
  j->open.home = NULL;
}

static bool ends_free_line(const line_joiner *j, const unsigned *text, unsigned column) {
  unsigned next = text[column] == '&' ? text[skip_spaces(text, column + 1)] : ' ';
  return !is_fixed_form() && (!next || (next == '!' && !j->quote));
}

// How many characters follow, if an `h` would now start a Hollerith constant.
static unsigned hollerith_length(const vec<letter> &letters) {
  const letter *digits = letters.end();
  while (digits != letters.begin() && !digits[-1].is_quoted && IN_RANGE(digits[-1].value, '0', '9'))
    digits--;
  phrase before = trimmed({letters.begin(), digits});
  unsigned opener = is_blank(before) ? 0 : before.end[-1].value;
  bool is_constant = opener == '(' || opener == ',' || opener == '/' || opener == '=';
  return is_constant ? MAX(number_in({digits, letters.end()}), 0) : 0;
}

static void gather(line_joiner *j, source_line *line, unsigned column) {
  j->open.last_line = line;
  j->is_continued = false;
  for (; unsigned c = line->text[column]; column++) {
    if (j->hollerith && !ends_free_line(j, line->text, column)) {
      j->hollerith--;
      j->letters.safe_push({c, column, true, line});
      continue;
    }
    if ((c == 'h' || c == 'H') && !j->quote && j->kind == CODE_LINE)
      j->hollerith = hollerith_length(j->letters);
    if ((j->is_continued = ends_free_line(j, line->text, column)) || (c == '!' && !j->quote))
      return;
    if (c == ';' && !j->quote && j->kind == CODE_LINE) {
      close_statement(j);
      open_statement(j, line, 0, true);
      continue;
    }
    bool is_quoted = j->quote || c == '"' || c == '\'';
    j->quote = c == j->quote ? 0 : j->quote ?: is_quoted ? c : 0;
    j->letters.safe_push({!is_quoted && is_space(c) ? ' ' : c, column, is_quoted, line});
  }
}

statement *read_statements(bool only_directives) {
  statement *list = (statement *)allocate_for_text(sizeof *list);
  line_joiner j;
  j.last = list;
  for (source_line *line = first_source_line(); line; line = line->next) {
    line_start start = is_fixed_form() ? start_fixed_line(line->text)
                                       : start_free_line(line->text, j.is_continued);
    if (start.kind == COMMENT_LINE || (only_directives && start.kind != DIRECTIVE_LINE))
      continue;
    if (!start.is_continuation || start.kind != j.kind) {
      close_statement(&j);
      j.kind = start.kind;
      open_statement(&j, line, start.label, false);
    }
    gather(&j, line, start.column);
  }
  close_statement(&j);
  return list;
}
