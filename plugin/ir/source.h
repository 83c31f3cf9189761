// SPDX-License-Identifier: GPL-3.0-or-later
// The program as its author sees it: names, directives and lines of text. Explanations and warnings
// both speak in these terms. All the strings last until the compiler exits.
#ifndef OMP_LITE_IR_SOURCE_H
#define OMP_LITE_IR_SOURCE_H

#include "explain/explain.h"

// names.c
const char *phrase(const char *format, ...) ATTRIBUTE_PRINTF_1;
// As user_name, for an access, as in "s.count" or "a[...]".
const char *user_name_of_access(tree reference);
// As a reduction clause spells it, for a variable of this type. NULL if there is no such reduction.
const char *operator_name(tree_code code, tree type);
// The leaves before and after `r` in the directive that the user wrote, if there are any.
const region *previous_leaf(const region *r);
const region *next_leaf(const region *r);
const region *first_leaf(const region *r);
// Whether it is a loop that gfortran has made of a statement in a `workshare` construct.
bool is_array_statement(const region *r);
// The whole of that directive's name, as in "parallel for simd".
const char *directive_name(const region *r);

// source.c
struct text_position {
  int line, column;
};

// A directive's clauses and name, joined into one line with no comments.
struct directive_text {
  const char *file;
  int first_line, last_line;
  text_position start;
  auto_vec<char> text;
  auto_vec<text_position> positions; // Of each character.
};

// Without its line ending. NULL if it cannot be read.
const char *source_line(const char *file, int line);
bool is_comment(const char *line);
bool is_word_at(const char *text, int at, const char *word);
// Fails where a macro or an attribute makes the directive.
bool read_directive(const region *r, directive_text *directive);
// A place in the same file as `near`, or UNKNOWN_LOCATION.
location_t location_near(location_t near, text_position position);
// Where the directive starts: some front ends give the place of its loop, or of its last line.
location_t directive_location(const region *r);

#endif
