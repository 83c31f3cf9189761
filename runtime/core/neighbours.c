// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The order in which a member looks for tasks: first on its own core, then under its cache, then on
// its NUMA node, and within each of these outwards through the team's tree.
//
// Members that have or want tasks publish their CPU, so this holds for unbound threads too.
#include <errno.h>

#include "base/spin.h"
#include "core/team.h"

static const enum cpu_domain domains[] = {DOMAIN_CORE, DOMAIN_CACHE, DOMAIN_NUMA};

enum { DOMAIN_BITS = 16, REORDER_AFTER_NS = MILLISECOND };

uint64_t cpu_position(const char *root, int cpu) {
  uint64_t position = 0;
  for (size_t i = 0; i < COUNT_OF(domains); i++) {
    struct cpus set;
    cpu_neighbours(root, cpu, domains[i], &set);
    position |= (uint64_t)(cpus_next(&set, 0) + 1) << i * DOMAIN_BITS;
  }
  return position;
}

// The smallest domain that two positions share.
static size_t distance(uint64_t a, uint64_t b) {
  size_t i = 0;
  while (i < COUNT_OF(domains) && (!a || (uint16_t)((a ^ b) >> i * DOMAIN_BITS)))
    i++;
  return i;
}

void order_by_distance(uint16_t *order, const uint64_t *positions, unsigned size, unsigned self) {
  for (size_t wanted = 0; wanted <= COUNT_OF(domains); wanted++)
    for (unsigned step = 1; step < 2 * size; step++) {
      unsigned other = self ^ step;
      if (other < size && distance(positions[self], positions[other]) == wanted)
        *order++ = other;
    }
}

static uint64_t position_of(const struct member *member) {
  static atomic_u64 known[MAX_CPUS];
  int cpu = load_relaxed(&member->thief.cpu) - 1;
  if (cpu < 0 || cpu >= MAX_CPUS)
    return 0;
  if (!load_relaxed(&known[cpu])) {
    int saved = errno;
    store_relaxed(&known[cpu], cpu_position("", cpu));
    errno = saved;
  }
  return load_relaxed(&known[cpu]);
}

// Two members have no choice, and those that share CPUs are always moving.
void neighbours_publish(struct member *self) {
  if (self->size <= 2 || self->cpu_sharers)
    return;
  int cpu = sched_getcpu() + 1;
  if (cpu != load_relaxed(&self->thief.cpu)) {
    store_relaxed(&self->thief.cpu, cpu);
    atomic_fetch_add(&self->team->moves, 1);
  }
}

static NOINLINE void reorder(struct member *self, unsigned moves) {
  struct neighbours *neighbours = &self->thief.neighbours;
  uint64_t *positions = buffer_reserve(&neighbours->positions, self->size * sizeof *positions,
                                       CACHE_LINE, "a team member");
  position_of(self); // Each member looks up its own CPU first, so they share that work.
  for (unsigned i = 0; i < self->size; i++)
    positions[i] = position_of(self->team->members[i]);
  uint16_t *order =
      buffer_reserve(&neighbours->order, self->size * sizeof *order, CACHE_LINE, "a team member");
  order_by_distance(order, positions, self->size, self->index);
  neighbours->count = self->size - 1;
  neighbours->moves = moves;
  neighbours->good_until = rough_ns() + REORDER_AFTER_NS;
}

void neighbours_restart(struct member *self) {
  struct neighbours *neighbours = &self->thief.neighbours;
  neighbours_publish(self);
  unsigned moves = load_relaxed(&self->team->moves);
  if (neighbours->count != self->size - 1 ||
      (moves != neighbours->moves && rough_ns() > neighbours->good_until))
    reorder(self, moves);
  neighbours->next = 0;
}
