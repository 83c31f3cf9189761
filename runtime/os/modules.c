// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Questions for the dynamic loader, chiefly: which OpenMP runtime is a piece of code bound to?
//
// Stock libgomp exports the same symbols as we do, so a module that was linked against us is bound
// to libgomp if that was loaded first. The answer differs by module, and is in its relocations.
// With lazy binding it can even differ by call, which would split a region between two runtimes;
// so where that could happen, we finish the binding ourselves.
#include "os/os.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct search {
  uintptr_t address;
  struct module module;
  uintptr_t bias;
  const ElfW(Dyn) * dynamic;
  const char *name;
  uintptr_t sealed_start, sealed_end; // What is made read-only once it is relocated.
};

static int match_module(struct dl_phdr_info *info, size_t size, void *argument) {
  (void)size;
  struct search *search = argument;
  struct search found = {
      search->address, {UINTPTR_MAX, 0, NULL}, info->dlpi_addr, .name = info->dlpi_name};
  for (int i = 0; i < info->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
    uintptr_t start = info->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_DYNAMIC)
      found.dynamic = (const ElfW(Dyn) *)start;
    if (segment->p_type == PT_GNU_RELRO) {
      found.sealed_start = start;
      found.sealed_end = start + segment->p_memsz;
    }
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

const char *module_name(const void *address) {
  const char *name = find_module(address).name;
  return name ? name : "";
}

struct module module_extent(const void *address) {
  return find_module(address).module;
}

// glibc has already added the load bias to those entries that are addresses.
static uintptr_t dynamic_entry(const struct search *module, long tag) {
  for (const ElfW(Dyn) *entry = module->dynamic; entry && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == tag)
      return entry->d_un.d_val;
  return 0;
}

// A place where a module keeps the address of a standard OpenMP function.
struct slot {
  const char *name;
  uintptr_t *address;
  bool bound;
};

// Steps through the relocations that `table_tag` names. `next` starts at 0.
static bool next_slot(const struct search *module, long table_tag, size_t *next,
                      struct slot *slot) {
  const ElfW(Rela) *table = (const ElfW(Rela) *)dynamic_entry(module, table_tag);
  const ElfW(Sym) *symbols = (const ElfW(Sym) *)dynamic_entry(module, DT_SYMTAB);
  const char *names = (const char *)dynamic_entry(module, DT_STRTAB);
  size_t size = dynamic_entry(module, table_tag == DT_JMPREL ? DT_PLTRELSZ : DT_RELASZ);
  while (table && symbols && names && *next < size / sizeof *table) {
    const ElfW(Rela) *relocation = &table[(*next)++];
    const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocation->r_info)];
    const char *name = names + symbol->st_name;
    bool ours = strncmp(name, "omp_lite_", 9) == 0 || strstr(name, "_with_hint");
    if (symbol->st_shndx == SHN_UNDEF && !ours &&
        (strncmp(name, "GOMP_", 5) == 0 || strncmp(name, "omp_", 4) == 0)) {
      uintptr_t *address = (uintptr_t *)(module->bias + relocation->r_offset);
      *slot = (struct slot){name, address,
                            *address < module->module.start || *address >= module->module.end};
      return true;
    }
  }
  return false;
}

