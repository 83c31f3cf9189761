// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Task reductions. Each thread has a zeroed block of private copies, which the compiler's code
// initialises on first use and combines at the end. We allocate the blocks and find the copies.
#include "core/pool.h"

// The compiler's array: a header, and then an item for each variable.
enum { COUNT, BLOCK_SIZE, BLOCKS /* At first, their alignment. */, BLOCKS_END = 6, FIRST_ITEM };
enum { ORIGINAL, OFFSET, ITEM_WORDS = 3 };

size_t reductions_size(const uintptr_t *reductions, unsigned team_size) {
  return reductions[BLOCK_SIZE] * team_size;
}

size_t reductions_alignment(const uintptr_t *reductions) {
  return reductions[BLOCKS];
}

void reductions_use(uintptr_t *reductions, void *zeroed_memory, unsigned team_size) {
  reductions[BLOCKS] = (uintptr_t)zeroed_memory;
  reductions[BLOCKS_END] = reductions[BLOCKS] + reductions_size(reductions, team_size);
}

void reductions_allocate(uintptr_t *reductions, unsigned team_size) {
  reductions_use(reductions,
                 allocate_zeroed(reductions_size(reductions, team_size),
                                 reductions_alignment(reductions), "a task reduction"),
                 team_size);
}

void reductions_free(const uintptr_t *reductions) {
  free((void *)reductions[BLOCKS]);
}

unsigned reductions_register(struct member *self, uintptr_t *reductions, bool for_pool) {
  struct taskgroup *group = self->task->group;
  group->has_guest_copies = for_pool && pool_room(self);
  unsigned blocks = self->size + (group->has_guest_copies ? most_agents() : 0);
  reductions_allocate(reductions, blocks);
  group->reductions = reductions;
  return blocks;
}

void reductions_begin_group(struct member *self, uintptr_t *reductions) {
  struct taskgroup *group = taskgroup_begin(self);
  group->reductions = reductions;
  group->implicit = true;
}

// `address` is that of the original variable, or of some thread's copy of it.
static const uintptr_t *find_item(const uintptr_t *reductions, uintptr_t address) {
  bool is_copy = address >= reductions[BLOCKS] && address < reductions[BLOCKS_END];
  uintptr_t wanted = is_copy ? (address - reductions[BLOCKS]) % reductions[BLOCK_SIZE] : address;
  const uintptr_t *item = reductions + FIRST_ITEM, *containing = NULL;
  for (size_t i = 0; i < reductions[COUNT]; i++, item += ITEM_WORDS) {
    if (item[is_copy ? OFFSET : ORIGINAL] == wanted)
      return item;
    if (is_copy && item[OFFSET] < wanted)
      containing = item;
  }
  return containing;
}

static void *remap(const struct member *self, void *variable, void **original) {
  uintptr_t address = (uintptr_t)variable;
  for (const struct taskgroup *group = self->task->group; group; group = group->outer) {
    const uintptr_t *reductions = group->reductions;
    const uintptr_t *item = reductions ? find_item(reductions, address) : NULL;
    if (!item)
      continue;
    uintptr_t offset = address == item[ORIGINAL]
                           ? item[OFFSET]
                           : (address - reductions[BLOCKS]) % reductions[BLOCK_SIZE];
    *original = (void *)item[ORIGINAL];
    if (unlikely(is_guest(self)) && !group->has_guest_copies)
      fatal("in_reduction on a free-agent thread needs a taskgroup whose own statement has a task "
            "with threadset(omp_pool)");
    size_t block = is_guest(self) ? self->size + self->guest.number : self->index;
    return (void *)(reductions[BLOCKS] + block * reductions[BLOCK_SIZE] + offset);
  }
  fatal("in_reduction names a variable, at %p, that no enclosing task_reduction clause or "
        "reduction with the task modifier names",
        variable);
}

void reductions_remap(struct member *self, size_t count, size_t originals, void **pointers) {
  for (size_t i = 0; i < count; i++) {
    void *unwanted;
    pointers[i] = remap(self, pointers[i], i < originals ? &pointers[count + i] : &unwanted);
  }
}
