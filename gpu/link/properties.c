// SPDX-License-Identifier: GPL-3.0-or-later
// Works out what each function may do, by way of all that it reaches. The functions of a cycle are
// taken together, callees first, as Tarjan's algorithm finds them.
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "link.h"

static unsigned visits;

static void find_own_properties(struct symbol *symbol) {
  static const struct {
    const char *name;
    enum property property;
  } signs[] = {{"omp_lite_gpu_fork", FORKS},
               {"GOMP_single_copy_end", LENDS},
               {IS_BARE, ASKS_IF_BARE},
               {"omp_lite_shared_team", USES_TEAM},
               {"omp_lite_shared_tasks", USES_TASKS},
               {"omp_lite_shared_launch", USES_LAUNCH}};
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
    if (strcmp(symbol->name, signs[i].name) == 0)
      symbol->properties |= signs[i].property;
  if (find_mark(symbol, "lends"))
    symbol->properties |= LENDS;
  if (find_mark(symbol, "league"))
    symbol->properties |= USES_LEAGUE;
  const char *partials = find_mark(symbol, "partials");
  symbol->partial_size = partials ? strtoul(partials, NULL, 10) : 0;
}

// A pointer may have come from another kernel, so a call through one may go to any function whose
// address is taken. The runtime calls those that are only for forking by their names.
static void connect_indirect_calls(struct program *program) {
  struct symbol *any = zeroed(sizeof *any);
  any->name = "";
  FOR_EACH (struct symbol *, symbol, program->symbols) {
    if (symbol->is_address_taken && !find_mark(symbol, "forked"))
      append(&any->uses, symbol);
    if (symbol->properties & CALLS_INDIRECTLY)
      append(&symbol->uses, any);
  }
}

static void finish_cycle(struct symbol **members, size_t count) {
  unsigned properties = 0, partial_size = 0;
  bool is_cycle = count > 1;
  for (size_t i = 0; i < count; i++) {
    properties |= members[i]->properties;
    partial_size = MAX(partial_size, members[i]->partial_size);
    FOR_EACH (const struct symbol *, used, members[i]->uses) {
      properties |= used->properties;
      partial_size = MAX(partial_size, used->partial_size);
      is_cycle |= used == members[i];
    }
  }
  for (size_t i = 0; i < count; i++) {
    members[i]->properties = properties;
    if (!members[i]->is_function)
      continue;
    choose_frame(members[i], is_cycle);
    properties |= is_cycle ? RECURSES : 0;
    properties |= members[i]->frame.home == ON_DEVICE_STACK ? USES_STACK | USES_LAUNCH : 0;
  }
  for (size_t i = 0; i < count; i++) {
    members[i]->properties = properties;
    members[i]->partial_size = partial_size;
    members[i]->is_pending = false;
  }
}

static void visit(struct symbol *symbol, struct list *pending) {
  size_t place = pending->count;
  symbol->visit = symbol->lowest_visit = ++visits;
  symbol->is_pending = true;
  append(pending, symbol);
  FOR_EACH (struct symbol *, used, symbol->uses) {
    if (!used->visit)
      visit(used, pending);
    if (used->is_pending)
      symbol->lowest_visit = MIN(symbol->lowest_visit, used->lowest_visit);
  }
  if (symbol->lowest_visit == symbol->visit) {
    finish_cycle((struct symbol **)pending->items + place, pending->count - place);
    pending->count = place;
  }
}

static void expose_local_memory(struct symbol *symbol) {
  if (symbol->may_see_local_memory)
    return;
  symbol->may_see_local_memory = true;
  FOR_EACH (struct symbol *, used, symbol->uses)
    expose_local_memory(used);
}

// Tasks run at once, unless one may have to wait for an event. With none to fulfil, no barrier need
// look for tasks, which takes a call through a pointer.
static void drop_search_for_tasks(struct program *program) {
  FOR_EACH (const struct symbol *, symbol, program->symbols)
    if (find_mark(symbol, "events"))
      return;
  struct symbol *search = runtime_symbol(program, "omp_lite_gpu_finish_tasks");
  search->uses = search->lines = (struct list){0};
  search->properties = 0;
  append(&search->lines, "ret;");
  FOR_EACH (struct symbol *, symbol, program->symbols)
    for (size_t at = 0; at < symbol->lines.count; at++)
      if (strcmp(symbol->lines.items[at], "call omp_lite_gpu_finish_tasks;") == 0)
        symbol->lines.items[at] = "// No task can be waiting.";
}

void find_properties(struct program *program) {
  drop_search_for_tasks(program);
  FOR_EACH (struct symbol *, symbol, program->symbols)
    find_own_properties(symbol);
  connect_indirect_calls(program);
  settle_bare_code(program);
  struct list pending = {0};
  FOR_EACH (struct symbol *, symbol, program->symbols)
    if (!symbol->visit)
      visit(symbol, &pending);
  FOR_EACH (struct symbol *, symbol, program->symbols)
    if (symbol->frame.home == IN_LOCAL_MEMORY)
      expose_local_memory(symbol);
}

void list_reached(struct symbol *from, struct list *reached) {
  from->visit = ++visits;
  append(reached, from);
  FOR_EACH (const struct symbol *, symbol, *reached)
    FOR_EACH (struct symbol *, used, symbol->uses)
      if (used->visit != visits) {
        used->visit = visits;
        append(reached, used);
      }
}
