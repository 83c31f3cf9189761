// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Memory for the records of explicit tasks. One thread often makes the records that others finish
// with, which malloc does slowly, so spent ones go back in batches through one shared list.
#include "tool/records.h"

enum { SPARE_SIZE = 4 * CACHE_LINE, BATCH = 64 };

struct spare {
  struct spare *next;
};

// It is only pushed onto and emptied, so no thread can mistake an old head for the present one.
static _Atomic(struct spare *) returned;

// The sanitizer keeps a history for each sync_point, which only `free` clears.
bool fits_spare(size_t size, size_t alignment) {
  return size <= SPARE_SIZE && alignment <= CACHE_LINE && !sanitizer.present;
}

void spare_prefetch(const void *spare) {
  for (size_t offset = 0; offset < SPARE_SIZE; offset += CACHE_LINE)
    __builtin_prefetch((const char *)spare + offset, 1);
}

// Blocks are kept for good, as their records may be with any thread.
static NOINLINE struct spare *new_block(void) {
  char *block = allocate((size_t)BATCH * SPARE_SIZE, CACHE_LINE, "a task");
  struct spare *first = NULL;
  for (size_t i = BATCH; i--;) {
    struct spare *spare = (struct spare *)(block + i * SPARE_SIZE);
    spare->next = first;
    first = spare;
  }
  return first;
}

void *spare_take(struct spares *own) {
  struct spare *spare = own->spent;
  if (spare) {
    own->spent = spare->next;
    own->spent_count--;
    return spare;
  }
  spare = own->fresh || !load_relaxed(&returned) ? own->fresh : atomic_exchange(&returned, NULL);
  if (!spare)
    spare = new_block();
  own->fresh = spare->next;
  if (own->fresh)
    spare_prefetch(own->fresh);
  return spare;
}

static void hand_back(struct spare *first, struct spare *last) {
  struct spare *head = load_relaxed(&returned);
  do
    last->next = head;
  while (!atomic_compare_exchange_weak(&returned, &head, first));
}

void spare_give(struct spares *own, void *memory) {
  struct spare *spare = memory;
  if (!own) {
    hand_back(spare, spare);
    return;
  }
  spare->next = own->spent;
  own->spent = spare;
  if (!own->spent_count++)
    own->first_spent = spare;
  if (own->spent_count < BATCH)
    return;
  hand_back(spare, own->first_spent);
  own->spent = NULL;
  own->spent_count = 0;
}

void spares_give_up(struct spares *own) {
  if (own->spent)
    hand_back(own->spent, own->first_spent);
  struct spare *last = own->fresh;
  while (last && last->next)
    last = last->next;
  if (last)
    hand_back(own->fresh, last);
}
