// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reading values as people type them, whatever the program's locale.
#include "base/parse.h"

static const char *skip_space(const char *text) {
  return text + strspn(text, " \t\r\n\v\f");
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static char folded(char c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '-' ? '_' : c;
}

bool parse_end(const char **cursor) {
  return !*skip_space(*cursor);
}

bool parse_char(const char **cursor, char wanted) {
  const char *at = skip_space(*cursor);
  if (*at != wanted)
    return false;
  *cursor = at + 1;
  return true;
}

bool parse_word(const char **cursor, const char *word) {
  const char *at = skip_space(*cursor);
  for (; *word; word++, at++)
    if (folded(*at) != folded(*word))
      return false;
  char next = folded(*at);
  if ((next >= 'a' && next <= 'z') || next == '_' || is_digit(next))
    return false;
  *cursor = at;
  return true;
}

bool parse_keyword(const char **cursor, const struct keyword *table, int *value) {
  for (; table->name; table++)
    if (parse_word(cursor, table->name)) {
      *value = table->value;
      return true;
    }
  return false;
}

const char *keyword_name(const struct keyword *table, int value) {
  while (table->name && table->value != value)
    table++;
  return table->name;
}

bool parse_bool(const char **cursor, bool *value) {
  static const struct keyword words[] = {
      {"true", 1},   {"yes", 1},     {"on", 1},      {"1", 1},        {"y", 1},   {"t", 1},
      {".true.", 1}, {"enabled", 1}, {"false", 0},   {"no", 0},       {"off", 0}, {"0", 0},
      {"n", 0},      {"f", 0},       {".false.", 0}, {"disabled", 0}, {NULL, 0}};
  int truth;
  if (!parse_keyword(cursor, words, &truth))
    return false;
  *value = truth;
  return true;
}

bool parse_integer(const char **cursor, int64_t least, int64_t most, int64_t *value) {
  char *end;
  long long number = strtoll(*cursor, &end, 10);
  if (end == *cursor || number < least || number > most || number == LLONG_MAX)
    return false;
  *value = number;
  *cursor = end;
  return true;
}

bool parse_size(const char **cursor, uint64_t unit, uint64_t thousand, uint64_t *value) {
  static const struct keyword powers[] = {
      {"b", 0}, {"bytes", 0}, {"k", 1},   {"kb", 1}, {"kib", 1}, {"m", 2},   {"mb", 2}, {"mib", 2},
      {"g", 3}, {"gb", 3},    {"gib", 3}, {"t", 4},  {"tb", 4},  {"tib", 4}, {NULL, 0}};
  const char *at = *cursor;
  int64_t whole;
  if (parse_char(&at, '-') || !parse_integer(&at, 0, INT64_MAX, &whole))
    return false;
  uint64_t hundredths = 0;
  if (*at == '.' && is_digit(at[1])) { // Two places at most: "1.000" may mean a thousand.
    hundredths = 10 * (at[1] - '0');
    at += 2;
    hundredths += is_digit(*at) ? *at++ - '0' : 0;
  }
  int power;
  if (parse_keyword(&at, powers, &power))
    for (unit = 1; power > 0; power--)
      unit *= thousand;
  if ((uint64_t)whole >= INT64_MAX / unit)
    return false;
  *value = whole * unit + hundredths * unit / 100;
  *cursor = at;
  return true;
}
