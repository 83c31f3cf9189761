// SPDX-License-Identifier: GPL-3.0-or-later
// GCC adds three numbers with a video instruction, which a GPU has had to emulate since sm_50.
#include <string.h>

#include "link.h"

void split_additions(struct symbol *function) {
  for (size_t at = 0; at < function->lines.count; at++) {
    const char *line = function->lines.items[at];
    struct instruction sum;
    if (*line == 'v' && read_instruction(line, &sum) &&
        strcmp(sum.opcode + 4, ".u32.u32.u32.add") == 0 &&
        (starts_with(sum.opcode, "vadd") || starts_with(sum.opcode, "vsub")))
      function->lines.items[at] = format(
          "{\n.reg.u32 %%part;\n%.3s.u32 %%part, %s, %s;\nadd.u32 %s, %%part, %s;\n}",
          sum.opcode + 1, sum.operands[1], sum.operands[2], sum.operands[0], sum.operands[3]);
  }
}
