// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Keeps track of the modules that call our own entry points, without the loader's locks. After a
// dlclose, the same addresses may hold a module that is bound otherwise. So either a module says
// when it comes and goes, or what is known of it is checked at every call.
#include "api/callers.h"

#include "api/newcomer.h"
#include "os/linkage.h"

// ---- Modules that say when they come and go ----

struct attached attached[];
static atomic_uint attached_count; // Of the entries that have ever been used.

static struct attached *find_attached(const void *code) {
  for (unsigned i = 0; i < load_relaxed(&attached_count); i++)
    if (attached_holds(&attached[i], code))
      return &attached[i];
  return NULL;
}

static bool is_attached_code(const void *code) {
  return find_attached(code);
}

// If there is no room, the module is only slower to recognise.
static bool add_attached(uintptr_t start, uintptr_t end) {
  for (unsigned i = 0; i < COUNT_OF(attached); i++)
    if (atomic_compare_exchange_strong(&attached[i].start, &(uintptr_t){0}, start)) {
      store_release(&attached[i].size, end - start);
      for (unsigned count = attached_count; count <= i;)
        atomic_compare_exchange_weak(&attached_count, &count, i + 1);
      return true;
    }
  return false;
}

// A module's first constructor calls this, with what its omp_get_level is bound to. If another
// runtime is to serve it the result is 0, and the module makes no further call of ours.
int omp_lite_attach(const void *code, int (*get_level)(void)) {
  bool is_ours = get_level == own_get_level;
  if (shared_dlopen) {
    struct module module = module_at(code);
    find_global_runtime();
    if (is_ours && send_to_libgomp_if_in_use(&module, is_attached_code))
      return false;
    settle_linkage(&module);
    if (is_ours && !find_attached(code))
      add_attached(module.start, module.end);
  }
  return is_ours;
}

// Its last destructor calls this, unless the result was 0.
void omp_lite_detach(const void *code) {
  struct attached *entry = shared_dlopen ? find_attached(code) : NULL;
  if (entry && atomic_exchange(&entry->size, 0))
    store_release(&entry->start, 0);
}

// The address of the calling thread's omp_lite_seat.
void *omp_lite_find_seat(void) {
  guard_tls_access();
  void *seat = &current;
  guard_tls_access();
  return seat;
}

// ---- The others ----

// A module as it was once found. Records never change, and serve again if it comes back alike.
struct caller {
  const struct caller *next;
  struct module module;
  const uintptr_t *bound_slot;
  uintptr_t bound_to;
  bool uses_other;
  struct runtime other;
};

static const struct caller *_Atomic callers;

static uintptr_t slot_value(const uintptr_t *bound_slot) {
  return bound_slot ? __atomic_load_n(bound_slot, __ATOMIC_RELAXED) : 0;
}

static bool describes(const struct caller *caller, const struct module *module) {
  return caller->module.start == module->start && caller->module.end == module->end &&
         caller->module.dynamic == module->dynamic &&
         slot_value(caller->bound_slot) == caller->bound_to;
}

static void describe_runtime(struct runtime *runtime, const struct module *library) {
  store_relaxed(&other_runtime_in_use, true);
#define LOOK_UP(function)                                                                          \
  if (!(runtime->function = module_function(library, #function)))                                  \
    fatal("%s is too old for code built with -fopenmp-lite: it has no " #function, library->name);
  FORWARDED_CALLS(LOOK_UP)
}

// Two threads may both add the same module.
static const struct caller *add_caller(const struct module *module, struct linkage linkage) {
  struct caller *caller = allocate(sizeof *caller, 1, "a description of a library");
  *caller = (struct caller){callers, *module, linkage.bound_slot, slot_value(linkage.bound_slot),
                            .uses_other = !is_this_runtime(&linkage.runtime)};
  if (caller->uses_other)
    describe_runtime(&caller->other, &linkage.runtime);
  while (!atomic_compare_exchange_weak(&callers, &caller->next, caller)) {
  }
  return caller;
}

NOINLINE const struct runtime *find_other_runtime(const void *code) {
  if (find_attached(code))
    return NULL;
  if (!shared_dlopen) { // A static runtime takes all code for its own.
    add_attached(1, UINTPTR_MAX);
    return NULL;
  }
  struct module module = module_at(code);
  const struct caller *caller = load_acquire(&callers);
  while (caller && !describes(caller, &module))
    caller = caller->next;
  if (!caller) {
    struct linkage linkage = settle_linkage(&module);
    bool is_program = module.name && !*module.name; // That never goes.
    if (is_program && is_this_runtime(&linkage.runtime) && add_attached(module.start, module.end))
      return NULL;
    caller = add_caller(&module, linkage);
  }
  return caller->uses_other ? &caller->other : NULL;
}

NOINLINE void forward_all_tasks(void) {
  struct member *self = self_or_null();
  if (self) {
    current_task(self);
    self->seat.depth = -1;
  }
}
