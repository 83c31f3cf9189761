// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A thread takes the turns of several of a team's numbers. Each number is told the full team's
// size, so it gets the same iterations, and a reduction follows the same tree.
//
// The turns go from the highest number down, as a parent needs its children's results. So a thread
// waits only for one with higher numbers, and never for itself.
#include "core/small.h"
#include "core/wait.h"

struct turn {
  const struct turns *turns;
  unsigned number, child;
  unsigned block; // How many numbers each thread has.
};

void take_turns_alone(struct member *self, struct turns *turns, uint64_t deadline) {
  struct turn turn = {turns, .block = turns->size};
  self->turn = &turn;
  do {
    turn.number = --turns->left;
    turns->fn(turns->data, turn.number, turns->size);
  } while (turns->left && (deadline == UINT64_MAX || rough_ns() < deadline));
  self->turn = NULL;
}

static void take_block(void *data, unsigned index, unsigned threads) {
  const struct turns *turns = data;
  struct member *self = current_member();
  struct turn turn = {turns, .block = (turns->left + threads - 1) / threads};
  unsigned first = index * turn.block;
  self->turn = &turn;
  for (turn.number = MIN(first + turn.block, turns->left); turn.number-- > first;)
    turns->fn(turns->data, turn.number, turns->size);
  self->turn = NULL;
}

void share_turns(struct member *outer, struct turns *turns, unsigned threads,
                 enum proc_bind binding) {
  region_run(region_prepare(outer, threads, binding), take_block, turns, 0);
}

static void post(struct member *self, const void *mine, size_t size) {
  const struct turn *turn = self->turn;
  struct partial *partial = &turn->turns->partials[turn->number];
  ASSERT(size <= sizeof partial->record);
  copy_small(partial->record, mine, size);
  store_release(&partial->posted, turn->turns->serial);
  unsigned parent = parent_index(turn->number);
  if (turn->block < turn->turns->size && parent / turn->block != self->index) {
    full_fence();
    wake(self->team->members[parent / turn->block]);
  }
}

void *reduce_in_turn(struct member *self, const void *mine, size_t size, bool first) {
  struct turn *turn = self->turn;
  const struct turns *turns = turn->turns;
  turn->child = first ? turn->number + 1 : turn->child + subtree_span(turn->child);
  if (turn->child < MIN(turn->number + subtree_span(turn->number), turns->size)) {
    struct partial *partial = &turns->partials[turn->child];
    WAIT_UNTIL(self, load_acquire(&partial->posted) == turns->serial, NO_TASKS);
    return partial->record;
  }
  if (turn->number)
    post(self, mine, size);
  return NULL;
}
