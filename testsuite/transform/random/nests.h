// Checks the nests that generate.c writes.
//
// Every loop of a transformed nest counts one written loop's iterations in units of some divisor.
// So a point's place in the order is the list of those quotients, the outermost loop's first.
#ifndef NESTS_H
#define NESTS_H

#include "../../lowering/check.h"

#include <string.h>

enum { DEPTH = 3, LENGTH = 16, THREADS = 3 };

// Whose order can be relied on. DEALT is schedule(static, 1).
enum division { SERIAL, DEALT, ANY_ORDER };

struct key {
  int axis, divisor;
};

static int memory[400];

static struct {
  long long values[DEPTH][LENGTH];
  int counts[DEPTH], visits;
  struct point {
    int index[DEPTH], thread;
  } points[LENGTH * LENGTH * LENGTH];
  int times[LENGTH][LENGTH][LENGTH];
} nest;

static void begin_nest(void) {
  memset(&nest, 0, sizeof nest);
}

static void expect(int axis, long long value) {
  nest.values[axis][nest.counts[axis]++] = value;
}

static __attribute__((noipa)) long long hidden(long long value) {
  return value;
}

static __attribute__((noipa)) void visit(long long a, long long b, long long c) {
  const long long values[] = {a, b, c};
  struct point point = {.thread = me()};
  for (int axis = 0; axis < DEPTH; axis++)
    while (nest.values[axis][point.index[axis]] != values[axis])
      CHECK(++point.index[axis] < nest.counts[axis]);
  CHECK(bump(&nest.times[point.index[0]][point.index[1]][point.index[2]]) == 0);
  nest.points[bump(&nest.visits)] = point;
}

// The point's logical iteration number in the outermost `depth` loops, or a number in that order.
static unsigned __int128 rank(const struct point *point, const struct key *keys, int depth) {
  unsigned __int128 number = 0;
  for (const struct key *key = keys; key < keys + depth; key++)
    number = number * ((nest.counts[key->axis] - 1) / key->divisor + 1) +
             point->index[key->axis] / key->divisor;
  return number;
}

static void end_nest(enum division division, int collapsed, const struct key *keys, int depth) {
  CHECK(nest.visits == nest.counts[0] * nest.counts[1] * nest.counts[2]);
  const struct point *last[THREADS] = {0};
  for (struct point *p = nest.points; division != ANY_ORDER && p < nest.points + nest.visits; p++) {
    CHECK(p->thread == (division == DEALT ? (int)(rank(p, keys, collapsed) % THREADS) : 0));
    CHECK(!last[p->thread] || rank(last[p->thread], keys, depth) < rank(p, keys, depth));
    last[p->thread] = p;
  }
}

#endif
