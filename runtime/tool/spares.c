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

void *spare_take(struct spares *own) {
  struct spare *spare = own->spent;
  if (spare) {
    own->spent = spare->next;
    own->spent_count--;
    return spare;
  }
  spare = own->fresh || !load_relaxed(&returned) ? own->fresh : atomic_exchange(&returned, NULL);
  if (!spare)
    return allocate(SPARE_SIZE, CACHE_LINE, "a task");
  own->fresh = spare->next;
  if (own->fresh)
    spare_prefetch(own->fresh);
  return spare;
}

void spare_give(struct spares *own, void *memory) {
  struct spare *spare = memory;
  spare->next = own->spent;
  own->spent = spare;
  if (!own->spent_count++)
    own->first_spent = spare;
  if (own->spent_count < BATCH)
    return;
  struct spare *head = load_relaxed(&returned);
  do
    own->first_spent->next = head;
  while (!atomic_compare_exchange_weak(&returned, &head, spare));
  own->spent = NULL;
  own->spent_count = 0;
}

static void free_list(struct spare *spare) {
  for (struct spare *next; spare; spare = next) {
    next = spare->next;
    free(spare);
  }
}

void spares_free(struct spares *own) {
  free_list(own->spent);
  free_list(own->fresh);
  free_list(atomic_exchange(&returned, NULL));
}
