// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Task reductions. Each thread has a zeroed block of private copies, which the compiler's code
// initialises on first use and combines at the end.
#include "state.h"

// The compiler's array: a header, and then an item for each variable. BLOCKS is at first their
// alignment. GROUP, OUTER and BLOCKS_END are the runtime's to use.
enum { COUNT, BLOCK_SIZE, BLOCKS, GROUP, OUTER = 5, BLOCKS_END, FIRST_ITEM };
enum { ORIGINAL, OFFSET, ITEM_WORDS = 3 };

static inline void use_blocks(uintptr_t *reductions, void *blocks, size_t size) {
  reductions[BLOCKS] = (uintptr_t)blocks;
  reductions[BLOCKS_END] = (uintptr_t)blocks + size;
}

static NOINLINE void begin_reductions(uintptr_t *reductions, bool is_shared) {
  struct member *self = this_member();
  size_t size = reductions[BLOCK_SIZE] * self->size, alignment = reductions[BLOCKS];
  use_blocks(reductions,
             is_shared ? share_block(self, size, alignment) : new_block(size, alignment, 1), size);
  reductions[GROUP] = self->task->groups;
  reductions[OUTER] = (uintptr_t)self->task->reductions;
  self->task->reductions = reductions;
}

static inline void end_reductions(struct task *task) {
  while (task->reductions && task->reductions[GROUP] == task->groups)
    task->reductions = (uintptr_t *)task->reductions[OUTER];
}

void GOMP_taskgroup_reduction_register(uintptr_t *reductions) {
  begin_reductions(reductions, false);
}

void GOMP_taskgroup_reduction_unregister(uintptr_t *reductions) {
  release_block((void *)reductions[BLOCKS]);
}

void GOMP_workshare_task_reduction_unregister(bool cancelled) {
  (void)cancelled;
  uintptr_t *reductions = this_member()->task->reductions;
  GOMP_taskgroup_end();
  GOMP_taskgroup_reduction_unregister(reductions);
  GOMP_barrier();
}

// ---- On a parallel region ----

struct reducing_region {
  void (*fn)(void *);
  uintptr_t **data; // It starts with the description of the reductions.
};

static void run_with_reductions(void *argument) {
  const struct reducing_region *region = argument;
  this_member()->task->reductions = *region->data;
  region->fn(region->data);
}

unsigned GOMP_parallel_reductions(void (*fn)(void *), void *data, unsigned num_threads,
                                  unsigned flags) {
  struct reducing_region region = {fn, data};
  uintptr_t *reductions = *region.data;
  unsigned threads = region_size(num_threads);
  size_t size = reductions[BLOCK_SIZE] * threads;
  use_blocks(reductions, new_block(size, reductions[BLOCKS], 1), size);
  reductions[GROUP] = reductions[OUTER] = 0;
  GOMP_parallel(run_with_reductions, &region, threads, flags);
  return threads;
}

// ---- Finding a thread's copies ----

// `address` is that of the original variable, or within some thread's copy of it.
static inline const uintptr_t *find_item(const uintptr_t *reductions, uintptr_t address,
                                         uintptr_t *offset) {
  bool is_copy = address >= reductions[BLOCKS] && address < reductions[BLOCKS_END];
  *offset = (address - reductions[BLOCKS]) % reductions[BLOCK_SIZE];
  const uintptr_t *item = reductions + FIRST_ITEM, *found = NULL;
  for (size_t i = 0; i < reductions[COUNT]; i++, item += ITEM_WORDS)
    if (is_copy ? item[OFFSET] <= *offset : item[ORIGINAL] == address)
      found = item;
  if (found && !is_copy)
    *offset = found[OFFSET];
  return found;
}

static inline void *remap(const struct member *self, void *variable, void **original) {
  const uintptr_t *reductions = self->task->reductions;
  for (; reductions; reductions = (const uintptr_t *)reductions[OUTER]) {
    uintptr_t offset;
    const uintptr_t *item = find_item(reductions, (uintptr_t)variable, &offset);
    if (!item)
      continue;
    if (original)
      *original = (void *)item[ORIGINAL];
    return (void *)(reductions[BLOCKS] + self->index * reductions[BLOCK_SIZE] + offset);
  }
  stop("in_reduction names a variable that no enclosing task_reduction clause or reduction with "
       "the task modifier names");
}

void GOMP_task_reduction_remap(size_t count, size_t originals, void **pointers) {
  const struct member *self = this_member();
  for (size_t i = 0; i < count; i++)
    pointers[i] = remap(self, pointers[i], i < originals ? &pointers[count + i] : NULL);
}
