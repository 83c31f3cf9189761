// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reading environment variables as people set them.
#include "base/environment.h"

#include "base/base.h"

#define LINE_ENDS "\r\n"
#define WHITE_SPACE " \t\v\f" LINE_ENDS

struct span {
  const char *start, *end;
};

static struct span without(struct span text, const char *characters) {
  while (text.start < text.end && strchr(characters, *text.start))
    text.start++;
  while (text.start < text.end && strchr(characters, text.end[-1]))
    text.end--;
  return text;
}

static struct span unquoted(struct span text) {
  struct span bare = without(text, WHITE_SPACE);
  bool is_quoted = (*bare.start == '"' || *bare.start == '\'') &&
                   strchr(bare.start + 1, *bare.start) == bare.end - 1;
  return is_quoted ? (struct span){bare.start + 1, bare.end - 1} : text;
}

static char *read_without(const char *name, const char *characters) {
  const char *value = getenv(name);
  if (!value)
    return NULL;
  struct span text = without(unquoted((struct span){value, strchr(value, '\0')}), characters);
  size_t length = text.end - text.start;
  if (strspn(text.start, WHITE_SPACE) >= length)
    return NULL;
  return memcpy(allocate_zeroed(length + 1, 1, "an environment variable"), text.start, length);
}

char *environment_value(const char *name) {
  return read_without(name, WHITE_SPACE);
}

char *environment_text(const char *name) {
  return read_without(name, LINE_ENDS);
}
