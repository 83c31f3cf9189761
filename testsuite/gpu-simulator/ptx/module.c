// Reads a module's directives. Of a body or an initialiser it notes only the symbols that it uses.
#include "ptx/program.h"

#include <stdarg.h>
#include <stdio.h>

bool add_error(struct program *program, const char *format, ...) {
  size_t used = strlen(program->errors);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(program->errors + used, sizeof program->errors - used, format, arguments);
  va_end(arguments);
  return false;
}

static struct symbol *new_symbol(struct module *module, struct text name, enum linkage linkage) {
  struct symbol *symbol = allocate(sizeof *symbol);
  *symbol = (struct symbol){.as.name = name, .module = module, .linkage = linkage};
  APPEND(module->program->symbols, symbol);
  return symbol;
}

static struct symbol *declare(struct module *module, struct text name, enum linkage linkage) {
  struct symbol *symbol = find_name(&module->names, name);
  if (!symbol)
    add_name(&module->names, name, symbol = new_symbol(module, name, linkage));
  if (linkage != EXTERN)
    symbol->linkage = linkage;
  return symbol;
}

static void define(struct lexer *lexer, struct symbol *symbol) {
  if (symbol->defined)
    reject(lexer, "Duplicate definition of '%.*s'", SPELL(symbol->as.name));
  symbol->defined = true;
}

static void note_use(struct symbol *user, struct text name) {
  struct symbol *used = find_name(&user->module->names, name);
  if (!used)
    return;
  FOR_EACH (known, user->uses)
    if (*known == used)
      return;
  APPEND(user->uses, used);
}

static void skim_initialiser(struct lexer *lexer, struct symbol *variable) {
  variable->content = *lexer;
  uint64_t elements = 1;
  for (int depth = 0; depth || !(looking_at(lexer, ";") || looking_at(lexer, ","));
       advance(lexer)) {
    if (lexer->token == END)
      expect(lexer, ";");
    else if (lexer->token == NAME)
      note_use(variable, lexer->text);
    depth += looking_at(lexer, "{") - looking_at(lexer, "}");
    elements += looking_at(lexer, ",");
  }
  if (!variable->as.size)
    variable->as.size = elements * variable->as.type.bits / 8;
}

// `owner` is the function in whose body they are, or NULL.
static void read_variables(struct lexer *lexer, struct module *module, struct symbol *owner,
                           enum linkage linkage) {
  struct declaration specifiers = read_specifiers(lexer, read_space(lexer));
  do {
    struct declaration declaration = read_declarator(lexer, specifiers);
    struct symbol *variable = (owner ? new_symbol : declare)(module, declaration.name, linkage);
    if (owner)
      APPEND(owner->statics, variable);
    if (!variable->defined)
      variable->as = declaration;
    if (linkage != EXTERN)
      define(lexer, variable);
    if (consume(lexer, "="))
      skim_initialiser(lexer, variable);
  } while (consume(lexer, ","));
  expect(lexer, ";");
}

static bool at_static_variable(const struct lexer *lexer) {
  return looking_at(lexer, ".global") || looking_at(lexer, ".const") ||
         looking_at(lexer, ".shared");
}

// A function may have the name of an opcode, such as `abs` or `exit`, so opcodes are passed over.
static void skim_statement(struct lexer *lexer, struct symbol *function) {
  if (consume(lexer, "@")) {
    consume(lexer, "!");
    advance(lexer);
  }
  function->calls_indirectly |=
      looking_at(lexer, ".callprototype") || looking_at(lexer, ".calltargets");
  for (advance(lexer); !consume(lexer, ";") && !consume(lexer, ":"); advance(lexer)) {
    if (lexer->token == END)
      expect(lexer, "}");
    else if (lexer->token == NAME)
      note_use(function, lexer->text);
  }
}

static void skim_body(struct lexer *lexer, struct symbol *function) {
  define(lexer, function);
  function->content = *lexer;
  expect(lexer, "{");
  for (int depth = 1; depth;) {
    if (consume(lexer, "{"))
      depth++;
    else if (consume(lexer, "}"))
      depth--;
    else if (at_static_variable(lexer))
      read_variables(lexer, function->module, function, INTERNAL);
    else
      skim_statement(lexer, function);
  }
}

