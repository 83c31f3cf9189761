// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// With stock GCC, all the modules that need libgomp.so.1 share one runtime, even if they are loaded
// with RTLD_LOCAL. So a region of one may call an orphaned construct of another, by name or through
// a pointer. To keep that true, a module that arrives when libgomp is in use goes to it as well.
#include "api/newcomer.h"

#include <dlfcn.h>

#include "base/base.h"
#include "os/linkage.h"

struct entry {
  struct module module;
  bool is_needed; // By the root, directly or not. That includes itself.
};

// Every module, in the order of loading.
struct census {
  struct entry *entries, *end;
  struct entry *root; // What dlopen was asked for.
  struct module libgomp;
  bool (*has_started)(const void *);
};

static bool is_same(struct module a, struct module b) {
  return a.dynamic == b.dynamic;
}

// A copy under another name is a runtime apart with stock GCC too. And one that comes after us in
// the global scope gets no calls.
static bool find_libgomp(struct module *module) {
  for (const void *cursor = NULL; next_module(&cursor, module);)
    if (is_this_runtime(module) ? is_global_runtime(module)
                                : module_is_named(module, "libgomp.so.1"))
      return !is_this_runtime(module);
  return false;
}

// ---- What the dlopen has brought, and what that needs ----

static void list_modules(struct census *census) {
  size_t count = 0;
  struct module module;
  for (const void *cursor = NULL; next_module(&cursor, &module); count++) {
    census->entries = resize(census->entries, count + 1, sizeof(struct entry), "a library list");
    census->entries[count] = (struct entry){.module = module};
  }
  census->end = census->entries + count;
}

// The loader too takes the first that has the name.
static struct entry *entry_named(const struct census *census, const char *name) {
  for (struct entry *entry = census->entries; entry < census->end; entry++)
    if (module_is_named(&entry->module, name))
      return entry;
  return NULL;
}

static void mark_needed(const struct census *census, struct entry *user) {
  if (!user || user->is_needed)
    return;
  user->is_needed = true;
  size_t cursor = 0;
  for (const char *name; (name = next_needed_name(&user->module, &cursor));)
    mark_needed(census, entry_named(census, name));
}

static bool needs(const struct census *census, const struct entry *user,
                  const struct entry *library) {
  size_t cursor = 0;
  for (const char *name; (name = next_needed_name(&user->module, &cursor));)
    if (module_is_named(&library->module, name) && entry_named(census, name) == library)
      return true;
  return false;
}

// A library is loaded after the first module that needs it.
static struct entry *root_of(const struct census *census, struct entry *library) {
  for (struct entry *user = census->entries; user < library; user++)
    if (needs(census, user, library))
      return root_of(census, user);
  return library;
}

static bool is_new(const struct census *census, const struct entry *entry) {
  return entry->is_needed && entry >= census->root;
}

// ---- Where it goes ----

// An earlier module that has yet to make a call will get the runtime that it was linked against.
static bool uses_libgomp(const struct census *census, const struct entry *entry) {
  struct module runtime = bound_runtime(&entry->module);
  return runtime.dynamic ? is_same(runtime, census->libgomp)
                         : entry < census->root && module_needs(&entry->module, &census->libgomp);
}

// An earlier library on our runtime may be running, so cannot be moved.
static bool must_stay(const struct census *census, const struct entry *entry) {
  const struct module *module = &entry->module;
  if (is_new(census, entry))
    return census->has_started(module->dynamic) || !can_serve(&census->libgomp, module);
  return entry->is_needed && is_same(bound_runtime(module), this_runtime());
}

static bool should_move(const struct census *census) {
  bool is_in_use = false;
  for (struct entry *entry = census->entries; entry < census->end; entry++) {
    if (must_stay(census, entry))
      return false;
    is_in_use = is_in_use || uses_libgomp(census, entry);
  }
  return is_in_use;
}

// If they stay, this only does early what lazy binding would, for the next newcomer to see.
static void bind_new_modules(const struct census *census, bool moves) {
  struct module runtime = moves ? census->libgomp : this_runtime();
  for (struct entry *entry = census->entries; entry < census->end; entry++) {
    if (!is_new(census, entry))
      continue;
    struct module bound = bound_runtime(&entry->module);
    bool is_free = !bound.dynamic || (moves && is_this_runtime(&bound));
    if (is_free && !bind_calls(&entry->module, &runtime))
      fatal("could not bind the OpenMP calls of %s to %s: %m", entry->module.name, runtime.name);
  }
}

static bool settle(struct census *census, struct entry *newcomer) {
  census->root = root_of(census, newcomer);
  mark_needed(census, census->root);
  // The handle is never closed, as the loader does not know that they rely on it.
  bool moves = should_move(census) && shared_dlopen(census->libgomp.name, RTLD_LAZY | RTLD_NOLOAD);
  bind_new_modules(census, moves);
  return moves;
}

bool send_to_libgomp_if_in_use(const struct module *newcomer, bool (*has_started)(const void *)) {
  struct census census = {.has_started = has_started};
  if (!find_libgomp(&census.libgomp))
    return false;
  list_modules(&census);
  bool moves = false;
  // What dlmopen loads is not among them.
  for (struct entry *entry = census.entries; entry < census.end; entry++)
    if (is_same(entry->module, *newcomer))
      moves = settle(&census, entry);
  free(census.entries);
  return moves;
}
