// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reductions up the team's tree. A member posts its record in its own mailbox, which at the end of
// a region is the line that its parent is about to read anyway. lite.h gives the contract.
#include "core/wait.h"

enum { SYNCHRONISED = OMP_LITE_REDUCE_AT_JOIN | OMP_LITE_REDUCE_AT_BARRIER };

// Whether the parent says when it has finished with a record. A join or a barrier says so for it,
// but cancellation can cut a barrier short.
static bool is_acknowledged(unsigned flags) {
  return flags & OMP_LITE_REDUCE_BORROWED || !(flags & SYNCHRONISED) ||
         (flags & OMP_LITE_REDUCE_AT_BARRIER && settings.cancellation);
}

static enum runnable runnable_during(unsigned flags) {
  return flags & SYNCHRONISED ? ANY_TASKS : NO_TASKS;
}

NOINLINE void reduce_quit(struct member *self, bool even_at_join) {
  atomic_store(&self->reducer.quit, 2 * self->region + even_at_join);
  if (self->index)
    wake(tree_parent(self));
  FOR_EACH_CHILD (child, self)
    wake(self->team->members[child]);
}

static bool will_not_come(const struct member *self, const struct member *other, unsigned flags) {
  return load_acquire(&other->reducer.quit) >=
         2 * self->region + !!(flags & OMP_LITE_REDUCE_AT_JOIN);
}

static void await_acknowledgement(struct member *self, unsigned flags) {
  const struct member *parent = tree_parent(self);
  WAIT_UNTIL(self, !load_acquire(&self->mailbox.posted) || will_not_come(self, parent, flags),
             runnable_during(flags));
  self->reducer.unread = false;
}

static void *lasting_copy(struct member *self, const void *record, size_t size) {
  void *copy = buffer_reserve(&self->reducer.posted, size, CACHE_LINE, "a reduction");
  return memcpy(copy, record, size);
}

static void post(struct member *self, void *mine, size_t size, unsigned flags) {
  ASSERT(self->index > 0);
  struct mailbox *mailbox = &self->mailbox;
  bool borrowed = flags & OMP_LITE_REDUCE_BORROWED;
  if (self->reducer.unread)
    await_acknowledgement(self, 0);
  if (likely(size <= MAILBOX_RECORD)) {
    copy_small(mailbox->record, mine, size);
  } else {
    void *record = borrowed ? mine : lasting_copy(self, mine, size);
    memcpy(mailbox->record, &record, sizeof record);
  }
  store_release(&mailbox->posted, self->reducer.ticket); // Pairs with collect.
  if (flags == OMP_LITE_REDUCE_AT_JOIN)
    return; // The join will wake the parent, and a fence here would send the line back early.
  full_fence();
  wake(tree_parent(self));
  self->reducer.unread = is_acknowledged(flags);
  if (borrowed)
    await_acknowledgement(self, flags);
}

// Returns NULL if the child's record will never come.
static void *collect(struct member *self, struct member *child, size_t size, unsigned flags) {
  struct mailbox *mailbox = &child->mailbox;
  uint64_t ticket = self->reducer.ticket;
  if (child->index == self->index + 1)
    DELAY_FIRST_POLL(self->reducer.delay, load_relaxed(&mailbox->posted) == ticket);
  WAIT_UNTIL(self, load_acquire(&mailbox->posted) == ticket || will_not_come(self, child, flags),
             runnable_during(flags));
  if (unlikely(load_acquire(&mailbox->posted) != ticket))
    return NULL;
  void *record = mailbox->record;
  if (size > MAILBOX_RECORD)
    memcpy(&record, mailbox->record, sizeof record);
  return record;
}

void *team_reduce(struct member *self, void *mine, size_t size, unsigned flags, bool first) {
  if (self->size == 1)
    return NULL;
  struct member **members = self->team->members;
  unsigned child = self->reducer.child;
  if (first) {
    bool at_join = flags & OMP_LITE_REDUCE_AT_JOIN;
    self->reducer.ticket = at_join ? self->region : ++self->clock;
    if (at_join && unlikely(load_relaxed(&self->team->state)))
      reduce_quit(self, false);
    child = self->index + 1;
  } else {
    if (is_acknowledged(flags)) {
      atomic_store(&members[child]->mailbox.posted, 0);
      wake(members[child]);
    }
    child += subtree_span(child);
  }
  for (; child < subtree_end(self); child += subtree_span(child)) {
    void *record = collect(self, members[child], size, flags);
    self->reducer.child = child;
    if (likely(record))
      return record;
  }
  if (self->index)
    post(self, mine, size, flags);
  return NULL;
}
