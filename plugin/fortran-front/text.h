// SPDX-License-Identifier: GPL-3.0-or-later
// Fortran text, in which each character remembers where it was written.
#ifndef OMP_LITE_FORTRAN_FRONT_TEXT_H
#define OMP_LITE_FORTRAN_FRONT_TEXT_H

#include "gcc/gfortran-lines.h"

struct letter {
  unsigned value;
  unsigned column : 31;
  unsigned is_quoted : 1;  // Part of a character constant.
  const source_line *line; // Null if we wrote it.
};

// The letters are never changed. One that is absent, and not just empty, is null.
struct phrase {
  const letter *first, *end;
};

// All that these allocate lasts until release_text.
void *allocate_for_text(size_t size);
void release_text(void);
phrase keep_letters(const vec<letter> &letters);
// Takes %p for a phrase, %s and %d.
phrase compose(const char *format, ...);
// A list with one more item.
phrase with_item(phrase list, phrase item);
// In lower case, and without blanks or quotation marks. It lasts for the compilation.
const char *spelling_of(phrase p);

phrase trimmed(phrase p);
bool is_blank(phrase p);
bool is_name_letter(const letter *l);

// Each of these takes something from the front of `p`, or else leaves it as it is. Case does not
// count, and blanks may stand where `words` has one or, in fixed form, anywhere.
bool take(phrase *p, const char *words);
phrase take_name(phrase *p);
long take_number(phrase *p);                     // -1 if there is none.
phrase take_group(phrase *p, char opener = '('); // What is between the brackets.

bool starts_with(phrase p, const char *words);
bool reads(phrase p, const char *words);
bool reads_one_of(phrase p, std::initializer_list<const char *> choices);
bool is_one_of(const char *word, std::initializer_list<const char *> choices);
bool is_name(phrase p);
long number_in(phrase p); // -1 unless it is only digits.

// The first outside brackets and strings, or null.
const letter *find_separator(phrase p, char separator);
void split_at(phrase p, char separator, vec<phrase> *items);
bool has_closed_brackets(phrase p);
// The first name or number with this spelling, or null.
phrase find_word(phrase p, const char *word);
// The first that is neither a component nor the keyword of an argument, or null.
phrase find_variable_use(phrase p, phrase name);
// With `object` in the place of each such use.
phrase substituted(phrase text, phrase variable, phrase object);

#endif
