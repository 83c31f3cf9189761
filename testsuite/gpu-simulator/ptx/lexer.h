// PTX's tokens, types and constants.
#pragma once

#include "support.h"

#include <setjmp.h>

struct text {
  const char *start;
  int length;
};
// The arguments for "%.*s".
#define SPELL(text) (text).length, (text).start

static inline bool text_is(struct text text, const char *word) {
  return *text.start == *word && !strncmp(text.start, word, text.length) && !word[text.length];
}

static inline bool same_text(struct text a, struct text b) {
  return a.length == b.length && !memcmp(a.start, b.start, a.length);
}

static inline struct text text_of(const char *string) {
  return (struct text){string, strlen(string)};
}

// The position of `word` among those that spaces separate in `list`, or -1.
int position_in(const char *list, struct text word);

// A DOTTED token is a directive or a modifier, with its dot.
enum token { END, NAME, DOTTED, NUMBER, STRING, PUNCTUATION };

struct syntax_error {
  jmp_buf handler;
  int line;
  char message[200];
};

// A copy of a lexer remembers a place in the text.
struct lexer {
  enum token token;
  struct text text;
  int line;
  struct syntax_error *error;
};

struct lexer start_lexer(const char *source, struct syntax_error *error);
void advance(struct lexer *);
PRINTF_LIKE(2) _Noreturn void reject(struct lexer *, const char *format, ...);
void expect(struct lexer *, const char *word);
struct text expect_name(struct lexer *);
void skip_past(struct lexer *, const char *word);

static inline bool looking_at(const struct lexer *lexer, const char *word) {
  return text_is(lexer->text, word);
}

static inline bool consume(struct lexer *lexer, const char *word) {
  if (!looking_at(lexer, word))
    return false;
  advance(lexer);
  return true;
}

enum kind { UNTYPED, BITS, UNSIGNED, SIGNED, FLOAT, PREDICATE };

struct type {
  uint8_t kind, bits;
};

// UNTYPED if `word`, which has its dot, names no type that the simulator knows.
struct type type_named(struct text word);

// Reads a constant, and returns its bits as a value of the type.
uint64_t expect_constant(struct lexer *, struct type);
int64_t expect_integer(struct lexer *);
// Reads any terms such as `+ 8` or `+ -8` that follow an address.
int64_t read_offset(struct lexer *);

static inline float as_f32(uint64_t bits) {
  return (union {
           uint32_t bits;
           float value;
         }){bits}
      .value;
}

static inline double as_f64(uint64_t bits) {
  return (union {
           uint64_t bits;
           double value;
         }){bits}
      .value;
}

static inline uint64_t f32_bits(float value) {
  return (union {
           float value;
           uint32_t bits;
         }){value}
      .bits;
}

static inline uint64_t f64_bits(double value) {
  return (union {
           double value;
           uint64_t bits;
         }){value}
      .bits;
}
