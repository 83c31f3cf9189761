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
struct module_list {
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

static void list_modules(struct module_list *loaded) {
  size_t count = 0;
  struct module module;
  for (const void *cursor = NULL; next_module(&cursor, &module); count++) {
    loaded->entries = resize(loaded->entries, count + 1, sizeof(struct entry), "a library list");
    loaded->entries[count] = (struct entry){.module = module};
  }
  loaded->end = loaded->entries + count;
}

// The loader too takes the first that has the name.
static struct entry *entry_named(const struct module_list *loaded, const char *name) {
  for (struct entry *entry = loaded->entries; entry < loaded->end; entry++)
    if (module_is_named(&entry->module, name))
      return entry;
  return NULL;
}

static void mark_needed(const struct module_list *loaded, struct entry *user) {
  if (!user || user->is_needed)
    return;
  user->is_needed = true;
  size_t cursor = 0;
  for (const char *name; (name = next_needed_name(&user->module, &cursor));)
    mark_needed(loaded, entry_named(loaded, name));
}

static bool needs(const struct module_list *loaded, const struct entry *user,
                  const struct entry *library) {
  size_t cursor = 0;
  for (const char *name; (name = next_needed_name(&user->module, &cursor));)
    if (module_is_named(&library->module, name) && entry_named(loaded, name) == library)
      return true;
  return false;
}

// A library is loaded after the first module that needs it.
static struct entry *root_of(const struct module_list *loaded, struct entry *library) {
  for (struct entry *user = loaded->entries; user < library; user++)
    if (needs(loaded, user, library))
      return root_of(loaded, user);
  return library;
}

static bool is_new(const struct module_list *loaded, const struct entry *entry) {
  return entry->is_needed && entry >= loaded->root;
}

// ---- Where it goes ----

// An earlier module that has yet to make a call will get the runtime that it was linked against.
static bool uses_libgomp(const struct module_list *loaded, const struct entry *entry) {
  struct module runtime = bound_runtime(&entry->module);
  return runtime.dynamic ? is_same(runtime, loaded->libgomp)
                         : entry < loaded->root && module_needs(&entry->module, &loaded->libgomp);
}

// An earlier library on our runtime may be running, so cannot be moved.
static bool must_stay(const struct module_list *loaded, const struct entry *entry) {
  const struct module *module = &entry->module;
  if (is_new(loaded, entry))
    return loaded->has_started(module->dynamic) || !can_serve(&loaded->libgomp, module);
  return entry->is_needed && is_same(bound_runtime(module), this_runtime());
}

static bool should_move(const struct module_list *loaded) {
  bool is_in_use = false;
  for (struct entry *entry = loaded->entries; entry < loaded->end; entry++) {
    if (must_stay(loaded, entry))
      return false;
    is_in_use = is_in_use || uses_libgomp(loaded, entry);
  }
  return is_in_use;
}

// If they stay, this only does early what lazy binding would, for the next newcomer to see.
static void bind_new_modules(const struct module_list *loaded, bool moves) {
  struct module runtime = moves ? loaded->libgomp : this_runtime();
  for (struct entry *entry = loaded->entries; entry < loaded->end; entry++) {
    if (!is_new(loaded, entry))
      continue;
    struct module bound = bound_runtime(&entry->module);
    bool is_free = !bound.dynamic || (moves && is_this_runtime(&bound));
    if (is_free && !bind_calls(&entry->module, &runtime))
      fatal("could not bind the OpenMP calls of %s to %s: %m", entry->module.name, runtime.name);
  }
}

static bool settle(struct module_list *loaded, struct entry *newcomer) {
  loaded->root = root_of(loaded, newcomer);
  mark_needed(loaded, loaded->root);
  // The handle is never closed, as the loader does not know that they rely on it.
  bool moves = should_move(loaded) && shared_dlopen(loaded->libgomp.name, RTLD_LAZY | RTLD_NOLOAD);
  bind_new_modules(loaded, moves);
  return moves;
}

bool send_to_libgomp_if_in_use(const struct module *newcomer, bool (*has_started)(const void *)) {
  struct module_list loaded = {.has_started = has_started};
  if (!find_libgomp(&loaded.libgomp))
    return false;
  list_modules(&loaded);
  bool moves = false;
  // What dlmopen loads is not among them.
  for (struct entry *entry = loaded.entries; entry < loaded.end; entry++)
    if (is_same(entry->module, *newcomer))
      moves = settle(&loaded, entry);
  free(loaded.entries);
  return moves;
}
