// SPDX-License-Identifier: GPL-3.0-or-later
// Finds what the regions and the variables reach, in the program and in the libraries, and gives
// each such symbol a name that is its own in the one module that they are to share.
#include <string.h>

#include "link.h"

// What kernels.c and frames.c may call. gpu/runtime/entry.h describes them.
static const char *const entry_symbols[] = {
    "omp_lite_gpu_start",       "omp_lite_gpu_await",        "omp_lite_gpu_join",
    "omp_lite_gpu_finish",      "omp_lite_gpu_finish_tasks", "omp_lite_gpu_check_stack",
    "omp_lite_shared_argument", "omp_lite_shared_launch",    "omp_lite_gpu_start_bare"};

static bool is_among(const char *name, const char *const *prefixes) {
  while (*prefixes && !starts_with(name, *prefixes))
    prefixes++;
  return *prefixes;
}

static bool is_the_drivers(const struct symbol *symbol) {
  static const char *const names[] = {"malloc", "free", "vprintf", "__assertfail"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (strcmp(symbol->name, names[i]) == 0)
      return true;
  return false;
}

static struct module *own;

// Returns the declaration itself if nothing defines it.
static struct symbol *definition_of(struct symbol *symbol) {
  if (symbol->alias_of)
    return definition_of(find_symbol(symbol->module, symbol->alias_of));
  if (symbol->is_defined || is_the_drivers(symbol))
    return symbol;
  struct symbol *found = find_symbol(own, symbol->name);
  if (!found || !found->is_defined || !found->is_public)
    found = find_in_libraries(symbol->name);
  return found ? definition_of(found) : symbol;
}

static struct symbol *symbol_at(const struct module *module, const char *name, size_t length) {
  struct symbol *symbol = find_symbol(module, strndupa(name, length));
  return symbol ? definition_of(symbol) : NULL;
}

static void report_undefined(struct program *program, const struct symbol *symbol,
                             const struct symbol *user) {
  static const char *const of_libgomp[] = {"GOMP_", "GOACC_",      "gomp_", "omp_",
                                           "acc_",  "__nvptx_uni", NULL};
  if (is_among(symbol->name, of_libgomp))
    program->obstacle =
        format("%s uses %s, which only GCC's library has", user->name, symbol->name);
  else
    fail("%s uses %s on the GPU, where that is not defined. Its definition needs 'declare target', "
         "in a file that is compiled with -foffload=nvptx-none.",
         replaced(user->name, "$impl", ""), symbol->name);
}

// A table of virtual functions leads to descriptions of types, which no code on a device can use.
static void define_type_information(struct symbol *symbol) {
  if (symbol->is_defined ||
      !is_among(symbol->name, (const char *[]){"_ZTI", "_ZTVN10__cxxabiv1", NULL}))
    return;
  symbol->is_defined = true;
  const char *declaration = symbol->head + strlen(".extern");
  symbol->head = format("%.*s[4]", (int)strcspn(declaration, "["), declaration);
}

static void reach(struct program *program, struct symbol *symbol);

static void reach_from_text(struct program *program, struct symbol *user, const char *text) {
  struct instruction instruction;
  bool is_call = strstr(text, "call") && read_instruction(text, &instruction) &&
                 starts_with(instruction.opcode, "call");
  bool has_callee = false;
  size_t length;
  for (const char *name = text; (name = next_name(text, name, &length)); name += length) {
    struct symbol *used = symbol_at(user->module, name, length);
    // frames.c replaces the code that has this one.
    if (!used || strcmp(used->name, "__nvptx_stacks") == 0)
      continue;
    define_type_information(used);
    if (!used->is_defined && !is_the_drivers(used))
      report_undefined(program, used, user);
    has_callee |= used->is_function;
    used->is_address_taken |= used->is_function && !is_call;
    append(&user->uses, used);
    reach(program, used);
  }
  if (is_call && !has_callee)
    user->properties |= CALLS_INDIRECTLY;
}

// Under libgomp's rules all the lanes of a warp run each thread, and part for a simd loop. Only
// code that counts on that asks for its lane outside of inline assembly, or lets the first add.
static bool needs_whole_warp(const struct symbol *function) {
  bool is_assembly = false;
  FOR_EACH (const char *, line, function->lines) {
    if (starts_with(line, "// #"))
      is_assembly = starts_with(line, "// #APP");
    if (is_assembly ? starts_with(line, "@%first red.add") : strstr(line, "%laneid") != NULL)
      return true;
  }
  return false;
}

static void reach(struct program *program, struct symbol *symbol) {
  if (symbol->is_reached)
    return;
  symbol->is_reached = true;
  if (symbol->module != own && symbol->is_defined)
    symbol->linked_name = format("%s$%u", symbol->name, symbol->module->number);
  if (needs_whole_warp(symbol))
    program->obstacle =
        format("%s has a loop or a reduction that was compiled for libgomp", symbol->name);
  if (!symbol->is_function && strchr(symbol->head, '='))
    reach_from_text(program, symbol, strchr(symbol->head, '='));
  FOR_EACH (const char *, line, symbol->lines)
    reach_from_text(program, symbol, line);
  append(&program->symbols, symbol);
}

struct symbol *runtime_symbol(const struct program *program, const char *name) {
  struct symbol *symbol = find_symbol(program->own, name);
  if (!symbol || !symbol->is_defined)
    fail("the offload compiler has left out %s", name);
  return symbol;
}

void resolve(struct program *program) {
  own = program->own;
  for (size_t i = 0; i < sizeof entry_symbols / sizeof *entry_symbols; i++)
    reach(program, runtime_symbol(program, entry_symbols[i]));
  FOR_EACH (const char *, name, own->variables) {
    if (starts_with(name, "omp_lite_")) // The runtime's have no place in the host's table.
      continue;
    struct symbol *variable = runtime_symbol(program, name);
    append(&program->variables, variable);
    reach(program, variable);
  }
  FOR_EACH (const char *, name, own->regions) {
    struct symbol *function = find_symbol(own, format("%s$impl", name));
    if (!function) {
      program->obstacle = format("%s is not an OpenMP region", name);
      return;
    }
    function->kernel = describe_kernel(function, name);
    append(&program->kernels, function);
    reach(program, function);
  }
}

char *with_linked_names(const struct module *module, const char *text) {
  char *result;
  size_t size, length;
  FILE *out = open_memstream(&result, &size);
  const char *done = text;
  for (const char *name = text; (name = next_name(text, name, &length)); name += length) {
    const struct symbol *symbol = symbol_at(module, name, length);
    if (symbol) {
      fprintf(out, "%.*s%s", (int)(name - done), done, symbol->linked_name);
      done = name + length;
    }
  }
  fputs(done, out);
  fclose(out);
  return result;
}
