// Chains of directives that lead from code run by one thread to a body run once per iteration,
// section or task, and where each may be nested.

#include <stddef.h>
#include <string.h>

#include "generator.h"

// In the order of enum leaf, which is the order within a combined directive.
static const char *const leaf_names[] = {
    "target", "teams",  "distribute", "parallel", "scope", "for",  "sections", "single",
    "masked", "master", "taskgroup",  "taskloop", "task",  "loop", "simd",
};

// Between two leaves, ' ' combines them, '/' nests them and '~' does either. Any chain may follow
// target, and simd may follow distribute, for and taskloop.
static const struct pattern {
  const char *text;
  int weight;
} patterns[] = {
    {"parallel~for", 24},
    {"parallel/scope/for", 2},
    {"parallel~sections", 3},
    {"parallel/scope/sections", 1},
    {"parallel~loop", 3},
    {"parallel~single", 2},
    {"parallel~masked", 1},
    {"parallel~master", 1},
    {"parallel~masked~taskloop", 4},
    {"parallel~master~taskloop", 2},
    {"parallel~single~taskloop", 4},
    {"parallel/single/taskgroup/task", 3},
    {"parallel/single/task", 2},
    {"parallel~masked/task", 1},
    {"teams~distribute", 6},
    {"teams~distribute parallel for", 8},
    {"teams loop", 2},
    {"simd", 7},
    {"loop", 2},
    {"taskloop", 3},
    {"task", 2},
    {"taskgroup/task", 2},
    {"target", 1},
};

static const char *choose_pattern(void) {
  int total = 0;
  for (int i = 0; i < LENGTH(patterns); i++)
    total += patterns[i].weight;
  const struct pattern *pattern = patterns;
  for (int ticket = below(total); ticket >= pattern->weight; pattern++)
    ticket -= pattern->weight;
  return pattern->text;
}

static unsigned leaf_named(const char *name, size_t length) {
  int i = 0;
  while (strlen(leaf_names[i]) != length || strncmp(leaf_names[i], name, length) != 0)
    i++;
  return 1U << i;
}

static void append(struct chain *chain, unsigned leaves, bool combine) {
  if (!combine)
    chain->length++;
  chain->directives[chain->length - 1] |= leaves;
  chain->leaves |= leaves;
}

static struct chain read_pattern(const char *text) {
  struct chain chain = {0};
  for (char junction = '/'; junction; junction = *text++) {
    size_t length = strcspn(text, " /~");
    append(&chain, leaf_named(text, length), junction == ' ' || (junction == '~' && chance(55)));
    text += length;
  }
  if (chain.leaves & (DISTRIBUTE | FOR | TASKLOOP) && chance(35))
    append(&chain, SIMD, true);
  return chain;
}

static struct chain under_target(struct chain inner) {
  unsigned first = inner.directives[0];
  bool combinable =
      first & (TEAMS | PARALLEL | SIMD) && !(first & (SECTIONS | MASKED | MASTER | TASKLOOP));
  struct chain chain = {0};
  append(&chain, TARGET, false);
  for (int i = 0; i < inner.length; i++)
    append(&chain, inner.directives[i], i == 0 && combinable && chance(60));
  return chain;
}

static bool may_nest(const struct chain *chain, struct surroundings around) {
  if (only_openmp_5_0 && chain->leaves & (SCOPE | MASKED))
    return false;
  if (around.leaves & SIMD)
    return chain->leaves == SIMD || chain->leaves == LOOP;
  if (around.concurrent)
    return chain->length == 1 && !(chain->leaves & ~(PARALLEL | FOR | LOOP | SIMD));
  if (chain->leaves & TARGET)
    return !(around.leaves & TARGET);
  return !(chain->leaves & TEAMS) || !around.leaves;
}

void plan_chain(struct chain *chain, struct surroundings around) {
  do {
    *chain = read_pattern(choose_pattern());
    if (chain->leaves != TARGET && chance(chain->leaves & TEAMS ? 45 : 10))
      *chain = under_target(*chain);
  } while (!may_nest(chain, around));
}

void name_directive(unsigned leaves) {
  for (int i = 0; i < LENGTH(leaf_names); i++)
    if (leaves & 1U << i)
      word("%s", leaf_names[i]);
}
