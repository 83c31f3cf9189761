// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Starting a region's function through a back end.
#include "device/internal.h"

// A hint is one word or two. The first says for which devices it is, what it sets, and where its
// value is.
enum {
  HINT_DEVICES = 0x7f,
  HINT_VALUE_FOLLOWS = 0x80,
  HINT_NAME = 0xff00,
  HINT_TEAMS = 0x100,
  HINT_THREADS = 0x200,
  HINT_VALUE_SHIFT = 16,
};
enum { NO_TEAMS_CONSTRUCT = -2 }; // From GCC 13. Before, it was a hint of one team.

struct launch_size hints_read(void **hints) {
  struct launch_size size = {1, 0};
  while (hints && *hints) {
    intptr_t id = (intptr_t)*hints++;
    intptr_t value = id & HINT_VALUE_FOLLOWS ? (intptr_t)*hints++ : id >> HINT_VALUE_SHIFT;
    if ((id & (HINT_DEVICES | HINT_NAME)) == HINT_TEAMS)
      size.teams = MIN(value, INT_MAX);
    else if ((id & (HINT_DEVICES | HINT_NAME)) == HINT_THREADS)
      size.threads = MIN(value, INT_MAX);
  }
  return size;
}

static void hints_write(void *hints[HINT_WORDS], struct launch_size size) {
  const intptr_t words[HINT_WORDS] = {HINT_VALUE_FOLLOWS | HINT_TEAMS, size.teams,
                                      HINT_VALUE_FOLLOWS | HINT_THREADS, size.threads};
  memcpy(hints, words, sizeof words);
}

void launch(struct device *device, const struct construct *construct, void *function,
            void *arguments) {
  struct launch_size size = construct->size;
  if (size.teams != NO_TEAMS_CONSTRUCT && !size.threads)
    size.threads = (int)load_relaxed(&device->settings->teams_thread_limit);
  if (size.teams == NO_TEAMS_CONSTRUCT || !size.teams)
    size.teams = size.teams ? 1 : (int)load_relaxed(&device->settings->teams);
  void *hints[HINT_WORDS];
  hints_write(hints, size);
  ompt_id_t id = 0;
  emit_launch(&id, ompt_scope_begin, size.teams);
  device->backend->run(device->ordinal, function, arguments, hints);
  emit_launch(&id, ompt_scope_end, size.teams);
}
