// Checks the nests that generate.c writes, against the values that their serial form takes.
//
// Every loop of a transformed nest counts the iterations of one written loop in some way, which its
// key spells. So a point's place in the order is the list of those counts, the outermost first.
#ifndef NESTS_H
#define NESTS_H

#include "../../lowering/check.h"

#include <string.h>

enum { DEPTH = 3, LENGTH = 16, THREADS = 3 };

// Whose order can be relied on. DEALT is schedule(static, 1).
enum division { SERIAL, DEALT, ANY_ORDER };

// The steps are `r` for backwards, `/N` for tiles of N, and `%N` for within such a tile.
struct key {
  int axis;
  const char *steps;
};

static int memory[400];
int unit = 1; // For steps: the C++ parser rejects some that have calls.

#ifdef __cplusplus
#include <deque>

typedef std::deque<int>::iterator cursor;
static std::deque<int> cells(400);

static inline long long number_of(cursor at) {
  return at - cells.begin();
}

template <typename Scalar> static long long number_of(Scalar value) {
  return (long long)value;
}

// For range-based loops.
static inline std::deque<int> numbers(int count) {
  std::deque<int> all;
  while (count-- > 0)
    all.push_back(3 * count);
  return all;
}
#else
#define number_of(value) ((long long)(value))
#endif

struct point {
  int index[DEPTH], thread;
};

static struct {
  long long values[DEPTH][LENGTH];
  int counts[DEPTH], visits;
  struct point points[LENGTH * LENGTH * LENGTH];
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
  struct point point = {{0}, me()};
  for (int axis = 0; axis < DEPTH; axis++)
    while (nest.values[axis][point.index[axis]] != values[axis])
      CHECK(++point.index[axis] < nest.counts[axis]);
  CHECK(bump(&nest.times[point.index[0]][point.index[1]][point.index[2]]) == 0);
  nest.points[bump(&nest.visits)] = point;
}

// Makes a written loop's `index` and `count` into those of a generated one.
static void follow(const char *steps, int *index, int *count) {
  for (; *steps; steps++) {
    if (*steps == 'r') {
      *index = *count - 1 - *index;
      continue;
    }
    bool is_within = *steps++ == '%';
    int size = *steps - '0' < *count ? *steps - '0' : *count;
    *index = is_within ? *index % size : *index / size;
    *count = is_within ? size : (*count - 1) / size + 1;
  }
}

// The point's logical iteration number in the outermost `depth` loops, or a number in that order.
static unsigned __int128 rank(const struct point *point, const struct key *keys, int depth) {
  unsigned __int128 number = 0;
  for (const struct key *key = keys; key < keys + depth; key++) {
    int index = point->index[key->axis], count = nest.counts[key->axis];
    follow(key->steps, &index, &count);
    number = number * count + index;
  }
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
