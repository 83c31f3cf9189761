// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reads the map names that map_names.h describes.
#include "device/names.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "device/binary.h"

const struct map_names *take_map_names(struct construct *construct) {
  if (!construct->count || construct->kinds[construct->count - 1] != MAP_NAMES_KIND)
    return NULL;
  return construct->addresses[--construct->count];
}

struct text text_of(const char *format, ...) {
  struct text text;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text.chars, sizeof text.chars, format, arguments);
  va_end(arguments);
  return text;
}

struct text bytes_text(size_t count) {
  return text_of("%zu byte%s", count, count == 1 ? "" : "s");
}

// A mapping can outlive the library that made it.
static const char *strings_of(struct origin origin) {
  return origin.names && binary_at((uintptr_t)origin.names).name ? (const char *)origin.names
                                                                 : NULL;
}

static const char *marked_entry_of(struct origin origin) {
  const char *string = strings_of(origin);
  for (size_t i = 0; string && *string && i <= origin.index; i++)
    string += strlen(string) + 1;
  return string ? string : "";
}

static bool is_mark(char c) {
  return c == MARK_ONLY_ASSIGNED || c == MARK_READ_BY_HOST;
}

enum result_mark mark_of(struct origin origin) {
  char first = *marked_entry_of(origin);
  return is_mark(first) ? (enum result_mark)first : NO_MARK;
}

static const char *entry_of(struct origin origin) {
  const char *string = marked_entry_of(origin);
  string += is_mark(*string);
  return *string && *string != '?' ? string : NULL;
}

struct text location_of(struct origin origin) {
  if (strings_of(origin))
    return text_of("%s", (const char *)origin.names);
  uintptr_t call = (uintptr_t)origin.code - 1; // It is a return address.
  struct binary binary = binary_at(call);
  if (!binary.name)
    return text_of("an unknown place");
  struct text function,
      offset =
          text_of("%s+%#zx", *binary.name ? basename(binary.name) : program_invocation_short_name,
                  call - binary.bias);
  if (!name_symbol(call, function.chars, sizeof function.chars))
    return offset;
  return text_of("%s (%s)", function.chars, offset.chars);
}

struct text name_of(struct origin origin, uintptr_t host) {
  const char *entry = entry_of(origin);
  if (entry)
    return text_of("'%.*s'", (int)strcspn(entry, "\t"), entry);
  struct text symbol;
  if (host && name_symbol(host, symbol.chars, sizeof symbol.chars))
    return text_of("'%s'", symbol.chars);
  return text_of("item %zu", origin.index + 1);
}

bool has_layout(struct origin origin) {
  const char *entry = entry_of(origin);
  return entry && strchr(entry, '\t');
}

struct text name_of_pointer(struct origin origin, uintptr_t host, size_t offset) {
  const char *entry = entry_of(origin), *layout = entry ? strchr(entry, '\t') : NULL;
  char *next = "";
  size_t size = layout ? strtoul(layout, &next, 10) : 0;
  while (size && *next) {
    size_t member = strtoul(next, &next, 10);
    int length = strcspn(next, " ");
    if (member == offset % size)
      return text_of(
          "the pointer '%.*s%.*s'%s", (int)(layout - entry), entry, length, next,
          offset < size
              ? ""
              : text_of(" (%zu element%s in)", offset / size, offset < 2 * size ? "" : "s").chars);
    next += length;
  }
  return text_of("the pointer at byte %zu of %s", offset, name_of(origin, host).chars);
}

void describe_origin(struct origin origin, char *text, size_t size) {
  struct text what =
      origin.index == WHOLE_CONSTRUCT ? text_of("the construct") : name_of(origin, 0);
  snprintf(text, size, "%s at %s", origin.names || origin.code ? what.chars : "the data",
           location_of(origin).chars);
}
