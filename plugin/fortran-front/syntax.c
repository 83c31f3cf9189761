// SPDX-License-Identifier: GPL-3.0-or-later
// Divides a directive into its name and its clauses.
#include "gcc/bridge.h"

#include "fortran-front/syntax.h"

// A name comes before any that it starts with.
static const char *const first_words[] = {
    "allocators",    "allocate",       "assumes",  "assume",
    "atomic",        "barrier",        "begin",    "cancellation point",
    "cancel",        "critical",       "declare",  "depobj",
    "dispatch",      "distribute",     "do",       "end",
    "error",         "flush",          "fuse",     "groupprivate",
    "interchange",   "interop",        "loop",     "masked",
    "master",        "metadirective",  "nothing",  "ordered",
    "parallel",      "requires",       "reverse",  "scan",
    "scope",         "sections",       "section",  "simd",
    "single",        "split",          "stripe",   "target",
    "taskgraph",     "taskgroup",      "taskloop", "taskwait",
    "taskyield",     "task_iteration", "task",     "teams",
    "threadprivate", "tile",           "unroll",   "workdistribute",
    "workshare"};

static const struct {
  const char *word, *next[8];
} sequels[] = {
    {"begin", {"metadirective"}},
    {"declare", {"induction", "mapper", "reduction", "simd", "target", "variant"}},
    {"distribute", {"parallel", "simd"}},
    {"do", {"simd"}},
    {"masked", {"loop", "parallel", "simd", "target", "taskloop", "task"}},
    {"master", {"taskloop"}},
    {"parallel", {"do", "loop", "masked", "master", "sections", "workshare"}},
    {"parallel", {"simd", "single", "target", "taskloop", "task"}},
    {"single", {"loop", "parallel", "simd", "target", "taskloop", "task"}},
    {"target", {"data", "enter data", "exit data", "parallel", "simd", "teams", "update"}},
    {"target", {"loop", "taskloop", "task"}},
    {"task", {"loop", "parallel", "simd", "target"}},
    {"taskloop", {"simd"}},
    {"teams", {"distribute", "loop", "parallel", "workdistribute"}},
};

// OpenMP 6.0 joins the words of one leaf's name with underscores.
static bool take_words(phrase *p, const char *joint, const char *words) {
  char *joined = ACONCAT((joint, words, NULL));
  if (char *blank = strchr(joined, ' '))
    *blank = '_';
  return take(p, words) || take(p, joined);
}

static const char *take_first_word(phrase *p) {
  for (const char *word : first_words)
    if (take_words(p, "", word))
      return word;
  return NULL;
}

static const char *take_sequel(phrase *p, const char *word) {
  if (strcmp(word, "end") == 0)
    return take_first_word(p);
  const char *joint = is_one_of(word, {"declare", "target"}) ? "_" : "";
  for (const auto &row : sequels)
    for (const char *const *next = row.next; *next && strcmp(row.word, word) == 0; next++)
      if (take_words(p, joint, *next))
        return *next;
  return NULL;
}

const char *take_directive_name(phrase *p) {
  auto_vec<char, 64> name;
  for (const char *word = take_first_word(p); word; word = take_sequel(p, word)) {
    if (!name.is_empty())
      name.safe_push(' ');
    for (const char *c = word; *c; c++)
      name.safe_push(*c);
  }
  name.safe_push('\0');
  return IDENTIFIER_POINTER(get_identifier(name.address()));
}

const char *directive_name_of(const statement *s) {
  if (!s || !s->is_directive || s->is_foreign)
    return "";
  phrase text = s->text;
  return take_directive_name(&text);
}

static bool take_clause_text(phrase *p, clause_text *c) {
  phrase rest = *p;
  take(&rest, ",");
  phrase name = take_name(&rest), arguments = take_group(&rest);
  if (!name.first)
    return false;
  *c = {spelling_of(name), {name.first, rest.first}, arguments};
  *p = rest;
  return true;
}

void parse_directive(statement *s, split_directive *d) {
  d->stmt = s;
  d->location = location_of_part(s, s->text);
  d->unread = s->text;
  d->name = take_directive_name(&d->unread);
  if (is_one_of(d->name, {"allocate", "critical", "declare induction", "declare mapper",
                          "declare reduction", "declare simd", "declare target", "declare variant",
                          "depobj", "flush", "groupprivate"}))
    take_group(&d->unread);
  d->written_name = {s->text.first, d->unread.first};
  for (clause_text c; take_clause_text(&d->unread, &c);)
    d->clauses.safe_push(c);
}

