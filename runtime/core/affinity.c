// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Binding threads to places, and describing a thread's affinity in the user's format.
#include "core/affinity.h"

#include <unistd.h>

#include "core/team.h"

bool affinity_bind(struct member *self) {
  if (!self->task->icvs.binding)
    return false;
  int place = self->placement.place;
  static atomic_bool warned;
  if (place != self->thread->bound_place && !set_thread_affinity(&settings.places.sets[place]) &&
      !atomic_exchange(&warned, true))
    warn("could not bind a thread to place %d; it stays where it was", place);
  self->thread->bound_place = place;
  return true;
}

NOINLINE void affinity_apply(struct member *self) {
  affinity_bind(self);
  uint64_t digest = (uint64_t)self->team->shape.level << 48 | (uint64_t)self->size << 32 |
                    self->index << 16 | self->placement.place;
  if (settings.display_affinity && self->size > 1 && digest != self->thread->displayed) {
    self->thread->displayed = digest;
    affinity_display(self, NULL, 0);
  }
}

const struct member *ancestor_at(const struct member *self, int level) {
  if (level < 0 || (unsigned)level > self->team->shape.level)
    return NULL;
  while (self->team->shape.level > (unsigned)level)
    self = self->team->shape.outer;
  return self;
}

// ---- The format ----

static struct mutex format_lock;
static char *format_set; // By the program.

static char *copy_text(const char *text, size_t length) {
  return memcpy(allocate_zeroed(length + 1, 1, "an affinity format"), text, length);
}

void affinity_set_format(const char *format, size_t length) {
  char *copy = copy_text(format, length);
  mutex_lock(&format_lock);
  free(format_set);
  format_set = copy;
  mutex_unlock(&format_lock);
}

char *affinity_get_format(void) {
  const char *initial = settings_load()->affinity_format;
  mutex_lock(&format_lock);
  const char *format = format_set ? format_set : initial ? initial : DEFAULT_AFFINITY_FORMAT;
  char *copy = copy_text(format, strlen(format));
  mutex_unlock(&format_lock);
  return copy;
}

static FILE *open_text(char **text, size_t *length) {
  FILE *out = open_memstream(text, length);
  if (!out)
    fatal("out of memory: could not allocate a description of a thread's affinity");
  return out;
}

// "%[[0].][width]letter" or the same with "{name}".
struct field {
  char letter;
  bool zeros, right;
  int width;
};

static const struct {
  char letter;
  const char *name;
} field_names[] = {{'t', "{team_num}"},
                   {'T', "{num_teams}"},
                   {'L', "{nesting_level}"},
                   {'n', "{thread_num}"},
                   {'N', "{num_threads}"},
                   {'a', "{ancestor_tnum}"},
                   {'H', "{host}"},
                   {'P', "{process_id}"},
                   {'A', "{thread_affinity}"},
                   {'i', "{native_thread_id}"}};

// `at` follows the "%". Returns what follows the field, or NULL if there is none.
static const char *parse_field(const char *at, struct field *field) {
  enum { WIDEST = 1 << 20 };
  field->zeros = at[0] == '0';
  at += field->zeros;
  field->right = at[0] == '.' || field->zeros;
  at += at[0] == '.';
  for (field->width = 0; *at >= '0' && *at <= '9' && field->width < WIDEST; at++)
    field->width = 10 * field->width + (*at - '0');
  for (size_t i = 0; i < COUNT_OF(field_names); i++) {
    field->letter = field_names[i].letter;
    size_t length = strlen(field_names[i].name);
    if (*at == field->letter)
      return at + 1;
    if (strncmp(at, field_names[i].name, length) == 0)
      return at + length;
  }
  return NULL;
}

static void print_text(const struct field *field, const char *text, FILE *out) {
  fprintf(out, "%*s", field->right ? field->width : -field->width, text);
}

static void print_cpus(const struct field *field, FILE *out) {
  struct cpus set;
  thread_affinity(&set);
  char *text;
  size_t length;
  FILE *list = open_text(&text, &length);
  cpus_print(&set, false, list);
  fclose(list);
  print_text(field, text, out);
  free(text);
}

static long field_number(const struct member *self, char letter) {
  const struct shape *shape = &self->team->shape;
  switch (letter) {
  case 't': return shape->initial->team_number;
  case 'T': return shape->initial->team_count;
  case 'L': return shape->level;
  case 'n': return (int)self->index;
  case 'N': return self->size;
  case 'a': return shape->level ? (int)shape->outer->index : -1;
  case 'P': return getpid();
  default: return gettid();
  }
}

static void print_field(const struct member *self, const struct field *field, FILE *out) {
  if (field->letter == 'A') {
    print_cpus(field, out);
  } else if (field->letter == 'H') {
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    print_text(field, host, out);
  } else {
    fprintf(out, field->zeros ? "%0*ld" : "%*ld", field->right ? field->width : -field->width,
            field_number(self, field->letter));
  }
}

char *affinity_describe(const struct member *self, const char *format, size_t length) {
  char *copy = length ? copy_text(format, length) : affinity_get_format(), *text;
  FILE *out = open_text(&text, &length);
  for (const char *at = copy; *at;) {
    struct field field;
    const char *after = *at == '%' ? parse_field(at + 1, &field) : NULL;
    if (after) {
      print_field(self, &field, out);
      at = after;
    } else { // An unknown field is shown as it was written.
      fputc(*at, out);
      at += at[0] == '%' && at[1] == '%' ? 2 : 1;
    }
  }
  fclose(out);
  free(copy);
  return text;
}

void affinity_display(const struct member *self, const char *format, size_t length) {
  char *text = affinity_describe(self, format, length);
  size_t end = strlen(text);
  text[end] = '\n';
  fwrite(text, 1, end + 1, stderr); // fprintf would take over 8 KB of stack.
  free(text);
}
