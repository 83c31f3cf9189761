// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reading values as people type them. Each function skips white space, then either consumes what
// it is asked for and returns true, or returns false and leaves the cursor alone.
#ifndef OMP_LITE_BASE_PARSE_H
#define OMP_LITE_BASE_PARSE_H

#include "base/base.h"

// A table of these ends with a null name.
struct keyword {
  const char *name;
  int value;
};

bool parse_end(const char **cursor);
bool parse_char(const char **cursor, char wanted);
// A whole word. Case does not matter, and "-" stands for "_".
bool parse_word(const char **cursor, const char *word);
bool parse_keyword(const char **cursor, const struct keyword *table, int *value);
bool parse_bool(const char **cursor, bool *value);
bool parse_integer(const char **cursor, int64_t least, int64_t most, int64_t *value);
// A number, perhaps with a fraction, and B, K, M, G or T, the last four also as in KB and KiB.
// Without a letter it is multiplied by `unit`; with one, by a power of `thousand`.
bool parse_size(const char **cursor, uint64_t unit, uint64_t thousand, uint64_t *value);

// The first name that a table has for a value.
const char *keyword_name(const struct keyword *table, int value);

#endif
