// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Messages, and memory that is never NULL.
#include "base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

// Formatting for an unbuffered stream takes over 8 KB of stack, which a thread may not have.
static void report(const char *format, va_list arguments) {
  char text[512];
  va_list copy;
  va_copy(copy, arguments);
  bool fits = (size_t)vsnprintf(text, sizeof text, format, copy) < sizeof text;
  va_end(copy);
  flockfile(stderr);
  fputs("omp-lite: ", stderr);
  if (fits)
    fputs(text, stderr);
  else
    vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  funlockfile(stderr);
}

void warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
}

void fatal(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

void assertion_failed(const char *file, int line, const char *text) {
  warn("internal error at %s:%d: %s does not hold", file, line, text);
  abort();
}

static void *checked(void *memory, size_t size, const char *what) {
  if (!memory)
    fatal("out of memory: could not allocate %zu bytes for %s", size, what);
  return memory;
}

void *allocate(size_t size, size_t alignment, const char *what) {
  ASSERT((alignment & (alignment - 1)) == 0);
  void *memory = NULL;
  int error = posix_memalign(&memory, MAX(alignment, sizeof(void *)), MAX(size, 1));
  return checked(error ? NULL : memory, size, what);
}

void *allocate_zeroed(size_t size, size_t alignment, const char *what) {
  if (alignment <= _Alignof(max_align_t)) // calloc leaves fresh pages untouched.
    return checked(calloc(1, MAX(size, 1)), size, what);
  return memset(allocate(size, alignment, what), 0, size);
}

void *resize(void *array, size_t count, size_t element, const char *what) {
  return checked(reallocarray(array, count, element), count * element, what);
}

// A sanitizer can check only what comes from malloc, which also reuses large blocks.
static NOINLINE void replace_buffer(struct buffer *buffer, size_t size, size_t alignment,
                                    const char *what) {
  enum { SMALLEST_PAGE = 4096 };
  buffer_free(buffer);
  if (size > LARGEST_MAPPED_BUFFER || alignment > SMALLEST_PAGE || under_sanitizer()) {
    *buffer = (struct buffer){allocate(size, alignment, what), size, false};
    return;
  }
  size = align_up(MAX(size, 1), SMALLEST_PAGE);
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *buffer = (struct buffer){checked(memory == MAP_FAILED ? NULL : memory, size, what), size, true};
}

void *buffer_reserve(struct buffer *buffer, size_t size, size_t alignment, const char *what) {
  if (unlikely(!buffer->memory || buffer->size < size ||
               (uintptr_t)buffer->memory & (alignment - 1)))
    replace_buffer(buffer, size, alignment, what);
  return buffer->memory;
}

void buffer_free(struct buffer *buffer) {
  if (buffer->is_mapped)
    munmap(buffer->memory, buffer->size);
  else if (buffer->memory) // A program's own `free` would run even for NULL.
    free(buffer->memory);
  *buffer = (struct buffer){0};
}
