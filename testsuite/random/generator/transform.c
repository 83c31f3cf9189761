// Stacks of tile, unroll, interchange and reverse on a rectangular nest. Here they meet every
// construct and clause; testsuite/transform/random checks the order that they give.

#include "generator.h"

// Each takes how many loops there are to apply to, and leaves how many it generates.

static const char *tile(int *available) {
  *available = between(1, *available);
  const char *sizes = "";
  for (int i = 0; i < *available; i++)
    sizes = format("%s%s%s", sizes, i ? ", " : "", clause_number(between(1, chance(80) ? 4 : 200)));
  return format("tile sizes(%s)", sizes);
}

static const char *unroll(int *available) {
  *available = 1;
  return chance(15) ? "unroll partial" : format("unroll partial(%d)", between(1, 5));
}

static const char *interchange(int available) {
  if (chance(30))
    return "interchange";
  int count = between(2, available), order[MAX_DEPTH] = {0};
  for (int i = 0; i < count; i++) {
    int other = below(i + 1);
    order[i] = order[other];
    order[other] = i + 1;
  }
  const char *list = "";
  for (int i = 0; i < count; i++)
    list = format("%s%s%d", list, i ? ", " : "", order[i]);
  return format("interchange permutation(%s)", list);
}

static const char *choose_transformation(struct nest *nest, int *available) {
  if (*available > 1 && chance(35))
    return interchange(*available);
  if (chance(30)) {
    nest->is_reversed = true;
    return "reverse";
  }
  return chance(70) ? tile(available) : unroll(available);
}

void plan_transformations(struct nest *nest) {
  int available = 0;
  for (int level = nest->depth - 1; level >= 0; level--) {
    struct loop *loop = &nest->loops[level];
    available++;
    while (loop->stacked < MAX_STACKED && (chance(level ? 25 : 60) || (!level && !loop->stacked)))
      loop->transformations[loop->stacked++] = choose_transformation(nest, &available);
  }
  nest->collapsed = chance(60) ? available : between(1, available);
  nest->is_transformed = true;
}

void write_transformations(const struct loop *loop) {
  for (int i = loop->stacked - 1; i >= 0; i--)
    line("#pragma omp %s", loop->transformations[i]);
}
