// Gives each name its definition, and each function and .shared variable its address.
#include "ptx/program.h"

// Left between .shared variables, so that an access just past one is in no other.
enum { SHARED_GAP = 128 };

static bool export(struct program *program, struct symbol *symbol) {
  struct symbol *earlier = find_name(&program->exported, symbol->as.name);
  if (earlier && earlier->linkage == VISIBLE && symbol->linkage == VISIBLE)
    return add_error(program,
                     "error   : Multiple definition of '%.*s' in '%s', first defined in '%s'\n",
                     SPELL(symbol->as.name), symbol->module->name, earlier->module->name);
  if (!earlier || symbol->linkage == VISIBLE ||
      (earlier->linkage == COMMON && symbol->as.size > earlier->as.size))
    add_name(&program->exported, symbol->as.name, symbol);
  return true;
}

static bool is_dynamic_shared(const struct symbol *symbol) {
  return !symbol->is_function && symbol->as.space == SHARED && !symbol->defined && !symbol->as.size;
}

static struct symbol *resolve(struct program *program, struct symbol *symbol) {
  struct symbol *found = symbol;
  if (symbol->linkage != INTERNAL)
    found = find_name(&program->exported, symbol->as.name);
  if (found && found->aliasee)
    found = found->aliasee;
  if (found && found->defined && !found->aliasee)
    return found;
  return is_dynamic_shared(symbol) || bind_system_call(symbol) ? symbol : NULL;
}

static bool same_sizes(declarations a, declarations b) {
  for (size_t i = 0; i < a.count && i < b.count; i++)
    if (a.items[i].size != b.items[i].size)
      return false;
  return a.count == b.count;
}

static bool matches(const struct symbol *a, const struct symbol *b) {
  if (a->is_function != b->is_function)
    return false;
  return a->is_function
             ? same_sizes(a->parameters, b->parameters) && same_sizes(a->results, b->results)
             : a->as.space == b->as.space;
}

// A name that is only declared needs no definition.
static bool check_use(struct program *program, struct symbol *used) {
  if (!used->definition && used->linkage != WEAK)
    return add_error(program, "error   : Undefined reference to '%.*s' in '%s'\n",
                     SPELL(used->as.name), used->module->name);
  if (used->definition && !matches(used, used->definition))
    return add_error(
        program, "error   : Prototype doesn't match for '%.*s' in '%s', first defined in '%s'\n",
        SPELL(used->as.name), used->module->name, used->definition->module->name);
  return true;
}

static void assign_addresses(struct program *program) {
  uint64_t shared = SHARED_GAP;
  for (size_t i = 0; i < program->symbols.count; i++) {
    struct symbol *symbol = program->symbols.items[i];
    if (symbol->is_function) {
      symbol->address = window_base(CODE_WINDOW) + 16 * i;
    } else if (symbol->as.space == SHARED && symbol->definition == symbol && symbol->defined) {
      symbol->address = round_up(shared, MAX(symbol->as.align, 16));
      shared = symbol->address + symbol->as.size + SHARED_GAP;
    }
  }
  program->dynamic_shared_address = round_up(shared, 1024);
  FOR_EACH (symbol, program->symbols)
    if (is_dynamic_shared(*symbol))
      (*symbol)->address = program->dynamic_shared_address;
}

// Returns whether there is an indirect call among what `symbol` reaches.
static bool visit(struct symbol *entry, struct symbol *symbol) {
  if (!symbol || symbol->visited_for == entry || (symbol->is_entry && symbol != entry))
    return false;
  symbol->visited_for = entry;
  if (!symbol->is_function && symbol->as.space == SHARED && symbol->defined) {
    APPEND(entry->shared, symbol);
    entry->shared_bytes = round_up(entry->shared_bytes, symbol->as.align) + symbol->as.size;
  }
  entry->can_call_malloc |= symbol->system_call && text_is(symbol->as.name, "malloc");
  bool indirect = symbol->calls_indirectly;
  FOR_EACH (variable, symbol->statics)
    visit(entry, *variable);
  FOR_EACH (used, symbol->uses)
    indirect |= visit(entry, (*used)->definition);
  return indirect;
}

static bool check_entry(struct program *program, struct symbol *entry) {
  if (visit(entry, entry))
    FOR_EACH (symbol, program->symbols)
      if ((*symbol)->is_function)
        visit(entry, (*symbol)->definition);
  if (entry->shared_bytes > MAX_STATIC_SHARED)
    return add_error(
        program,
        "error   : Entry function '%.*s' uses too much shared data (%#lx bytes, %#x max)\n",
        SPELL(entry->as.name), entry->shared_bytes, MAX_STATIC_SHARED);
  uint64_t bytes = parameter_offset(entry, entry->parameters.count);
  if (bytes > MAX_PARAMETER_BYTES)
    return add_error(
        program,
        "error   : Entry function '%.*s' uses too much parameter space (%#lx bytes, %#x max)\n",
        SPELL(entry->as.name), bytes, MAX_PARAMETER_BYTES);
  return true;
}

bool link_program(struct program *program) {
  bool ok = true;
  FOR_EACH (symbol, program->symbols)
    if ((*symbol)->defined && (*symbol)->linkage != INTERNAL)
      ok &= export(program, *symbol);
  FOR_EACH (symbol, program->symbols)
    (*symbol)->definition = resolve(program, *symbol);
  FOR_EACH (symbol, program->symbols)
    FOR_EACH (used, (*symbol)->uses)
      ok &= check_use(program, *used);
  assign_addresses(program);
  FOR_EACH (symbol, program->symbols)
    if ((*symbol)->is_entry && (*symbol)->definition == *symbol)
      ok &= check_entry(program, *symbol);
  return ok;
}

struct symbol *find_definition(const struct program *program, const char *name) {
  struct symbol *symbol = find_name(&program->exported, text_of(name));
  for (size_t i = 0; !symbol && i < program->modules.count; i++)
    symbol = find_name(&program->modules.items[i]->names, text_of(name));
  return symbol ? symbol->definition : NULL;
}

static void free_symbol(struct symbol *symbol) {
  free(symbol->uses.items), free(symbol->statics.items), free(symbol->shared.items);
  free(symbol->parameters.items), free(symbol->results.items);
  free(symbol);
}

static void free_module(struct module *module) {
  free(module->name), free(module->text), free(module->names.entries.items);
  free(module);
}

void free_program(struct program *program) {
  FOR_EACH (symbol, program->symbols)
    free_symbol(*symbol);
  FOR_EACH (module, program->modules)
    free_module(*module);
  free(program->symbols.items), free(program->modules.items), free(program->exported.entries.items);
  free(program);
}
