// SPDX-License-Identifier: GPL-3.0-or-later
// Reading directives and statements from the token list, and writing new tokens into it.
#ifndef OMP_LITE_FRONT_SYNTAX_H
#define OMP_LITE_FRONT_SYNTAX_H

#include "front/marker.h"
#include "front/stream.h"

// ---- syntax.c ----

// The further words of a directive's name count as clauses too.
struct clause_tokens {
  token *name, *last;
  span arguments; // Both null if it has no parentheses.
};

struct pragma {
  const char *name; // Its first word.
  token *first, *last;
  location_t location;
  span operand; // In parentheses straight after that word, as in `depobj(o)`.
  auto_vec<clause_tokens, 8> clauses;
  token *unread; // Where the clauses stop: `last`, unless they are malformed.
};

// What a directive of ours takes. A table ends with an empty row.
enum { NO_ARGUMENTS = 1, ARGUMENTS = 2, REPEATS = 4 };
struct clause_form {
  const char *name;
  unsigned flags;
};

bool is(const token *t, cpp_ttype type);
bool is(const token *t, const char *word);
// Empty for anything but a name.
const char *word_of(const token *t);
bool is_among(const char *word, std::initializer_list<const char *> words);
bool is_empty(span s);
bool is_only(span s, const char *word);
bool have_same_spelling(span a, span b);
hashval_t hash_of(span s, hashval_t hash);
// The value of an integer literal, perhaps in parentheses, or -1.
int literal_value(span s);

bool is_opener(const token *t);
// NULL if the brackets do not match before the end of the file, or of the pragma that they are in.
token *closer_of(token *opener);
// The next token, after the closer if this one opens brackets.
token *after_group(token *t);
// The first token of this type outside brackets, or NULL.
token *find_outside_brackets(span s, cpp_ttype type);
// The first colon that is not part of a conditional expression either.
token *find_range_colon(span s);
// Likewise for a `<` that seems to open C++ template arguments: their closer, or NULL.
token *template_closer(token *less, token *end, bool in_declaration);
void split_list(span s, vec<span> *items, bool of_declarations = false);
// Removes an item of a list, and a comma beside it.
void erase_item(span item);
// Reads `name` or `name(...)` at `t`.
bool read_clause(token *t, clause_tokens *c);

token *end_of_pragma(token *first);
void read_pragma(token *first, pragma *p);
const clause_tokens *clause_named(const pragma *p, const char *name);
// Whether it has any of these, as a word of its name or as a clause.
bool has_leaf(const pragma *p, std::initializer_list<const char *> names);
// As against `target data` and the other directives that only move data.
bool is_target_region(const pragma *p);

// Whether `t` starts a pragma of this name, which goes on with these words.
bool is_pragma(token *t, const char *name, std::initializer_list<const char *> words);
// The `end` that matches `begin`, both of which go on with these words. Reports it if there is
// none.
token *find_end(const pragma *begin, std::initializer_list<const char *> words);

// These report what is wrong, and return whether all is well.
void report_expected(const token *found, const char *what);
static inline bool expected(const token *found, const char *what) {
  report_expected(found, what);
  return false;
}
bool check_clauses(const pragma *p, const clause_form *forms, unsigned words_in_name = 1);
// If anything has been written before it, `before` is what precedes that.
bool check_stands_alone(const pragma *p, token *before = NULL);
// A list with no empty item.
bool read_list(span s, const char *what, vec<span> *items);
bool read_names(span s, vec<span> *names);
bool check_one_expression(const clause_tokens *c);

// ---- constant.c ----

// Whether the value is known from the tokens alone.
bool evaluate_tokens(span s, long *value);

// ---- statement.c ----

// Of a statement that holds no other, except in brackets. NULL if it is malformed.
token *find_semicolon(token *t);
// The last token of the statement, or NULL if there is none at `first`, or it is malformed.
token *last_of_statement(token *first);

// ---- write.c ----

struct writer {
  token *last; // What is written goes after this.
  location_t location;
};

writer writer_before(token *t);
// For tokens that are only to be read or copied later.
writer begin_draft(location_t location);
span end_draft(writer *w);
void put_value(writer *w, const cpp_token *value);
// Writes the tokens that `format` lists, with spaces between them. `#name` starts an OpenMP pragma
// and `\n` ends it. `%` takes a span to copy, `%d` a long, `%s` the text of a string, `%v` the
// number of a stand-in variable,
// `%l` that of a stand-in loop's, `%u` the same as `%v`, to declare one that may seem unused, and
// `%m` a marker_tag, for a marker up to its operands. Each of those starts with a comma.
void put(writer *w, const char *format, ...);
// A copy whose directives have yet to be rewritten.
void put_afresh(writer *w, span code);
// Likewise for a directive that has no `#pragma omp`, and perhaps commas where a pragma may not.
void put_directive(writer *w, span directive);
// Even if its class has an `operator&`.
void put_address(writer *w, span lvalue);
// An operand of a marker: an expression that the parser is to convert to an integer, or to 0 or 1.
void put_integer(writer *w, span expression);
void put_condition(writer *w, span expression);
// A marker as a list item, and as a whole `depend` clause. The operands go between the two calls.
void open_item(writer *w, marker_tag tag);
void close_item(writer *w);
void open_clause(writer *w, marker_tag tag);
void close_clause(writer *w);
void put_clause(writer *w, marker_tag tag);
int new_stand_in(void);
void respell(token *name, const char *word);

// ---- copies.c ----

// One that is not constant, of which each copy would have its own.
bool defines_static_variable(span statement);
// Each but the first gets other names for its labels.
void put_copy_of_statement(writer *w, span statement, bool is_first);

// ---- directives.c ----

// The first word of an OpenMP pragma. Empty for any other token.
const char *pragma_name(const token *t);
// Zero if neither GCC nor we know it.
unsigned pragma_number(const char *name);
// If `t` starts a `begin` or an `end` whose next word is a joined name, makes two words of that.
void part_second_word(token *t);

#endif
