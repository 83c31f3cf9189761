// The initial values of variables: constants, addresses, and bytes of addresses.
#include "ptx/program.h"

static uint64_t read_address(struct lexer *lexer, const struct module *module) {
  struct text name = expect_name(lexer);
  bool generic = text_is(name, "generic") && consume(lexer, "(");
  if (generic) {
    name = expect_name(lexer);
    expect(lexer, ")");
  }
  const struct symbol *symbol = find_name(&module->names, name);
  if (!symbol)
    reject(lexer, "Unknown symbol '%.*s'", SPELL(name));
  uint64_t address = symbol->definition ? symbol->definition->address : 0;
  return address + (generic ? window_base(window_for(symbol->as.space)) : 0) + read_offset(lexer);
}

static uint64_t read_element(struct lexer *lexer, const struct symbol *variable) {
  if (lexer->token == NAME)
    return read_address(lexer, variable->module);
  uint64_t value = expect_constant(lexer, variable->as.type);
  if (!value || !consume(lexer, "("))
    return value;
  // As in 0xff00(generic(x)), the constant is a mask that picks one byte.
  uint64_t picked = (read_element(lexer, variable) & value) >> __builtin_ctzll(value);
  expect(lexer, ")");
  return picked;
}

static void read_elements(struct lexer *lexer, const struct symbol *variable, char *bytes) {
  size_t size = variable->as.type.bits / 8, filled = 0;
  int depth = 0;
  bool nested = false;
  do {
    while (consume(lexer, "{"))
      nested |= ++depth > 1;
    if (!looking_at(lexer, "}")) {
      uint64_t value = read_element(lexer, variable);
      if (filled + size > variable->as.size)
        reject(lexer, "too many values for '%.*s'", SPELL(variable->as.name));
      memcpy(bytes + filled, &value, size);
      filled += size;
    }
    while (depth && consume(lexer, "}"))
      depth--;
  } while (depth && consume(lexer, ","));
  if (depth)
    expect(lexer, "}");
  if (nested && filled != variable->as.size)
    reject(lexer, "the simulator needs every value of a nested initialiser");
}

bool initialise_variable(const struct symbol *variable, char *bytes) {
  struct syntax_error error;
  struct lexer lexer = variable->content;
  lexer.error = &error;
  if (setjmp(error.handler))
    return add_error(variable->module->program, "ptxas %s, line %d; error   : %s\n",
                     variable->module->name, error.line, error.message);
  read_elements(&lexer, variable, bytes);
  return true;
}
