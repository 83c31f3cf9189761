// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Questions for the dynamic loader, chiefly: which OpenMP runtime is a piece of code bound to?
//
// Stock libgomp exports the same symbols as we do, so a module that was linked against us is bound
// to libgomp if that was loaded first. The answer differs by module, and is in its relocations.
#include "os/os.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

// dlopen, in the shared library only (api/shared_only.c): glibc warns at a static link that
// mentions it, and a static runtime is always bound directly.
void *shared_dlopen(const char *name, int flags) __attribute__((weak));

struct search {
  uintptr_t address;
  struct module module;
  uintptr_t bias;
  const ElfW(Dyn) * dynamic;
  const char *name;
};

static int match_module(struct dl_phdr_info *info, size_t size, void *argument) {
  (void)size;
  struct search *search = argument;
  struct search found = {
      search->address, {UINTPTR_MAX, 0, NULL}, info->dlpi_addr, NULL, info->dlpi_name};
  for (int i = 0; i < info->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
    uintptr_t start = info->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_DYNAMIC)
      found.dynamic = (const ElfW(Dyn) *)start;
    if (segment->p_type == PT_LOAD) { // They come in order of address.
      found.module.start = start < found.module.start ? start : found.module.start;
      found.module.end = start + segment->p_memsz;
    }
  }
  if (found.address < found.module.start || found.address >= found.module.end)
    return 0;
  *search = found;
  return 1;
}

static struct search find_module(const void *address) {
  struct search search = {.address = (uintptr_t)address};
  dl_iterate_phdr(match_module, &search);
  return search;
}

// glibc has already added the load bias to those entries that are addresses.
static uintptr_t dynamic_entry(const struct search *module, long tag) {
  for (const ElfW(Dyn) *entry = module->dynamic; entry && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == tag)
      return entry->d_un.d_val;
  return 0;
}

// Where one of the module's standard OpenMP calls goes, or NULL if none is bound yet.
static const void *bound_call(const struct search *module, long table_tag, long size_tag) {
  const ElfW(Rela) *table = (const ElfW(Rela) *)dynamic_entry(module, table_tag);
  const ElfW(Sym) *symbols = (const ElfW(Sym) *)dynamic_entry(module, DT_SYMTAB);
  const char *names = (const char *)dynamic_entry(module, DT_STRTAB);
  size_t count = table && symbols && names ? dynamic_entry(module, size_tag) / sizeof *table : 0;
  for (size_t i = 0; i < count; i++) {
    const char *name = names + symbols[ELF64_R_SYM(table[i].r_info)].st_name;
    if (strncmp(name, "GOMP_", 5) != 0 && strncmp(name, "omp_get_", 8) != 0)
      continue;
    uintptr_t target = *(const uintptr_t *)(module->bias + table[i].r_offset);
    if (target && (target < module->module.start || target >= module->module.end))
      return (const void *)target;
  }
  return NULL;
}

struct module module_at(const void *address) {
  if (!shared_dlopen)
    return (struct module){0, UINTPTR_MAX, NULL};
  struct search user = find_module(address);
  const void *call = bound_call(&user, DT_JMPREL, DT_PLTRELSZ);
  if (!call)
    call = bound_call(&user, DT_RELA, DT_RELASZ);
  if (!call)
    call = dlsym(RTLD_DEFAULT, "GOMP_barrier"); // Where a lazy binding would go.
  struct search runtime = find_module(call);
  if (runtime.name && runtime.bias != find_module((const void *)match_module).bias) {
    // A profiler that wraps a few calls and passes them on to us is not another runtime.
    void *handle = shared_dlopen(runtime.name, RTLD_LAZY | RTLD_NOLOAD);
    if (handle && dlsym(handle, "GOMP_single_copy_start") && !dlsym(handle, "omp_lite_parallel"))
      user.module.other_runtime = handle;
  }
  return user.module;
}

static int add_tls_size(struct dl_phdr_info *info, size_t size, void *total) {
  (void)size;
  for (int i = 0; i < info->dlpi_phnum; i++)
    if (info->dlpi_phdr[i].p_type == PT_TLS)
      *(size_t *)total += info->dlpi_phdr[i].p_memsz + info->dlpi_phdr[i].p_align;
  return 0;
}

size_t loaded_tls_size(void) {
  size_t total = 0;
  dl_iterate_phdr(add_tls_size, &total);
  return total;
}
