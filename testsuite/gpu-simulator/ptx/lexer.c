#include "ptx/lexer.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>

int position_in(const char *list, struct text word) {
  for (int position = 0; *list; position++) {
    const char *end = strchrnul(list, ' ');
    if (same_text((struct text){list, end - list}, word))
      return position;
    list = end + (*end == ' ');
  }
  return -1;
}

void reject(struct lexer *lexer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(lexer->error->message, sizeof lexer->error->message, format, arguments);
  va_end(arguments);
  lexer->error->line = lexer->line;
  longjmp(lexer->error->handler, 1);
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool continues_name(char c) {
  return ((c | 32) >= 'a' && (c | 32) <= 'z') || is_digit(c) || c == '_' || c == '$';
}

// These two directives end with their line, and mean nothing to execution.
static bool is_line_directive(const char *at) {
  return (at[1] == 'l' && !strncmp(at, ".loc", 4) && !continues_name(at[4])) ||
         (at[1] == 'f' && !strncmp(at, ".file", 5) && !continues_name(at[5]));
}

static const char *skip_comment(struct lexer *lexer, const char *at) {
  for (at += 2; *at && (at[0] != '*' || at[1] != '/'); at++)
    lexer->line += *at == '\n';
  return *at ? at + 2 : at;
}

static const char *skip_blanks(struct lexer *lexer, const char *at) {
  for (;;) {
    if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n')
      lexer->line += *at++ == '\n';
    else if ((*at == '/' && at[1] == '/') || (*at == '.' && is_line_directive(at)))
      at = strchrnul(at, '\n');
    else if (*at == '/' && at[1] == '*')
      at = skip_comment(lexer, at);
    else
      return at;
  }
}

static const char *end_of_name(const char *at) {
  while (continues_name(*at))
    at++;
  return at[0] == ':' && at[1] == ':' ? end_of_name(at + 2) : at;
}

static const char *end_of_number(const char *start) {
  const char *at = end_of_name(start);
  if (*at == '.')
    at = end_of_name(at + 1);
  bool decimal = start + strspn(start, "0123456789.") == at - 1;
  return decimal && (at[-1] | 32) == 'e' && (*at == '+' || *at == '-') ? end_of_name(at + 1) : at;
}

void advance(struct lexer *lexer) {
  const char *start = skip_blanks(lexer, lexer->text.start + lexer->text.length), *end = start + 1;
  if (!*start) {
    lexer->token = END, end = start;
  } else if (is_digit(*start)) {
    lexer->token = NUMBER, end = end_of_number(start);
  } else if (continues_name(*start) || *start == '%' || *start == '.') {
    lexer->token = *start == '.' ? DOTTED : NAME, end = end_of_name(end);
  } else if (*start == '"') {
    lexer->token = STRING, end = strchrnul(end, '"');
    end += *end != 0;
  } else {
    lexer->token = PUNCTUATION;
  }
  lexer->text = (struct text){start, end - start};
}

struct lexer start_lexer(const char *source, struct syntax_error *error) {
  struct lexer lexer = {.text = {source, 0}, .line = 1, .error = error};
  advance(&lexer);
  return lexer;
}

void expect(struct lexer *lexer, const char *word) {
  if (!consume(lexer, word))
    reject(lexer, "expected '%s' before '%.*s'", word, SPELL(lexer->text));
}

struct text expect_name(struct lexer *lexer) {
  struct text name = lexer->text;
  if (lexer->token != NAME)
    reject(lexer, "expected a name before '%.*s'", SPELL(name));
  advance(lexer);
  return name;
}

void skip_past(struct lexer *lexer, const char *word) {
  while (lexer->token != END && !consume(lexer, word))
    advance(lexer);
}

struct type type_named(struct text word) {
  static const char letters[] = "busf";
  if (text_is(word, ".pred"))
    return (struct type){PREDICATE, 1};
  if (word.length < 3 || !is_digit(word.start[2]))
    return (struct type){UNTYPED, 0};
  const char *letter = strchr(letters, word.start[1]);
  int size = position_in("8 16 32 64", (struct text){word.start + 2, word.length - 2});
  if (!letter || size < 0)
    return (struct type){UNTYPED, 0};
  return (struct type){BITS + (letter - letters), 8 << size};
}

struct number {
  struct type type;
  uint64_t bits;
};

// The program may have set a locale whose decimal point is a comma.
static double read_decimal(const char *start, char **end) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", 0);
  double value = strtod_l(start, end, plain);
  freelocale(plain);
  return value;
}

static struct number read_number(struct lexer *lexer) {
  const char *start = lexer->text.start;
  if (lexer->token != NUMBER)
    reject(lexer, "expected a number before '%.*s'", SPELL(lexer->text));
  char *end, base = *start == '0' ? start[1] | 32 : 0;
  struct number number = {{SIGNED, 64}, 0};
  if (base == 'f' || base == 'd')
    number = (struct number){{FLOAT, base == 'f' ? 32 : 64}, strtoull(start + 2, &end, 16)};
  else
    number.bits = base == 'b' ? strtoull(start + 2, &end, 2) : strtoull(start, &end, 0);
  if (*end == '.' || (*end | 32) == 'e')
    number = (struct number){{FLOAT, 64}, f64_bits(read_decimal(start, &end))};
  if (end + (*end == 'U') != start + lexer->text.length)
    reject(lexer, "'%.*s' is not a number", SPELL(lexer->text));
  advance(lexer);
  return number;
}

uint64_t expect_constant(struct lexer *lexer, struct type type) {
  bool negative = consume(lexer, "-");
  struct number number = read_number(lexer);
  bool real = number.type.kind == FLOAT;
  if (negative)
    number.bits = real ? number.bits ^ 1ull << (number.type.bits - 1) : -number.bits;
  if (type.kind == PREDICATE)
    return number.bits ? UINT32_MAX : 0;
  if (type.kind != FLOAT || type.bits < 32 || (real && number.type.bits == type.bits))
    return number.bits;
  double value = !real                    ? (double)(int64_t)number.bits
                 : number.type.bits == 32 ? as_f32(number.bits)
                                          : as_f64(number.bits);
  return type.bits == 32 ? f32_bits(value) : f64_bits(value);
}

int64_t expect_integer(struct lexer *lexer) {
  return expect_constant(lexer, (struct type){SIGNED, 64});
}

int64_t read_offset(struct lexer *lexer) {
  int64_t offset = 0;
  while (consume(lexer, "+") || looking_at(lexer, "-"))
    offset += expect_integer(lexer);
  return offset;
}