void store_directive(split_directive *d) {
  phrase text = d->written_name;
  for (const clause_text &c : d->clauses)
    if (c.whole.first)
      text = compose("%p %p", text, c.whole);
  set_text(d->stmt, trimmed(compose("%p %p", text, d->unread)));
}

void set_clause(split_directive *d, clause_text *c, phrase whole) {
  if (!take_clause_text(&whole, c))
    *c = {"", {}, {}};
  store_directive(d);
}

void append_clause(split_directive *d, phrase whole) {
  set_clause(d, d->clauses.safe_push({}), whole);
}

void prepend_clause(split_directive *d, phrase whole) {
  d->clauses.safe_insert(0, {});
  set_clause(d, &d->clauses[0], whole);
}

clause_text *clause_called(split_directive *d, const char *name) {
  for (clause_text &c : d->clauses)
    if (strcmp(c.name, name) == 0)
      return &c;
  return NULL;
}

// ---- Kinds of directive ----

bool has_leaf(const char *name, const char *leaf) {
  for (const char *word = name; (word = strstr(word, leaf)); word++)
    if ((word == name || word[-1] == ' ') && !ISALPHA(word[strlen(leaf)]))
      return true;
  return false;
}

int count_leaves(const char *name) {
  const char *blank = strchr(name, ' ');
  return 1 + (blank ? count_leaves(blank + 1) : 0);
}

bool is_transformation_name(const char *name) {
  return is_one_of(name, {"tile", "unroll", "interchange", "reverse", "stripe", "split", "fuse"});
}

bool is_loop_directive(const char *name) {
  if (startswith(name, "end") || startswith(name, "declare"))
    return false;
  for (const char *leaf : {"do", "simd", "loop", "distribute", "taskloop"})
    if (has_leaf(name, leaf))
      return true;
  return is_transformation_name(name);
}

// ---- Errors ----

bool expected_at(const statement *s, phrase part, const char *what) {
  error_at(location_of_part(s, part), "expected %s", what);
  return false;
}

static bool expected_clause(const split_directive *d, phrase part,
                            std::initializer_list<clause_syntax> valid) {
  char *names = NULL;
  for (const clause_syntax &syntax : valid)
    names = reconcat(names, names ? names : "", names ? ", '" : "'", syntax.name, "'", NULL);
  location_t location = location_of_part(d->stmt, part);
  if (names)
    error_at(location, "expected a clause of %qs: %s", d->name, names);
  else
    error_at(location, "%qs takes no clause", d->name);
  free(names);
  return false;
}

bool has_valid_form(split_directive *d, const clause_text *c, unsigned forms) {
  location_t location = location_of_part(d->stmt, c->whole);
  if (c->arguments.first && !(forms & WITH_ARGUMENTS))
    error_at(location, "%qs takes no argument", c->name);
  else if (c->arguments.first ? is_blank(c->arguments) && !(forms & BARE) : !(forms & BARE))
    error_at(location, "expected an argument in brackets after %qs", c->name);
  else if (!(forms & REPEATABLE) && clause_called(d, c->name) != c)
    error_at(location, "too many %qs clauses", c->name);
  else
    return true;
  return false;
}

bool has_valid_clauses(split_directive *d, std::initializer_list<clause_syntax> valid) {
  for (const clause_text &c : d->clauses) {
    unsigned forms = 0;
    for (const clause_syntax &syntax : valid)
      if (strcmp(syntax.name, c.name) == 0)
        forms = syntax.forms;
    if (c.whole.first &&
        !(forms ? has_valid_form(d, &c, forms) : expected_clause(d, c.whole, valid)))
      return false;
  }
  return is_blank(d->unread) || expected_clause(d, d->unread, valid);
}

bool read_items(const statement *s, phrase list, const char *what, vec<phrase> *items) {
  split_at(list, ',', items);
  for (phrase item : *items)
    if (is_blank(item))
      return expected_at(s, item, what);
  return true;
}
