// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Finds modules and reads their symbols, without the loader's locks.
#include "os/os.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// ---- Finding a module ----

struct search {
  uintptr_t address;
  struct module module;
  uintptr_t sealed_start, sealed_end; // What is made read-only once it is relocated.
};

// Only its segments count: other libraries may lie in the gap between those of the loader.
static int match_module(struct dl_phdr_info *info, size_t size, void *argument) {
  (void)size;
  struct search *search = argument;
  struct search found = {search->address,
                         .module = {UINTPTR_MAX, 0, info->dlpi_addr, NULL, info->dlpi_name}};
  bool holds_address = false;
  for (int i = 0; i < info->dlpi_phnum; i++) {
    const Elf64_Phdr *segment = &info->dlpi_phdr[i];
    uintptr_t start = info->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_DYNAMIC)
      found.module.dynamic = (const Elf64_Dyn *)start;
    if (segment->p_type == PT_GNU_RELRO) {
      found.sealed_start = start;
      found.sealed_end = start + segment->p_memsz;
    }
    if (segment->p_type == PT_LOAD) { // They come in order of address.
      found.module.start = start < found.module.start ? start : found.module.start;
      found.module.end = start + segment->p_memsz;
      holds_address |= start <= found.address && found.address < found.module.end;
    }
  }
  if (!holds_address)
    return 0;
  *search = found;
  return 1;
}

static struct search search_under_lock(const void *address) {
  struct search search = {.address = (uintptr_t)address};
  dl_iterate_phdr(match_module, &search);
  return search;
}

struct module module_at(const void *address) {
  struct dl_find_object found;
  if (!_dl_find_object)
    return search_under_lock(address).module;
  if (_dl_find_object((void *)address, &found) != 0)
    return (struct module){0};
  const struct link_map *map = found.dlfo_link_map;
  return (struct module){(uintptr_t)found.dlfo_map_start, (uintptr_t)found.dlfo_map_end,
                         map->l_addr, map->l_ld, map->l_name};
}

bool modules_are_hidden_until_relocated(void) {
  return _dl_find_object;
}

const char *module_name(const void *address) {
  const char *name = module_at(address).name;
  return name ? name : "";
}

// The list that debuggers read. A module that is still being mapped comes out as none.
bool next_module(const void **cursor, struct module *module) {
  const struct link_map *last = *cursor, *map = last ? last->l_next : _r_debug.r_map;
  if (!map)
    return false;
  *cursor = map;
  *module = module_at(map->l_ld);
  return true;
}

// ---- Reading one ----

uintptr_t module_number(const struct module *module, long tag) {
  for (const Elf64_Dyn *entry = module->dynamic; entry && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == tag)
      return entry->d_un.d_val;
  return 0;
}

bool module_has_text_relocations(const struct module *module) {
  for (const Elf64_Dyn *entry = module->dynamic; entry && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == DT_TEXTREL)
      return true;
  return module_number(module, DT_FLAGS) & DF_TEXTREL;
}

// glibc has added the bias already, unless the section is read-only, as the vDSO's is.
const void *module_table(const struct module *module, long tag) {
  uintptr_t address = module_number(module, tag);
  return (const void *)(address && address < module->bias ? address + module->bias : address);
}

bool module_is_named(const struct module *module, const char *name) {
  const char *names = module_table(module, DT_STRTAB);
  uintptr_t soname = module_number(module, DT_SONAME);
  return names && ((soname && strcmp(names + soname, name) == 0) ||
                   strcmp(strchr(name, '/') ? module->name : basename(module->name), name) == 0);
}

const char *next_needed_name(const struct module *user, size_t *cursor) {
  const char *names = module_table(user, DT_STRTAB);
  while (names && user->dynamic[*cursor].d_tag != DT_NULL) {
    const Elf64_Dyn *entry = &user->dynamic[(*cursor)++];
    if (entry->d_tag == DT_NEEDED)
      return names + entry->d_un.d_val;
  }
  return NULL;
}

bool module_needs(const struct module *user, const struct module *library) {
  size_t cursor = 0;
  for (const char *name; (name = next_needed_name(user, &cursor));)
    if (module_is_named(library, name))
      return true;
  return false;
}

struct symbol_range {
  uint32_t first, end;
};

// The symbols that may have a name: one chain of GNU's hash table, or else all of them.
static struct symbol_range candidates(const struct module *module, const char *name) {
  const struct {
    uint32_t buckets, first_symbol, filter_words, filter_shift;
    uint64_t filter[];
  } *table = module_table(module, DT_GNU_HASH);
  if (!table || !table->buckets) {
    const uint32_t *old_table = module_table(module, DT_HASH);
    return (struct symbol_range){0, old_table ? old_table[1] : 0};
  }
  uint32_t hash = 5381;
  while (*name)
    hash = hash * 33 + (unsigned char)*name++;
  const uint32_t *buckets = (const uint32_t *)&table->filter[table->filter_words];
  const uint32_t *hashes = buckets + table->buckets;
  uint32_t first = buckets[hash % table->buckets], end = first;
  for (bool is_last = !first; !is_last; end++)
    is_last = hashes[end - table->first_symbol] & 1;
  return (struct symbol_range){first, end};
}

void *module_function(const struct module *module, const char *name) {
  enum { NOT_THE_DEFAULT = 0x8000 };
  const Elf64_Sym *symbols = module_table(module, DT_SYMTAB);
  const Elf64_Versym *versions = module_table(module, DT_VERSYM);
  const char *names = module_table(module, DT_STRTAB);
  struct symbol_range range = candidates(module, name);
  for (uint32_t i = range.first; symbols && names && i < range.end; i++)
    if (symbols[i].st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC &&
        !(versions && versions[i] & NOT_THE_DEFAULT) && !strcmp(names + symbols[i].st_name, name))
      return (void *)(module->bias + symbols[i].st_value);
  return NULL;
}

// ---- What needs the locks ----

bool module_overwrite(uintptr_t *word, uintptr_t value) {
  struct search module = search_under_lock(word);
  uintptr_t size = sysconf(_SC_PAGESIZE), page = (uintptr_t)word & -size;
  bool is_sealed = (uintptr_t)word >= module.sealed_start && page + size <= module.sealed_end;
  if (is_sealed && mprotect((void *)page, size, PROT_READ | PROT_WRITE) != 0)
    return false;
  __atomic_store_n(word, value, __ATOMIC_RELAXED);
  return !is_sealed || mprotect((void *)page, size, PROT_READ) == 0;
}

void *load_library(const char *file) {
  __typeof__(dlopen) *open = shared_dlopen ? shared_dlopen : dlsym(RTLD_DEFAULT, "dlopen");
  if (!open)
    dlerror();
  return open ? open(file, RTLD_NOW | RTLD_LOCAL) : NULL;
}

static int add_tls_size(struct dl_phdr_info *info, size_t size, void *total) {
  (void)size;
  for (int i = 0; i < info->dlpi_phnum; i++)
    if (info->dlpi_phdr[i].p_type == PT_TLS)
      *(size_t *)total += info->dlpi_phdr[i].p_memsz + info->dlpi_phdr[i].p_align;
  return 0;
}

static atomic_size_t tls_size;

// The variables of a library that is loaded later are on the heap.
__attribute__((constructor(101))) static void measure_tls(void) {
  size_t total = 0;
  dl_iterate_phdr(add_tls_size, &total);
  tls_size = total;
}

size_t loaded_tls_size(void) {
  if (!tls_size) // Another constructor has got in first.
    measure_tls();
  return tls_size;
}
