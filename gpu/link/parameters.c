// SPDX-License-Identifier: GPL-3.0-or-later
// To the compiler a kernel's arguments are an array in memory. If a load says that it is from the
// parameter, the GPU makes it an operand of the instructions that use it, and spends no register.
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "link.h"

struct value {
  const char *name; // Of a register.
  unsigned assignments;
  bool is_in_parameter;
  long offset;
};

static int by_name(const void *a, const void *b) {
  return strcmp(((const struct value *)a)->name, ((const struct value *)b)->name);
}

static struct value *value_of(void **values, const char *name) {
  struct value *value = zeroed(sizeof *value);
  value->name = name;
  return *(struct value **)tsearch(value, values, by_name);
}

// Inline assembly may assign to any register that it names.
static void count_assignments(void **values, const struct symbol *kernel) {
  bool is_assembly = false;
  FOR_EACH (const char *, line, kernel->lines) {
    struct instruction instruction;
    if (starts_with(line, "// #"))
      is_assembly = starts_with(line, "// #APP");
    if (is_assembly)
      for (const char *at = line; (at = strstr(at, "%r")); at++)
        value_of(values, strndup(at, 2 + strspn(at + 2, "0123456789")))->assignments += 2;
    else if (read_instruction(line, &instruction) && instruction.count)
      value_of(values, instruction.operands[0])->assignments += instruction.predicate ? 2 : 1;
  }
}

// A register that is set once, to such an address plus a constant, is one too.
static void follow(void **values, const struct instruction *instruction) {
  bool is_sum = strcmp(instruction->opcode, "add.u64") == 0;
  if (!is_sum && strcmp(instruction->opcode, "mov.u64") != 0)
    return;
  struct value *to = value_of(values, instruction->operands[0]);
  const struct value *from = value_of(values, instruction->operands[1]);
  char *rest = "";
  to->offset = from->offset + (is_sum ? strtol(instruction->operands[2], &rest, 0) : 0);
  to->is_in_parameter = from->is_in_parameter && to->assignments == 1 && !*rest;
}

static bool is_generic_load(const struct instruction *instruction) {
  return starts_with(instruction->opcode, "ld.") && !strchr(instruction->opcode + 3, '.') &&
         !instruction->predicate && instruction->count == 2;
}

void load_from_parameter(struct symbol *kernel, const char *pointer, long offset) {
  void *values = NULL;
  count_assignments(&values, kernel);
  struct value *start = value_of(&values, pointer);
  start->is_in_parameter = start->assignments == 1;
  start->offset = offset;
  for (size_t at = 0; at < kernel->lines.count; at++) {
    struct instruction instruction;
    const char *base;
    if (!read_instruction(kernel->lines.items[at], &instruction))
      continue;
    follow(&values, &instruction);
    if (!is_generic_load(&instruction) || !read_address(instruction.operands[1], &base, &offset))
      continue;
    const struct value *address = value_of(&values, base);
    if (address->is_in_parameter)
      kernel->lines.items[at] = format("ld.param.%s %s, [%%launch+%ld];", instruction.opcode + 3,
                                       instruction.operands[0], address->offset + offset);
  }
}
