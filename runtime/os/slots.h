// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The words in which the loader gives a module the addresses of symbols.
#ifndef OMP_LITE_OS_SLOTS_H
#define OMP_LITE_OS_SLOTS_H

#include "os/modules.h"

struct slots {
  const struct module *module;
  const Elf64_Rela *next, *end;
  const Elf64_Sym *symbols;
  const char *names;
};

struct slot {
  const char *name;
  uintptr_t *address;
  bool is_import; // The module does not define the symbol itself.
};

// Until a lazy one is bound, it points into its own module.
enum slot_kind { LAZY_SLOTS, EAGER_SLOTS, SLOT_KINDS };

struct slots slots_of(const struct module *module, enum slot_kind kind);
bool next_slot(struct slots *slots, struct slot *slot);

#endif
