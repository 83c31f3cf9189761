// Trip counts, the division of work, and the shape of the team's tree.
#include "unit.h"

static void trip_counts(void) {
  CHECK(signed_iterations(5, -5, 1).count == 0 && signed_iterations(5, -5, -3).count == 4);
  CHECK(signed_iterations(LONG_MIN, LONG_MAX, 1).count == UINT64_MAX);
  CHECK(signed_iterations(LONG_MAX, LONG_MIN, LONG_MIN).count == 2);
  CHECK(unsigned_iterations(false, 99, 0, -UINT64_C(3)).count == 33);
  struct iterations to_the_top = unsigned_iterations(true, UINT64_MAX - 10, UINT64_MAX, 4);
  CHECK(to_the_top.count == 3 && iteration_value(&to_the_top, 3) == UINT64_MAX);
}

static void parts(uint64_t total, uint64_t count) {
  CHECK(part_start(total, count, 0) == 0 && part_start(total, count, count) == total);
  for (uint64_t part = 0; part < count; part++) {
    uint64_t start = part_start(total, count, part), end = part_start(total, count, part + 1);
    CHECK(end - start - total / count <= 1);
    CHECK(start == end || (part_holding(total, count, start) == part &&
                           part_holding(total, count, end - 1) == part));
  }
}

// Visits a subtree, which must be the next members in order. Returns how many children are visited
// one after another on the longest path from here.
static unsigned walk(struct member *self, unsigned *next) {
  CHECK(self->index == (*next)++);
  unsigned children = 0, longest = 0;
  FOR_EACH_CHILD(child, self) {
    CHECK(tree_parent(self->team->members[child]) == self);
    unsigned below = walk(self->team->members[child], next);
    longest = MAX(longest, below);
    children++;
  }
  return children + longest;
}

static void trees(void) {
  enum { MOST = 600 };
  static struct member members[MOST];
  struct team *team = allocate(sizeof *team + MOST * sizeof(void *), CACHE_LINE, "a test");
  for (unsigned size = 1; size <= MOST; size++) {
    for (unsigned i = 0; i < size; i++) {
      members[i].team = team;
      members[i].index = i;
      members[i].size = size;
      team->members[i] = &members[i];
    }
    unsigned next = 0, path = walk(members, &next);
    CHECK(next == size && (size > RADIX || path == size - 1) && (size > 256 || path <= 38));
  }
  free(team);
}

int main(void) {
  trip_counts();
  for (uint64_t count = 1; count < 20; count++)
    for (uint64_t total = 0; total < 50; total++) {
      parts(total, count);
      parts(UINT64_MAX - total, count);
    }
  trees();
}
