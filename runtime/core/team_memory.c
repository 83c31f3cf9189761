// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What a GPU keeps in a block's shared memory. Each team of a target region gets its own instance
// when it first asks, and that lasts until the team ends.
#include "core/team.h"

struct team_variable {
  struct team_variable *next;
  const void *key;
  void *memory;
};

static struct team_variable *find(struct team_variable *list, const void *key) {
  while (list && list->key != key)
    list = list->next;
  return list;
}

static NOINLINE void *add(struct team *team, const void *key, size_t size, size_t alignment) {
  mutex_lock(&team->lock);
  struct team_variable *first = load_relaxed(&team->variables), *variable = find(first, key);
  if (!variable) {
    const char *what = "a team's own memory";
    variable = allocate(sizeof *variable, 1, what);
    *variable = (struct team_variable){first, key, allocate(MAX(size, 1), alignment, what)};
    store_release(&team->variables, variable);
  }
  mutex_unlock(&team->lock);
  return variable->memory;
}

void *team_variable(struct team *initial, const void *key, size_t size, size_t alignment) {
  const struct team_variable *variable = find(load_acquire(&initial->variables), key);
  return likely(variable) ? variable->memory : add(initial, key, size, alignment);
}

void team_free_variables(struct team *initial) {
  for (struct team_variable *next, *v = atomic_exchange(&initial->variables, NULL); v; v = next) {
    next = v->next;
    free(v->memory);
    free(v);
  }
}
