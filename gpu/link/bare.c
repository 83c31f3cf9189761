// SPDX-License-Identifier: GPL-3.0-or-later
// The routines of ompx.h ask whether their kernel is a bare one. In code that only those reach, the
// answer is known, and the way for other kernels is dead.
#include <string.h>

#include "link.h"

#define ASK_TEAM "omp_lite_gpu_ask_team"

bool is_bare(const struct symbol *function) {
  return find_mark(function, "bare");
}

static void reach_outside_bare(struct symbol *symbol) {
  if (symbol->is_outside_bare)
    return;
  symbol->is_outside_bare = true;
  FOR_EACH (struct symbol *, used, symbol->uses)
    reach_outside_bare(used);
}

// A call stands in braces with its parameters, which must go too.
static void remove_call(struct list *lines, size_t call) {
  size_t at = call;
  while (strcmp(lines->items[at - 1], "{") != 0)
    at--;
  for (; strcmp(lines->items[at], "}") != 0; at++)
    lines->items[at] = at == call ? "trap;" : "// No bare kernel gets here.";
}

static void assume_bare(struct symbol *function) {
  for (size_t at = 0; at < function->lines.count; at++) {
    const char *line = function->lines.items[at];
    struct instruction load;
    if (strstr(line, "[" IS_BARE "]") && read_instruction(line, &load))
      function->lines.items[at] = format("mov.u32 %s, 1;", load.operands[0]);
    else if (starts_with(line, "call") && strstr(line, ASK_TEAM))
      remove_call(&function->lines, at);
  }
  struct list uses = {0};
  FOR_EACH (struct symbol *, used, function->uses)
    if (strcmp(used->name, IS_BARE) != 0 && strcmp(used->name, ASK_TEAM) != 0)
      append(&uses, used);
  function->uses = uses;
}

void settle_bare_code(struct program *program) {
  FOR_EACH (struct symbol *, kernel, program->kernels)
    if (!is_bare(kernel))
      reach_outside_bare(kernel);
  FOR_EACH (struct symbol *, symbol, program->symbols)
    if (!symbol->is_outside_bare)
      assume_bare(symbol);
}