static declarations read_parameters(struct lexer *lexer) {
  declarations list = {0};
  if (!consume(lexer, "(") || consume(lexer, ")"))
    return list;
  do {
    struct declaration parameter =
        read_declarator(lexer, read_specifiers(lexer, read_space(lexer)));
    APPEND(list, parameter);
  } while (consume(lexer, ","));
  expect(lexer, ")");
  return list;
}

static void read_extents(struct lexer *lexer, uint32_t extents[3]) {
  extents[0] = expect_integer(lexer);
  for (int i = 1; i < 3; i++)
    extents[i] = consume(lexer, ",") ? expect_integer(lexer) : 1;
}

static void read_tuning(struct lexer *lexer, struct symbol *function) {
  while (lexer->token == DOTTED) {
    if (consume(lexer, ".maxntid"))
      read_extents(lexer, function->max_threads);
    else if (consume(lexer, ".reqntid"))
      read_extents(lexer, function->required_threads);
    else if (consume(lexer, ".minnctapersm") || consume(lexer, ".maxnreg"))
      expect_integer(lexer);
    else if (consume(lexer, ".pragma"))
      skip_past(lexer, ";");
    else
      expect(lexer, ".noreturn");
  }
}

static void read_function(struct lexer *lexer, struct module *module, enum linkage linkage) {
  bool is_entry = looking_at(lexer, ".entry");
  advance(lexer);
  declarations results = read_parameters(lexer);
  struct symbol *function = declare(module, expect_name(lexer), linkage);
  declarations parameters = read_parameters(lexer);
  // The body knows its parameters by the names in the definition.
  free(function->defined ? results.items : function->results.items);
  free(function->defined ? parameters.items : function->parameters.items);
  if (!function->defined)
    function->results = results, function->parameters = parameters;
  function->is_function = true, function->is_entry = is_entry;
  read_tuning(lexer, function);
  if (!consume(lexer, ";"))
    skim_body(lexer, function);
}

static struct symbol *expect_function(struct lexer *lexer, struct module *module) {
  struct text name = expect_name(lexer);
  struct symbol *function = find_name(&module->names, name);
  if (!function || !function->is_function)
    reject(lexer, "'%.*s' is not a declared function", SPELL(name));
  return function;
}

static void read_alias(struct lexer *lexer, struct module *module) {
  struct symbol *alias = expect_function(lexer, module);
  expect(lexer, ",");
  alias->aliasee = expect_function(lexer, module);
  define(lexer, alias);
  expect(lexer, ";");
}

static void read_preamble(struct lexer *lexer) {
  expect(lexer, ".version");
  advance(lexer);
  expect(lexer, ".target");
  do {
    struct text target = expect_name(lexer);
    if (!strncmp(target.start, "sm_", 3) && strtol(target.start + 3, NULL, 10) > ARCHITECTURE)
      reject(lexer, "the target %.*s is higher than the device's sm_%d", SPELL(target),
             ARCHITECTURE);
  } while (consume(lexer, ","));
  expect(lexer, ".address_size"), expect(lexer, "64");
}

static void read_directive(struct lexer *lexer, struct module *module) {
  enum linkage linkage = position_in(".extern .visible .weak .common", lexer->text);
  if (linkage != INTERNAL)
    advance(lexer);
  if (looking_at(lexer, ".func") || looking_at(lexer, ".entry"))
    read_function(lexer, module, linkage);
  else if (at_static_variable(lexer))
    read_variables(lexer, module, NULL, linkage);
  else if (consume(lexer, ".alias"))
    read_alias(lexer, module);
  else if (consume(lexer, ".pragma"))
    skip_past(lexer, ";");
  else if (consume(lexer, ".section"))
    skip_past(lexer, "}");
  else
    reject(lexer, "Parsing error near '%.*s'", SPELL(lexer->text));
}

static void read_module(struct module *module, struct syntax_error *error) {
  struct lexer lexer = start_lexer(module->text, error);
  read_preamble(&lexer);
  while (lexer.token != END)
    read_directive(&lexer, module);
}

bool add_module(struct program *program, const char *name, const char *text, size_t size) {
  struct module *module = allocate(sizeof *module);
  module->name = strdup(name), module->text = strndup(text, size), module->program = program;
  APPEND(program->modules, module);
  struct syntax_error error;
  if (setjmp(error.handler))
    return add_error(program, "ptxas %s, line %d; error   : %s\n", name, error.line, error.message);
  read_module(module, &error);
  return true;
}
