// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Array reductions in which each member folds a slice, and the memory for their private copies.
// lite.h gives the contract.
#include "core/team.h"
#include "base/sanitizer.h"

// ---- Scratch memory: a member's nth block serves its nth nested request ----

enum { MOST_KEPT = LARGEST_MAPPED_BUFFER };

struct scratch {
  struct buffer buffer;
  size_t total; // Its size and those of the blocks before it.
};

static struct scratch *scratch_blocks(const struct member *member) {
  return member->reducer.scratch.blocks.memory;
}

static NOINLINE void add_scratch_block(struct member *self) {
  struct buffer *blocks = &self->reducer.scratch.blocks, larger = {0};
  size_t size = self->reducer.scratch.count * sizeof(struct scratch);
  if (size + sizeof(struct scratch) > blocks->size) {
    buffer_reserve(&larger, 2 * size + sizeof(struct scratch), CACHE_LINE, "private variables");
    if (size)
      memcpy(larger.memory, blocks->memory, size);
    buffer_free(blocks);
    *blocks = larger;
  }
  scratch_blocks(self)[self->reducer.scratch.count++] = (struct scratch){0};
}

static size_t scratch_in_use(const struct member *self) {
  return self->reducer.scratch.used ? scratch_blocks(self)[self->reducer.scratch.used - 1].total
                                    : 0;
}

void *scratch_allocate(struct member *self, size_t size, size_t alignment) {
  if (unlikely(self->reducer.scratch.used == self->reducer.scratch.count))
    add_scratch_block(self);
  size_t before = scratch_in_use(self);
  struct scratch *block = &scratch_blocks(self)[self->reducer.scratch.used++];
  sanitizer_hide();
  if (unlikely(sanitizer.present)) // ThreadSanitizer would remember old accesses to it.
    buffer_free(&block->buffer);
  buffer_reserve(&block->buffer, size, MAX(alignment, CACHE_LINE), "private variables");
  sanitizer_reveal();
  block->total = before + block->buffer.size;
  return block->buffer.memory;
}

void scratch_free(struct member *self) {
  ASSERT(self->reducer.scratch.used > 0);
  struct scratch *block = &scratch_blocks(self)[--self->reducer.scratch.used];
  if (block->total > MOST_KEPT)
    buffer_free(&block->buffer);
}

void scratch_free_all(struct member *member) {
  for (unsigned i = 0; i < member->reducer.scratch.count; i++)
    buffer_free(&scratch_blocks(member)[i].buffer);
  buffer_free(&member->reducer.scratch.blocks);
}

// ---- Gathering ----

// A member writes this only if it changes, so in a repeated reduction it stays in every cache.
struct gathered {
  bool lasting; // Its scratch memory outlives omp_lite_scratch_free.
  _Alignas(16) char record[];
};

void **team_gather(struct member *self, const void *mine, size_t size) {
  struct gathered *gathered = self->reducer.gathered.memory;
  size_t needed = align_up(sizeof *gathered + size, CACHE_LINE);
  if (unlikely(self->reducer.gathered.size < needed)) {
    gathered = buffer_reserve(&self->reducer.gathered, needed, CACHE_LINE, "a reduction");
    memset(gathered, 0, self->reducer.gathered.size);
    self->team->gathered[self->index] = gathered->record;
  }
  if (memcmp(gathered->record, mine, size) != 0)
    memcpy(gathered->record, mine, size);
  if (gathered->lasting != (scratch_in_use(self) <= MOST_KEPT))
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
