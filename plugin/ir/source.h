// SPDX-License-Identifier: GPL-3.0-or-later
// The lines of the source file, and the text of the directives in it.
#ifndef OMP_LITE_IR_SOURCE_H
#define OMP_LITE_IR_SOURCE_H

#include "ir/names.h"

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
