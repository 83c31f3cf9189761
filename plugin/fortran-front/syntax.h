// SPDX-License-Identifier: GPL-3.0-or-later
// As much of the syntax of directives and of Fortran as the rewriting needs.
#ifndef OMP_LITE_FORTRAN_FRONT_SYNTAX_H
#define OMP_LITE_FORTRAN_FRONT_SYNTAX_H

#include "fortran-front/source.h"

// ---- syntax.c ----

struct clause_text {
  const char *name;
  phrase whole; // Null once it is removed.
  phrase arguments;
};

struct split_directive {
  statement *stmt;
  const char *name; // Its words, with single blanks. Empty if it is unknown.
  phrase written_name;
  auto_vec<clause_text, 8> clauses;
  phrase unread; // What is neither.
  location_t location;
};

const char *take_directive_name(phrase *p);
// Empty unless it is a directive that we know.
const char *directive_name_of(const statement *s);
void parse_directive(statement *s, split_directive *d);
// Makes the statement's text anew, from the clauses as they now are.
void store_directive(split_directive *d);
void set_clause(split_directive *d, clause_text *c, phrase whole);
void append_clause(split_directive *d, phrase whole);
void prepend_clause(split_directive *d, phrase whole);
clause_text *clause_called(split_directive *d, const char *name);

// Whether it is one of the words of a directive's name.
bool has_leaf(const char *name, const char *leaf);
int count_leaves(const char *name);
bool is_transformation_name(const char *name);
bool is_loop_directive(const char *name);

// Reports that `what` should stand at `part`, and returns false.
bool expected_at(const statement *s, phrase part, const char *what);
enum { BARE = 1, WITH_ARGUMENTS = 2, REPEATABLE = 4 };
struct clause_syntax {
  const char *name;
  unsigned forms;
};
// These report what is wrong, and return whether all is well.
bool has_valid_form(split_directive *d, const clause_text *c, unsigned forms);
bool has_valid_clauses(split_directive *d, std::initializer_list<clause_syntax> valid);
bool read_items(const statement *s, phrase list, const char *what, vec<phrase> *items);

// ---- blocks.c ----

struct do_statement {
  int label;       // Of its last statement, or 0.
  phrase variable; // Null unless it counts.
  phrase bounds;
};
bool parse_do(const statement *s, do_statement *loop);
bool is_counted_loop(const statement *s);
// What a statement does, under any logical IF.
phrase action_of(const statement *s);
// Takes `name:` from the front of a statement.
phrase take_construct_name(phrase *p);
bool is_block_statement(const statement *s);
bool ends_program_unit(const statement *s);

// These give the last statement of what starts at `s`, or null if it has none.
statement *end_of_do(const statement *s);
statement *end_of_block(const statement *s);
// The `end` directive for the construct called `name`, whose body follows `s`.
statement *find_end_directive(const statement *s, const char *name);
// The last statement before the `end` directive of this one, which may be absent if it is optional.
statement *end_of_body(const statement *directive);
// The one after `s`, if that is the `end` directive for `name`.
statement *end_directive_after(const statement *s, const char *name);

#endif
