// SPDX-License-Identifier: GPL-3.0-or-later
// The tokens on their way from the preprocessor to the parser, as a list that can be edited. It
// grows as far as anyone looks ahead, and is empty for all the code between directives.
#ifndef OMP_LITE_FRONT_STREAM_H
#define OMP_LITE_FRONT_STREAM_H

#include "front/scopes.h"

struct token {
  cpp_token value; // After macro expansion, and with the location that says so.
  token *previous, *next;
  location_t line_start; // What reading it made of input_location, if anything.
  bool is_final;         // It needs no more rewriting.
  bool is_left_to_gcc;   // Of a transformation that both GCC and we can take.
  int loops_wanted;      // Of a transformation, by the directive above it.
  int loops_skipped;     // How many outer loops one that comes from `apply` leaves as they are.
  int piece;             // Which of its loops a `split` is to generate, from 1, if only one.
  bool is_shared_out;    // It is under a construct that is no transformation.
};

// From `first` up to, but not including, `end`.
struct span {
  token *first, *end;
};

// From now on, `rewrite` sees each pragma, `[` and end of file just before the parser would.
void filter_tokens(void (*rewrite)(token *first));

// The end of the file is followed by itself.
token *after(token *t);
token *insert_after(token *place, const cpp_token *value);
// The tokens keep their own links, so a span among them can still be read.
void erase(token *first, token *last);
// Of what the parser was given last.
const cpp_token *last_parsed(void);
// Starts a list of tokens that the parser will not get, which lasts as long as the others.
token *new_list(void);

#endif
