// Writes indented C to standard output, and holds the strings of the program being written.

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "generator.h"

static char arena[1 << 18];
static size_t arena_used;
static int names_made;
static int indentation;

void reset_text(void) {
  arena_used = 0;
  names_made = 0;
}

const char *format(const char *pattern, ...) {
  char *text = arena + arena_used;
  va_list arguments;
  va_start(arguments, pattern);
  arena_used += vsnprintf(text, sizeof arena - arena_used, pattern, arguments) + 1;
  va_end(arguments);
  assert(arena_used < sizeof arena);
  return text;
}

const char *fresh_name(const char *stem) {
  return format("%s%d", stem, ++names_made);
}

const char *clause_number(int value) {
  return chance(30) ? format("(int)hide(%d)", value) : format("%d", value);
}

#define PRINT_ARGUMENTS(pattern)                                                                   \
  do {                                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, pattern);                                                                  \
    vprintf(pattern, arguments);                                                                   \
    va_end(arguments);                                                                             \
  } while (0)

static void indent(void) {
  printf("%*s", 2 * indentation, "");
}

void line(const char *pattern, ...) {
  indent();
  PRINT_ARGUMENTS(pattern);
  putchar('\n');
}

void open_block(const char *pattern, ...) {
  indent();
  PRINT_ARGUMENTS(pattern);
  putchar('\n');
  indentation++;
}

void close_block(void) {
  indentation--;
  line("}");
}

void begin_directive(void) {
  indent();
  fputs("#pragma omp", stdout);
}

void word(const char *pattern, ...) {
  putchar(' ');
  PRINT_ARGUMENTS(pattern);
}

void end_directive(void) {
  putchar('\n');
}
