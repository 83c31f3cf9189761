// The declarations of variables, registers and parameters.
#include "ptx/program.h"

enum space read_space(struct lexer *lexer) {
  enum space space = lexer->token == DOTTED ? position_in(SPACE_NAMES, lexer->text) : GENERIC;
  if (space != GENERIC)
    advance(lexer);
  return space;
}

// What follows `.ptr` describes the memory that a parameter points to.
static void skip_pointee(struct lexer *lexer) {
  read_space(lexer);
  if (consume(lexer, ".align"))
    expect_integer(lexer);
}

static void read_specifier(struct lexer *lexer, struct declaration *declaration) {
  struct text word = lexer->text;
  advance(lexer);
  if (type_named(word).kind) {
    declaration->type = type_named(word);
  } else if (text_is(word, ".align")) {
    declaration->align = expect_integer(lexer);
  } else if (text_is(word, ".v2") || text_is(word, ".v4")) {
    declaration->vector = word.start[2] - '0';
  } else if (text_is(word, ".ptr")) {
    skip_pointee(lexer);
  } else if (text_is(word, ".attribute")) {
    expect(lexer, "("), expect(lexer, ".managed"), expect(lexer, ")");
    declaration->managed = true;
  } else {
    reject(lexer, "unknown type or attribute '%.*s'", SPELL(word));
  }
}

struct declaration read_specifiers(struct lexer *lexer, enum space space) {
  struct declaration declaration = {.space = space, .vector = 1};
  while (lexer->token == DOTTED)
    read_specifier(lexer, &declaration);
  if (!declaration.type.kind)
    reject(lexer, "expected a type before '%.*s'", SPELL(lexer->text));
  declaration.size = (declaration.type.bits + 7) / 8 * declaration.vector;
  if (!declaration.align)
    declaration.align = declaration.size;
  return declaration;
}

struct declaration read_declarator(struct lexer *lexer, struct declaration declaration) {
  declaration.name = expect_name(lexer);
  if (consume(lexer, "<")) {
    declaration.range = expect_integer(lexer);
    expect(lexer, ">");
  }
  while (consume(lexer, "[")) {
    declaration.size *= looking_at(lexer, "]") ? 0 : expect_integer(lexer);
    expect(lexer, "]");
  }
  return declaration;
}

uint64_t parameter_offset(const struct symbol *entry, size_t index) {
  uint64_t offset = 0;
  for (size_t i = 0; i < entry->parameters.count; i++) {
    offset = round_up(offset, entry->parameters.items[i].align);
    if (i == index)
      break;
    offset += entry->parameters.items[i].size;
  }
  return offset;
}
