// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Array reductions in which each member folds a slice, and the memory for their private copies.
// lite.h gives the contract.
#include "core/team.h"
#include "tool/sanitizer.h"

// ---- Scratch memory: a member's nth block serves its nth nested request ----

enum { MOST_KEPT = 4 << 20 };

struct scratch {
  struct scratch *next, *previous;
  void *memory;
  size_t size, total; // The second includes the blocks before it.
};

void *scratch_allocate(struct member *self, size_t size, size_t alignment) {
  struct scratch **link = self->last_scratch ? &self->last_scratch->next : &self->scratch;
  if (!*link) {
    *link = allocate_zeroed(sizeof **link, 1, "private variables");
    (*link)->previous = self->last_scratch;
  }
  struct scratch *block = self->last_scratch = *link;
  size_t before = block->previous ? block->previous->total : 0;
  // To ThreadSanitizer, only a new block has no past.
  if (!block->memory || block->size < size || (uintptr_t)block->memory & (alignment - 1) ||
      unlikely(sanitizer.present)) {
    sanitizer_hide();
    free(block->memory);
    block->memory = allocate(size, MAX(alignment, CACHE_LINE), "private variables");
    block->size = size;
    sanitizer_reveal();
  }
  block->total = before + block->size;
  return block->memory;
}

void scratch_free(struct member *self) {
  struct scratch *block = self->last_scratch;
  self->last_scratch = block->previous;
  if (block->total > MOST_KEPT) {
    free(block->memory);
    block->memory = NULL;
  }
}

void scratch_free_all(struct member *member) {
  for (struct scratch *block = member->scratch, *next; block; block = next) {
    next = block->next;
    free(block->memory);
    free(block);
  }
}

static bool scratch_will_be_kept(const struct member *self) {
  return !self->last_scratch || self->last_scratch->total <= MOST_KEPT;
}

// ---- Gathering ----

// A member writes this only if it changes, so in a repeated reduction it stays in every cache.
struct gathered {
  size_t capacity;
  bool lasting; // Its scratch memory outlives omp_lite_scratch_free.
  _Alignas(16) char record[];
};

void **team_gather(struct member *self, const void *mine, size_t size) {
  struct gathered *gathered = self->gathered;
  if (unlikely(!gathered || gathered->capacity < size)) {
    free(gathered);
    gathered = self->gathered =
        allocate_zeroed(align_up(sizeof *gathered + size, CACHE_LINE), CACHE_LINE, "a reduction");
    gathered->capacity = size;
    self->team->gathered[self->index] = gathered->record;
  }
  if (memcmp(gathered->record, mine, size) != 0)
    memcpy(gathered->record, mine, size);
  if (gathered->lasting != scratch_will_be_kept(self))
    gathered->lasting = !gathered->lasting;
  return team_barrier(self) ? self->team->gathered : NULL;
}

void team_gather_end(struct member *self, unsigned flags) {
  bool lasting = flags == OMP_LITE_REDUCE_AT_JOIN || flags == OMP_LITE_REDUCE_AT_BARRIER;
  for (unsigned i = 0; lasting && i < self->size; i++)
    lasting = CONTAINER_OF(self->team->gathered[i], struct gathered, record)->lasting;
  if (!lasting)
    team_barrier(self);
}
