// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reads a module's relocations.
#include "os/slots.h"

struct slots slots_of(const struct module *module, enum slot_kind kind) {
  const Elf64_Rela *table = module_table(module, kind == LAZY_SLOTS ? DT_JMPREL : DT_RELA);
  size_t size = module_number(module, kind == LAZY_SLOTS ? DT_PLTRELSZ : DT_RELASZ);
  size_t nameless = kind == LAZY_SLOTS ? 0 : module_number(module, DT_RELACOUNT);
  if (!table)
    return (struct slots){0};
  return (struct slots){module, table + nameless, table + size / sizeof *table,
                        module_table(module, DT_SYMTAB), module_table(module, DT_STRTAB)};
}

bool next_slot(struct slots *slots, struct slot *slot) {
  if (slots->next == slots->end)
    return false;
  const Elf64_Rela *relocation = slots->next++;
  const Elf64_Sym *symbol = &slots->symbols[ELF64_R_SYM(relocation->r_info)];
  *slot = (struct slot){slots->names + symbol->st_name,
                        (uintptr_t *)(slots->module->bias + relocation->r_offset),
                        symbol->st_shndx == SHN_UNDEF};
  return true;
}
