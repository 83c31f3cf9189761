// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What members share for one worksharing construct: who runs it, copyprivate data, and memory.
#include "core/wait.h"

// A member passes a ticket only after trying to claim it, so a later one implies all earlier ones.
bool workshare_claim(struct member *self, uint64_t ticket) {
  uint64_t claimed = load_relaxed(&self->team->claimed);
  while (claimed < ticket)
    if (atomic_compare_exchange_weak(&self->team->claimed, &claimed, ticket))
      return true;
  return false;
}

// The barrier that follows the construct keeps the data alive, and in place, until all have it.
void *copyprivate_begin(struct member *self) {
  struct team *team = self->team;
  uint64_t ticket = ++self->clock;
  if (self->size == 1 || workshare_claim(self, ticket))
    return NULL;
  WAIT_UNTIL(self, load_acquire(&team->copied) == ticket, ANY_TASKS, .key = ticket);
  return load_acquire(&team->copied) == ticket ? team->copyprivate : NULL;
}

void copyprivate_end(struct member *self, void *data) {
  if (self->size == 1)
    return;
  self->team->copyprivate = data;
  atomic_store(&self->team->copied, self->clock);
  wake_waiting_for(self, self->clock);
}

// The team lists these in the order of their constructs, in which members also let go of them.
struct shared_block {
  struct shared_block *next;
  unsigned users; // Including the members that have not got this far.
  void *memory;
};

static void free_first_block(struct team *team) {
  struct shared_block *block = team->first_block;
  ASSERT(block);
  team->first_block = block->next;
  if (!block->next)
    team->last_block = NULL;
  free(block);
}

static void let_go(struct member *self) {
  ASSERT(!self->block || self->block->users > 0);
  if (self->block && --self->block->users == 0)
    free_first_block(self->team);
  self->block = NULL;
}

static struct shared_block *append_block(struct member *self, size_t size, size_t alignment) {
  struct team *team = self->team;
  struct shared_block *block =
      allocate_zeroed(sizeof *block + alignment + size, 1, "a worksharing construct");
  block->users = self->size;
  block->memory = (void *)align_up((uintptr_t)(block + 1), alignment);
  *(team->last_block ? &team->last_block->next : &team->first_block) = block;
  return team->last_block = block;
}

void *workshare_memory(struct member *self, size_t size, size_t alignment) {
  struct team *team = self->team;
  mutex_lock(&team->lock);
  struct shared_block *block = self->block ? self->block->next : team->first_block;
  if (!block)
    block = append_block(self, size, alignment);
  void *memory = block->memory;
  let_go(self);
  self->block = block;
  mutex_unlock(&team->lock);
  return memory;
}

NOINLINE void workshare_release(struct member *self) {
  mutex_lock(&self->team->lock);
  let_go(self);
  mutex_unlock(&self->team->lock);
}

void workshare_free_all(struct team *team) {
  while (team->first_block)
    free_first_block(team);
}