// A handle on a loaded library, if that is a whole runtime and not, say, a profiler's wrapper.
static void *open_runtime(const char *name) {
  void *handle = *name ? shared_dlopen(name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (handle && strcmp(module_name(dlsym(handle, "omp_get_wtick")), name) == 0)
    return handle;
  if (handle)
    dlclose(handle);
  return NULL;
}

static void *runtime_holding(const void *code) {
  return open_runtime(module_name(code));
}

// The runtime that some of the module's calls are bound to, or NULL.
static void *bound_runtime(const struct search *module) {
  const long tables[] = {DT_JMPREL, DT_RELA};
  void *runtime = NULL;
  struct slot slot;
  for (int i = 0; i < 2; i++)
    for (size_t next = 0; !runtime && next_slot(module, tables[i], &next, &slot);)
      runtime = slot.bound ? runtime_holding((const void *)*slot.address) : NULL;
  return runtime;
}

// Does now what lazy binding would do later, when another runtime might have come into view.
static void finish_binding(const struct search *module, void *runtime) {
  struct slot slot;
  for (size_t next = 0; next_slot(module, DT_JMPREL, &next, &slot);) {
    void *target = slot.bound ? NULL : dlsym(runtime, slot.name);
    void *global = target ? dlsym(RTLD_DEFAULT, slot.name) : NULL;
    if (target && (!global || global == target || runtime_holding(global)))
      __atomic_store_n(slot.address, (uintptr_t)target, __ATOMIC_RELAXED);
  }
}

struct module module_at(const void *address) {
  if (!shared_dlopen)
    return (struct module){0, UINTPTR_MAX, NULL};
  struct search user = find_module(address);
  void *runtime = bound_runtime(&user);
  if (!runtime)
    runtime = runtime_holding(dlsym(RTLD_DEFAULT, "GOMP_barrier"));
  if (runtime) {
    finish_binding(&user, runtime);
    if (runtime != runtime_holding((const void *)match_module))
      user.module.other_runtime = runtime;
  }
  dlerror(); // Our failed look-ups are none of the program's business.
  return user.module;
}

void *load_library(const char *file) {
  __typeof__(dlopen) *open = shared_dlopen ? shared_dlopen : dlsym(RTLD_DEFAULT, "dlopen");
  if (!open)
    dlerror();
  return open ? open(file, RTLD_NOW | RTLD_LOCAL) : NULL;
}

static bool overwrite(const struct search *module, uintptr_t *slot, uintptr_t value) {
  uintptr_t size = sysconf(_SC_PAGESIZE), page = (uintptr_t)slot & -size;
  bool is_sealed = (uintptr_t)slot >= module->sealed_start && page + size <= module->sealed_end;
  if (is_sealed && mprotect((void *)page, size, PROT_READ | PROT_WRITE) != 0)
    return false;
  __atomic_store_n(slot, value, __ATOMIC_RELAXED);
  return !is_sealed || mprotect((void *)page, size, PROT_READ) == 0;
}

bool redirect_calls(const void *address, void *(*replacement)(const char *name)) {
  struct search module = find_module(address);
  const long tables[] = {DT_JMPREL, DT_RELA};
  struct slot slot;
  for (int i = 0; i < 2; i++)
    for (size_t next = 0; next_slot(&module, tables[i], &next, &slot);) {
      uintptr_t target = (uintptr_t)replacement(slot.name);
      if (target && *slot.address != target && !overwrite(&module, slot.address, target))
        return false;
    }
  return true;
}

static bool needs(const struct search *module, const char *library) {
  const char *names = (const char *)dynamic_entry(module, DT_STRTAB);
  for (const ElfW(Dyn) *entry = module->dynamic; names && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == DT_NEEDED && strcmp(names + entry->d_un.d_val, library) == 0)
      return true;
  return false;
}

// Finishes binding those modules up to `last` that were linked against `library`.
static void bind_users(const struct link_map *last, const struct link_map *library, void *runtime) {
  struct search provider = find_module(library->l_ld);
  const char *names = (const char *)dynamic_entry(&provider, DT_STRTAB);
  for (const struct link_map *user = last; names && user; user = user->l_prev) {
    struct search module = find_module(user->l_ld);
    if (needs(&module, names + dynamic_entry(&provider, DT_SONAME))) {
      void *bound = bound_runtime(&module);
      finish_binding(&module, bound ? bound : runtime);
    }
  }
  dlerror();
}

// Python wheels give their copies names such as libgomp-a34b3233.so.1.
static bool is_libgomp(const char *path) {
  const char *file = strrchr(path, '/');
  return file && strncmp(file, "/libgomp", 8) == 0;
}

static int match_libgomp(struct dl_phdr_info *info, size_t size, void *name) {
  (void)size;
  if (!is_libgomp(info->dlpi_name) || info->dlpi_name == module_name((const void *)match_module))
    return 0;
  *(const char **)name = info->dlpi_name;
  return 1;
}

void *loaded_libgomp(void) {
  const char *name;
  return shared_dlopen && dl_iterate_phdr(match_libgomp, &name) ? open_runtime(name) : NULL;
}

// If we are loaded globally after a libgomp that was not, we would get those calls of its users
// that they have not made yet.
__attribute__((constructor)) static void leave_others_their_users(void) {
  Dl_info info;
  const struct link_map *ours = NULL;
  if (!shared_dlopen ||
      !dladdr1((const void *)match_module, &info, (void **)&ours, RTLD_DL_LINKMAP))
    return;
  for (const struct link_map *other = ours->l_prev; other; other = other->l_prev) {
    void *runtime = is_libgomp(other->l_name) ? open_runtime(other->l_name) : NULL;
    if (runtime)
      bind_users(ours->l_prev, other, runtime);
  }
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
