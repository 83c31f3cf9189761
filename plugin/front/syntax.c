// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the structure of a directive: its clauses, and the lists in them. An expression is only
// ever a span of tokens here, which GCC's parser will read.
#include "gcc/bridge.h"

#include "intl.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/syntax.h"

bool is(const token *t, cpp_ttype type) {
  return t->value.type == type;
}

const char *word_of(const token *t) {
  return is(t, CPP_NAME) ? (const char *)NODE_NAME(t->value.val.node.node) : "";
}

bool is(const token *t, const char *word) {
  return strcmp(word_of(t), word) == 0;
}

bool is_among(const char *word, std::initializer_list<const char *> words) {
  for (const char *candidate : words)
    if (strcmp(word, candidate) == 0)
      return true;
  return false;
}

bool is_empty(span s) {
  return s.first == s.end;
}

bool is_only(span s, const char *word) {
  return !is_empty(s) && is(s.first, word) && s.first->next == s.end;
}

bool have_same_spelling(span a, span b) {
  for (; !is_empty(a) && !is_empty(b); a.first = a.first->next, b.first = b.first->next)
    if (strcmp((const char *)cpp_token_as_text(parse_in, &a.first->value),
               (const char *)cpp_token_as_text(parse_in, &b.first->value)) != 0)
      return false;
  return is_empty(a) && is_empty(b);
}

hashval_t hash_of(span s, hashval_t hash) {
  for (token *t = s.first; t != s.end; t = t->next) {
    const char *text = (const char *)cpp_token_as_text(parse_in, &t->value);
    hash = iterative_hash(text, strlen(text), hash);
  }
  return hash;
}

int literal_value(span s) {
  while (!is_empty(s) && is(s.first, CPP_OPEN_PAREN) && is(s.end->previous, CPP_CLOSE_PAREN))
    s = {s.first->next, s.end->previous};
  if (is_empty(s) || !is(s.first, CPP_NUMBER) || s.first->next != s.end)
    return -1;
  char *suffix;
  unsigned long value =
      strtoul((const char *)cpp_token_as_text(parse_in, &s.first->value), &suffix, 0);
  return suffix[strspn(suffix, "uUlL")] ? -1 : MIN(value, INT_MAX);
}

// ---- Brackets and lists ----

static cpp_ttype closer_type(const token *t) {
  return is(t, CPP_OPEN_PAREN)    ? CPP_CLOSE_PAREN
         : is(t, CPP_OPEN_SQUARE) ? CPP_CLOSE_SQUARE
         : is(t, CPP_OPEN_BRACE)  ? CPP_CLOSE_BRACE
                                  : CPP_EOF;
}

bool is_opener(const token *t) {
  return closer_type(t) != CPP_EOF;
}

token *end_of_pragma(token *t) {
  while (!is(t, CPP_PRAGMA_EOL) && !is(t, CPP_EOF))
    t = after(t);
  return t;
}

token *closer_of(token *opener) {
  auto_vec<cpp_ttype, 16> awaited;
  for (token *t = opener; !is(t, CPP_PRAGMA_EOL) && !is(t, CPP_EOF); t = after(t)) {
    if (is(t, CPP_PRAGMA)) {
      t = end_of_pragma(t);
    } else if (is_opener(t)) {
      awaited.safe_push(closer_type(t));
    } else if (is(t, CPP_CLOSE_PAREN) || is(t, CPP_CLOSE_SQUARE) || is(t, CPP_CLOSE_BRACE)) {
      if (!is(t, awaited.pop()))
        return NULL;
      if (awaited.is_empty())
        return t;
    }
  }
  return NULL;
}

token *after_group(token *t) {
  token *closer = is_opener(t) ? closer_of(t) : NULL;
  return after(closer ? closer : t);
}

token *find_outside_brackets(span s, cpp_ttype type) {
  for (token *t = s.first; t != s.end; t = after_group(t))
    if (is(t, type))
      return t;
  return NULL;
}

token *find_range_colon(span s) {
  int conditions = 0;
  for (token *t = s.first; t != s.end; t = after_group(t)) {
    conditions += is(t, CPP_QUERY);
    if (is(t, CPP_COLON) && conditions-- == 0)
      return t;
  }
  return NULL;
}

