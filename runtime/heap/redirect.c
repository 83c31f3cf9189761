// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Leads a dynamic program's calls of the allocator to the hooks, by changing the addresses that the
// loader has given each module. Unlike a malloc of our own, this leaves no trace in a process that
// we are to leave alone.
#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <link.h>

#include "heap/internal.h"
#include "os/linkage.h"
#include "os/slots.h"

struct redirection {
  const char *name;
  uintptr_t from, to;
};

static struct module libc;
static struct redirection
    redirections[sizeof(struct heap_calls) / sizeof(void *) + 2]; // dlopen, dlsym;
static size_t redirection_count;
static bool has_met_other_allocator, has_redirected;

static const struct redirection *redirection_named(const char *name) {
  for (const struct redirection *r = redirections; r < redirections + redirection_count; r++)
    if (*name == *r->name && strcmp(name, r->name) == 0)
      return r;
  return NULL;
}

static uintptr_t value_of(struct slot slot) {
  return __atomic_load_n(slot.address, __ATOMIC_RELAXED);
}

static bool is_unbound(struct slot slot, enum slot_kind kind, const struct module *module) {
  return kind == LAZY_SLOTS && module_at((void *)value_of(slot)).dynamic == module->dynamic;
}

// ---- Modules that see to their own memory ----

static bool has_allocator(const struct module *module) {
  if (module->dynamic == libc.dynamic)
    return false;
  for (size_t i = 0; i < redirection_count; i++)
    if (module_function(module, redirections[i].name))
      return true;
  // glibc's checking allocator has only old versions of the symbols, which that does not find.
  return module_is_named(module, "libc_malloc_debug.so.0");
}

// Unless it holds or needs the runtime, its constructors may have run before ours. Only a lazy slot
// shows that they have made no call.
static bool may_have_called_mallopt(const struct module *module) {
  struct module runtime = this_runtime();
  if (!has_redirected && (is_this_runtime(module) || module_needs(module, &runtime)))
    return false;
  struct slot slot;
  for (enum slot_kind kind = 0; kind < SLOT_KINDS; kind++)
    for (struct slots slots = slots_of(module, kind); next_slot(&slots, &slot);)
      if (slot.is_import && strcmp(slot.name, "mallopt") == 0 && !is_unbound(slot, kind, module) &&
          value_of(slot) != (uintptr_t)heap_hooks.mallopt)
        return true;
  return false;
}

static void inspect(const struct module *module) {
  if (has_allocator(module))
    has_met_other_allocator = true;
  if (may_have_called_mallopt(module))
    heap_has_stepped_aside = true;
}

// ---- Redirecting ----

// Pointers in its data change too, so that they still compare equal to the functions.
static void redirect(const struct module *module) {
  if (has_met_other_allocator || heap_has_stepped_aside || module_has_text_relocations(module))
    return;
  struct slot slot;
  for (enum slot_kind kind = 0; kind < SLOT_KINDS; kind++)
    for (struct slots slots = slots_of(module, kind); next_slot(&slots, &slot);) {
      const struct redirection *r = redirection_named(slot.name);
      if (r && (value_of(slot) == r->from || is_unbound(slot, kind, module)))
        module_overwrite(slot.address, r->to);
    }
}

// New modules are at the end of the list. Returns false if one is still being loaded.
static bool for_last_modules(size_t count, void (*action)(const struct module *)) {
  size_t left = 0;
  bool are_ready = true;
  struct module module;
  for (const void *cursor = NULL; next_module(&cursor, &module);)
    left++;
  for (const void *cursor = NULL; next_module(&cursor, &module);)
    if (left-- <= count) {
      are_ready = are_ready && module.dynamic;
      if (module.dynamic)
        action(&module);
    }
  return are_ready;
}

// What dl_iterate_phdr calls. It holds the loader's lock, so no module can go meanwhile.
struct visit {
  void (*action)(const struct module *);
  unsigned long long loads; // How many modules the loader had ever loaded, at the last visit.
};

static int visit_new_modules(struct dl_phdr_info *info, size_t size, void *argument) {
  (void)size;
  struct visit *visit = argument;
  size_t count = info->dlpi_adds - visit->loads;
  if (count && for_last_modules(count, visit->action))
    visit->loads = info->dlpi_adds;
  return 1;
}

static struct visit inspection = {.action = inspect}, redirecting = {.action = redirect};

// All are inspected first, as one may bring the allocator of another.
static int update_modules(struct dl_phdr_info *info, size_t size, void *unused) {
  (void)unused;
  has_redirected = true;
  visit_new_modules(info, size, &inspection);
  return inspection.loads != info->dlpi_adds || visit_new_modules(info, size, &redirecting);
}

void redirect_heap_calls(void) {
  dl_iterate_phdr(update_modules, NULL);
}

// ---- Libraries that are loaded later ----
//
// dlopen and dlsym go by their return address, so the hooks must end in a tail call, at any level
// of optimisation. A new library is therefore redirected at the dlsym that follows its dlopen. No
// other dlsym may take the loader's lock, which a child of fork can find held for ever.
#define TAIL_CALLING __attribute__((optimize("O2")))

static __typeof__(dlopen) *glibc_dlopen;
static __typeof__(dlsym) *glibc_dlsym;
static _Atomic pthread_t last_opener;

static NOINLINE void note_opener(void) {
  store_relaxed(&last_opener, pthread_self());
}

static TAIL_CALLING void *hook_dlopen(const char *file, int flags) {
  note_opener();
  return glibc_dlopen(file, flags);
}

static NOINLINE void redirect_if_opener(void) {
  pthread_t self = pthread_self();
  if (atomic_compare_exchange_strong(&last_opener, &self, 0))
    redirect_heap_calls();
}

static TAIL_CALLING void *hook_dlsym(void *handle, const char *name) {
  redirect_if_opener();
  return glibc_dlsym(handle, name);
}

// ---- Starting ----

static void *add_redirection(const char *name, void *hook) {
  void *function = module_function(&libc, name);
  if (function)
    redirections[redirection_count++] =
        (struct redirection){name, (uintptr_t)function, (uintptr_t)hook};
  else
    has_met_other_allocator = true;
  return function;
}

bool find_loaded_allocator(void) {
  libc = module_at(gnu_get_libc_version());
#define ADD(name) glibc.name = add_redirection(#name, heap_hooks.name);
  FOR_EACH_HEAP_CALL(ADD)
  if (modules_are_hidden_until_relocated()) {
    glibc_dlopen = add_redirection("dlopen", hook_dlopen);
    glibc_dlsym = add_redirection("dlsym", hook_dlsym);
  }
  dl_iterate_phdr(visit_new_modules, &inspection);
  return !has_met_other_allocator && !heap_has_stepped_aside;
}
