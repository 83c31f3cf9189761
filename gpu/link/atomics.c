// SPDX-License-Identifier: GPL-3.0-or-later
// An atomic instruction faults on an address in local memory, but OpenMP allows `atomic` on a
// private variable. No other thread can reach that, so plain instructions will do there.
#include <string.h>

#include "link.h"

static bool names_no_space(const char *opcode) {
  return (starts_with(opcode, "atom.") || starts_with(opcode, "red.")) &&
         !strstr(opcode, ".global") && !strstr(opcode, ".shared");
}

// Sets %new, from %old and the instruction's last operands.
static char *plain_operation(const char *opcode, const char *type, const char *const *operands) {
  static const char *const simple[] = {"add", "and", "or", "xor", "min", "max"};
  for (size_t i = 0; i < sizeof simple / sizeof *simple; i++)
    if (strstr(opcode, format(".%s.", simple[i])))
      return format("%s%s %%new, %%old, %s;", simple[i], type, operands[0]);
  if (strstr(opcode, ".exch."))
    return format("mov%s %%new, %s;", type, operands[0]);
  if (strstr(opcode, ".cas."))
    return format("setp.eq%s %%holds, %%old, %s;\nselp%s %%new, %s, %%old, %%holds;", type,
                  operands[0], type, operands[1]);
  return NULL;
}

static char *guarded(const char *line) {
  static unsigned labels;
  struct instruction atomic;
  if ((!strstr(line, "atom.") && !strstr(line, "red.")) || !read_instruction(line, &atomic) ||
      !names_no_space(atomic.opcode) || atomic.predicate)
    return NULL;
  bool has_result = starts_with(atomic.opcode, "atom.");
  const char *type = strrchr(atomic.opcode, '.'), *base;
  const char *operation = plain_operation(atomic.opcode, type, atomic.operands + has_result + 1);
  long offset;
  if (!operation || !read_address(atomic.operands[has_result], &base, &offset) || *base != '%')
    return NULL;
  const char *result = has_result && strcmp(atomic.operands[0], "_") != 0
                           ? format("mov%s %s, %%old;\n", type, atomic.operands[0])
                           : "";
  return format("{\n.reg.pred %%holds;\n.reg%1$s %%old, %%new;\n"
                "isspacep.local %%holds, %2$s;\n@%%holds bra $private_%4$u;\n"
                "%5$s\nbra $updated_%4$u;\n"
                "$private_%4$u:\nld%1$s %%old, [%2$s+%3$ld];\n%6$s\n"
                "st%1$s [%2$s+%3$ld], %%new;\n%7$s$updated_%4$u:\n}",
                type, base, offset, labels++, line, operation, result);
}

void guard_atomics(struct symbol *function) {
  for (size_t at = 0; function->may_see_local_memory && at < function->lines.count; at++)
    function->lines.items[at] = guarded(function->lines.items[at]) ?: function->lines.items[at];
}