// Only the parser knows which names are templates. In `a < b, c > d` an operand follows the `>`,
// as it never does template arguments in an expression.
token *template_closer(token *less, token *end, bool in_declaration) {
  if (!lang_GNU_CXX() || !is(less, CPP_LESS) || !is(less->previous, CPP_NAME))
    return NULL;
  int depth = 0;
  for (token *t = less; t != end; t = after_group(t)) {
    depth += is(t, CPP_LESS) && is(t->previous, CPP_NAME);
    depth -= is(t, CPP_GREATER) ? 1 : is(t, CPP_RSHIFT) ? 2 : 0;
    if (depth <= 0)
      return depth == 0 && (in_declaration || !(is(t->next, CPP_NAME) || is(t->next, CPP_NUMBER)))
                 ? t
                 : NULL;
  }
  return NULL;
}

void split_list(span s, vec<span> *items, bool of_declarations) {
  token *first = s.first;
  for (token *t = s.first; t != s.end; t = after_group(t)) {
    if (token *closer = template_closer(t, s.end, of_declarations)) {
      t = closer;
    } else if (is(t, CPP_COMMA)) {
      items->safe_push({first, t});
      first = t->next;
    }
  }
  items->safe_push({first, s.end});
}

void erase_item(span item) {
  if (is(item.end, CPP_COMMA))
    erase(item.first, item.end);
  else
    erase(is(item.first->previous, CPP_COMMA) ? item.first->previous : item.first,
          item.end->previous);
}

// ---- Directives ----

bool read_clause(token *t, clause_tokens *c) {
  *c = {t, t, {}};
  if (!is(t, CPP_NAME))
    return false;
  if (!is(after(t), CPP_OPEN_PAREN))
    return true;
  c->last = closer_of(t->next);
  c->arguments = {t->next->next, c->last};
  return c->last;
}

void read_pragma(token *first, pragma *p) {
  p->name = pragma_name(first);
  p->first = first;
  p->last = end_of_pragma(first);
  p->location = first->value.src_loc;
  p->operand = {};
  token *t = first->next;
  if (token *closer = is(t, CPP_OPEN_PAREN) ? closer_of(t) : NULL) {
    p->operand = {t->next, closer};
    t = closer->next;
  }
  for (clause_tokens c; read_clause(is(t, CPP_COMMA) ? t->next : t, &c); t = c.last->next)
    p->clauses.safe_push(c);
  p->unread = t;
}

const clause_tokens *clause_named(const pragma *p, const char *name) {
  for (const clause_tokens &c : p->clauses)
    if (is(c.name, name))
      return &c;
  return NULL;
}

bool has_leaf(const pragma *p, std::initializer_list<const char *> names) {
  for (const char *name : names)
    if (strcmp(p->name, name) == 0 || clause_named(p, name))
      return true;
  return false;
}

bool is_target_region(const pragma *p) {
  return is_among(p->name, {"target"}) &&
         !is_among(word_of(p->first->next), {"data", "enter", "exit", "update"});
}

bool is_pragma(token *t, const char *name, std::initializer_list<const char *> words) {
  if (strcmp(pragma_name(t), name) != 0)
    return false;
  for (const char *word : words)
    if (!is(t = after(t), word))
      return false;
  return true;
}

token *find_end(const pragma *begin, std::initializer_list<const char *> words) {
  int depth = 1, braces = 0;
  for (token *t = begin->last; !is(t, CPP_EOF) && braces >= 0; t = after(t)) {
    part_second_word(t);
    braces += is(t, CPP_OPEN_BRACE) - is(t, CPP_CLOSE_BRACE);
    depth += is_pragma(t, "begin", words) - is_pragma(t, "end", words);
    if (depth == 0 && braces == 0)
      return t;
  }
  error_at(begin->location, "expected an %<end%> for this %qs, in the same block", begin->name);
  return NULL;
}

// ---- Errors ----

// With the quotation marks of the user's locale.
static const char *requoted(const char *text) {
  const char *result = "";
  bool is_open = false;
  for (const char *mark; (mark = strchr(text, '\'')); text = mark + 1) {
    result =
        phrase("%s%.*s%s", result, (int)(mark - text), text, is_open ? close_quote : open_quote);
    is_open = !is_open;
  }
  return phrase("%s%s", result, text);
}

