// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Describing a thread in the user's format. The driver's printf cannot write to a buffer.
#include "state.h"

// The device's ICV. Null until it is set.
__attribute__((used)) char *omp_lite_affinity_format;

static inline const char *current_format(void) {
  return omp_lite_affinity_format ?: "level %L thread %i affinity %A";
}

static NOINLINE void set_affinity_format(const char *format, size_t length) {
  char *copy = __builtin_memcpy(allocate(length + 1), format, length);
  __builtin_free(ATOM(acq_rel, gpu, "exch.b", &omp_lite_affinity_format, copy));
}

static NOINLINE size_t get_affinity_format(char *buffer, size_t size) {
  const char *format = current_format();
  size_t length = __builtin_strlen(format);
  __builtin_memcpy(buffer, format, MIN(length, size));
  return length;
}

// ---- Fields ----

struct output {
  char *buffer;
  size_t size, length;
};

// "%[[0].][width]letter" or the same with "{name}".
struct field {
  char letter, padding;
  bool is_right;
  size_t width;
};

static NOINLINE void put(struct output *out, char character, size_t count) {
  for (; count--; out->length++)
    if (out->length < out->size)
      out->buffer[out->length] = character;
}

// Each letter is followed by its name.
#define FIELD_NAMES                                                                                \
  "t{team_num}T{num_teams}L{nesting_level}n{thread_num}N{num_threads}a{ancestor_tnum}H{host}"      \
  "P{process_id}A{thread_affinity}i{native_thread_id}"

// `at` follows the "%". Returns what follows the field, or null if there is none.
static inline const char *parse_field(const char *at, const char *end, struct field *field) {
  enum { WIDEST = 1 << 20 };
  bool has_zeros = at < end && *at == '0';
  at += has_zeros;
  bool has_dot = at < end && *at == '.';
  *field = (struct field){.padding = has_zeros ? '0' : ' ', .is_right = has_zeros || has_dot};
  for (at += has_dot; at < end && *at >= '0' && *at <= '9' && field->width < WIDEST; at++)
    field->width = 10 * field->width + (*at - '0');
  for (const char *name = FIELD_NAMES; *name && at < end;) {
    field->letter = *name++;
    size_t length = __builtin_strchr(name, '}') + 1 - name;
    if (*at == field->letter)
      return at + 1;
    if (length <= (size_t)(end - at) && !__builtin_strncmp(at, name, length))
      return at + length;
    name += length;
  }
  return NULL;
}

static inline int field_number(char letter) {
  switch (letter) {
  case 't': return omp_get_team_num();
  case 'T': return omp_get_num_teams();
  case 'L': return omp_get_level();
  case 'n': return omp_get_thread_num();
  case 'N': return omp_get_num_threads();
  case 'a': return omp_get_ancestor_thread_num(omp_get_level() - 1);
  default: return tid();
  }
}

// Writes backwards from `end`, and returns the start. No field is below -1.
static inline char *format_number(int number, char *end) {
  unsigned rest = number < 0 ? -number : number;
  do
    *--end = '0' + rest % 10;
  while (rest /= 10);
  if (number < 0)
    *--end = '-';
  return end;
}

static inline void put_field(struct output *out, const struct field *field) {
  char digits[12] = "";
  bool is_number = field->letter != 'H' && field->letter != 'P' && field->letter != 'A';
  const char *text =
      is_number ? format_number(field_number(field->letter), digits + 11) : "undefined";
  char padding = is_number ? field->padding : ' ';
  size_t length = __builtin_strlen(text), spare = field->width - MIN(length, field->width);
  if (*text == '-' && padding == '0')
    put(out, *text++, 1);
  put(out, padding, field->is_right ? spare : 0);
  while (*text)
    put(out, *text++, 1);
  put(out, ' ', field->is_right ? 0 : spare);
}

static NOINLINE size_t capture_affinity(char *buffer, size_t size, const char *format,
                                        size_t length) {
  struct output out = {buffer, size, 0};
  if (!length)
    length = __builtin_strlen(format = current_format());
  for (const char *at = format, *end = format + length; at < end;) {
    struct field field;
    const char *after = *at == '%' ? parse_field(at + 1, end, &field) : NULL;
    if (after) {
      put_field(&out, &field);
      at = after;
    } else { // An unknown field is shown as it was written.
      put(&out, *at, 1);
      at += at[0] == '%' && at + 1 < end && at[1] == '%' ? 2 : 1;
    }
  }
  return out.length;
}

static NOINLINE void display_affinity(const char *format, size_t length) {
  size_t size = capture_affinity(NULL, 0, format, length);
  char *text = allocate(size + 1);
  capture_affinity(text, size, format, length);
  __builtin_printf("%s\n", text);
  __builtin_free(text);
}

// ---- The routines of C ----

static inline size_t length_of(const char *text) {
  return text ? __builtin_strlen(text) : 0;
}

static inline size_t terminate(char *buffer, size_t size, size_t length) {
  if (size)
    buffer[MIN(length, size - 1)] = '\0';
  return length;
}

void omp_set_affinity_format(const char *format) {
  set_affinity_format(format, length_of(format));
}

size_t omp_get_affinity_format(char *buffer, size_t size) {
  return terminate(buffer, size, get_affinity_format(buffer, size));
}

void omp_display_affinity(const char *format) {
  display_affinity(format, length_of(format));
}

size_t omp_capture_affinity(char *buffer, size_t size, const char *format) {
  return terminate(buffer, size, capture_affinity(buffer, size, format, length_of(format)));
}
