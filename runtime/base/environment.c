// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reading environment variables as people set them.
#include "base/environment.h"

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

// All is NULL if it is unset or blank.
static struct span find_without(const char *name, const char *characters) {
  const char *value = getenv(name);
  if (!value)
    return (struct span){0};
  struct span text = without(unquoted((struct span){value, strchr(value, '\0')}), characters);
  return text.start + strspn(text.start, WHITE_SPACE) < text.end ? text : (struct span){0};
}

static char *read_without(const char *name, const char *characters) {
  struct span text = find_without(name, characters);
  if (!text.start)
    return NULL;
  size_t length = text.end - text.start;
  return memcpy(allocate_zeroed(length + 1, 1, "an environment variable"), text.start, length);
}

char *environment_value(const char *name) {
  return read_without(name, WHITE_SPACE);
}

bool environment_has(const char *name) {
  return find_without(name, WHITE_SPACE).start;
}

const char *environment_value_in(struct buffer *buffer, const char *name) {
  struct span text = find_without(name, WHITE_SPACE);
  if (!text.start)
    return NULL;
  size_t length = text.end - text.start;
  char *copy = buffer_reserve(buffer, length + 1, 1, "an environment variable");
  copy[length] = '\0';
  return memcpy(copy, text.start, length);
}

char *environment_text(const char *name) {
  return read_without(name, LINE_ENDS);
}
