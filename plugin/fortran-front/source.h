// SPDX-License-Identifier: GPL-3.0-or-later
// The file as a list of statements and OpenMP directives, which can be edited and written back.
#ifndef OMP_LITE_FORTRAN_FRONT_SOURCE_H
#define OMP_LITE_FORTRAN_FRONT_SOURCE_H

#include "fortran-front/text.h"

struct statement {
  statement *previous, *next;
  phrase text; // Without label, sentinels, continuation marks and comments. Null once erased.
  int label;
  bool is_directive;
  bool is_foreign; // A directive of OpenACC or of GCC.
  bool is_changed;
  bool shares_line; // It follows a `;`, and its lines are those of the one before.
  source_line *first_line, *last_line; // Null if it is new.
  const source_line *home;             // Where it is said to be.
};

// source.c
// The list starts with an erased statement.
statement *read_statements(bool only_directives);

// output.c
// These pass over erased statements. Null at the ends.
statement *following(const statement *s);
statement *preceding(const statement *s);
void set_text(statement *s, phrase text);
void erase_statement(statement *s);
// Gives it the text of the next, which goes. So whoever has `s` in hand does not pass that over.
void pull_up_next(statement *s);
// Where to add statements, and the line that they are said to be on.
struct pen {
  statement *last;
  const source_line *home;
};
pen pen_before(statement *s);
statement *add_statement(pen *p, phrase text);
statement *add_directive(pen *p, phrase text);
// Gives gfortran new lines for what has changed, and leaves the rest alone.
void write_statements(statement *list);
// Of the first letter of `part` that the user wrote, or else of the statement.
location_t location_of_part(const statement *s, phrase part);

#endif