void report_expected(const token *found, const char *what) {
  what = requoted(what);
  if (is(found, CPP_PRAGMA_EOL) ||
      is(found, CPP_EOF)) // Their own locations may be on a later line.
    error_at(found->previous->value.src_loc, "expected %s before the end of the %s", what,
             is(found, CPP_EOF) ? "file" : "directive");
  else if (is(found, CPP_PRAGMA))
    error_at(found->value.src_loc, "expected %s before %<#pragma%>", what);
  else
    error_at(found->value.src_loc, "expected %s before %qs", what,
             (const char *)cpp_token_as_text(parse_in, &found->value));
}

static bool expected_clause(const pragma *p, const token *found, const clause_form *forms) {
  if (!forms->name)
    return expected(found, phrase("the end of '%s', which takes no clauses,", p->name));
  const char *list = forms->name;
  for (forms++; forms->name; forms++)
    list = phrase("%s%s%s", list, forms[1].name ? ", " : " or ", forms->name);
  return expected(found, phrase("a clause of '%s' (%s)", p->name, list));
}

static bool check_clause(const pragma *p, const clause_tokens *c, const clause_form *forms) {
  const clause_form *form = forms;
  while (form->name && !is(c->name, form->name))
    form++;
  if (!form->name)
    return expected_clause(p, c->name, forms);
  if (!c->arguments.first && !(form->flags & NO_ARGUMENTS))
    return expected(c->name->next, "'('");
  if (c->arguments.first && !(form->flags & ARGUMENTS))
    error_at(c->name->value.src_loc, "%qs takes no arguments", form->name);
  else if (!(form->flags & REPEATS) && clause_named(p, form->name) != c)
    error_at(c->name->value.src_loc, "%qs can have only one %qs clause", p->name, form->name);
  else
    return true;
  return false;
}

bool check_clauses(const pragma *p, const clause_form *forms, unsigned words_in_name) {
  if (p->operand.first)
    return expected_clause(p, p->first->next, forms);
  for (unsigned i = words_in_name - 1; i < p->clauses.length(); i++)
    if (!check_clause(p, &p->clauses[i], forms))
      return false;
  if (p->unread == p->last)
    return true;
  token *found = is(p->unread, CPP_COMMA) ? p->unread->next : p->unread;
  if (!is(found, CPP_NAME))
    return expected_clause(p, found, forms);
  error_at(found->next->value.src_loc,
           "expected matching brackets, and a %<)%> to close this %<(%>");
  return false;
}

// What it is rewritten as would be refused under another name, or not be all of the body.
bool check_stands_alone(const pragma *p, token *before) {
  const cpp_token *last = last_parsed();
  const char *word = last->type == CPP_NAME ? (const char *)NODE_NAME(last->val.node.node) : "";
  if (last->type != CPP_CLOSE_PAREN && !is_among(word, {"else", "do"}))
    return true;
  error_at(p->location, "%qs is not a statement; expected braces around it", p->name);
  writer w = {before ?: p->first->previous, p->location};
  put(&w, "{ }");
  return false;
}

bool read_list(span s, const char *what, vec<span> *items) {
  split_list(s, items);
  for (span item : *items) {
    if (is_empty(item))
      return expected(item.end, what);
    if (token *stray = find_outside_brackets(item, CPP_SEMICOLON))
      return expected(stray, "',' or ')'");
  }
  return true;
}

bool read_names(span s, vec<span> *names) {
  if (!read_list(s, "a variable", names))
    return false;
  for (span name : *names)
    for (token *t = name.first; t != name.end; t = t->next)
      if (is(t, CPP_NAME) ? t != name.first && !is(t->previous, CPP_SCOPE) : !is(t, CPP_SCOPE))
        return expected(t, t == name.first ? "a variable" : "',' or ')'");
  return true;
}

bool check_one_expression(const clause_tokens *c) {
  auto_vec<span, 2> items;
  return read_list(c->arguments, "an expression", &items) &&
         (items.length() == 1 || expected(items[0].end, "')'"));
}
