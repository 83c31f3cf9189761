// Plans one region and writes it: declarations, directives, body, then the reading of results.

#include "generator.h"

enum { MOST_ITERATIONS = 150, MOST_ITERATIONS_AROUND_REGION = 9, MOST_ITERATIONS_WITHIN = 24 };

static enum dependence choose_dependence(const struct region *region) {
  unsigned leaves = region->chain.leaves;
  if (leaves & TASK)
    return chance(40) ? ORDERED : INDEPENDENT;
  if (!(leaves & (FOR | SIMD)) || leaves & (DISTRIBUTE | TASKLOOP) || region->around.concurrent)
    return INDEPENDENT;
  if (chance(12))
    return ORDERED;
  if (!(leaves & SIMD) && chance(15))
    return DOACROSS;
  return !(leaves & TARGET) && chance(10) ? SCAN : INDEPENDENT;
}

static void plan_loops(struct region *region) {
  unsigned leaves = region->chain.leaves;
  bool transforms = region->dependence == INDEPENDENT && (always_transforms || chance(20));
  struct nest_limits limits = {
      .iterations = region->has_inner_region ? MOST_ITERATIONS_AROUND_REGION
                    : region->around.leaves  ? MOST_ITERATIONS_WITHIN
                                             : MOST_ITERATIONS,
      .rectangular = region->dependence != INDEPENDENT || transforms,
      .room_before_first = region->dependence == DOACROSS,
      // Tasks take their iteration by value; a device's pointer would mean nothing to the host.
      // `loop` allows lastprivate only on the loops that it or a transformation takes.
      .local_iterators = leaves & (TASK | TARGET) || region->dependence >= DOACROSS ||
                         (transforms && leaves & LOOP),
  };
  plan_nest(&region->nest, limits);
  if (region->dependence == DOACROSS)
    region->nest.collapsed = between(1, region->nest.depth);
  if (transforms)
    plan_transformations(&region->nest);
}

static void plan_region(struct region *region, const struct region *outer) {
  if (outer) {
    region->around.leaves = outer->around.leaves | outer->chain.leaves;
    region->around.concurrent = outer->around.concurrent || outer->concurrent;
  }
  plan_chain(&region->chain, region->around);
  unsigned leaves = region->chain.leaves;
  region->dependence = choose_dependence(region);
  unsigned takes_order = FOR | SIMD | (only_openmp_5_0 ? 0 : DISTRIBUTE);
  bool may_be_concurrent =
      leaves & takes_order && !(leaves & TASKLOOP) && region->dependence == INDEPENDENT;
  region->concurrent = leaves & LOOP || (may_be_concurrent && chance(8));
  region->nogroup = leaves & TASKLOOP && chance(15);
  bool third_level = outer && outer->around.leaves;
  region->has_inner_region =
      !third_level && region->dependence != SCAN && chance(leaves & LOOP_LEAVES ? 17 : 40);
  if (leaves & (LOOP_LEAVES | TASK))
    plan_loops(region);
  plan_variables(region, outer);
}

const char *declare_key(const struct region *region) {
  const char *key = fresh_name("key");
  line("u64 %s = %s + %d;", key, region->outer_key, between(1, 999));
  for (int level = 0; level < region->nest.depth; level++)
    mix_iterator(&region->nest.loops[level], key);
  for (int i = 0; i < region->variable_count; i++)
    read_variable(&region->variables[i], key);
  return key;
}

static void write_body(const struct region *region, bool with_inner_region) {
  const char *key = declare_key(region);
  if (region->dependence == DOACROSS)
    write_doacross_step(region, key);
  if (with_inner_region)
    write_region(region, key);
  for (int i = 0; i < region->variable_count; i++)
    update_variable(region, &region->variables[i], key);
}

static void write_sections(const struct region *region) {
  int count = between(1, 3), with_inner_region = below(count);
  for (int i = 0; i < count; i++) {
    line("#pragma omp section");
    open_block("{");
    write_body(region, region->has_inner_region && i == with_inner_region);
    close_block();
  }
}

static void write_loop(const struct region *region) {
  open_nest(&region->nest);
  if (region->dependence == SCAN)
    write_scan_body(region);
  else
    write_body(region, region->has_inner_region);
  close_nest(&region->nest);
}

static void write_construct(const struct region *region, int index);

// A team meets the same constructs twice, so that what the first round leaves behind matters.
static void write_rounds(const struct region *region, int index) {
  const char *round = fresh_name("round");
  open_block("for (int %s = 0; %s < 2; %s++) {", round, round, round);
  write_construct(region, index);
  line("#pragma omp barrier");
  close_block();
}

static void write_block(const struct region *region, int index) {
  unsigned leaves = region->chain.directives[index];
  open_block("{");
  if (leaves & SECTIONS)
    write_sections(region);
  else if (index + 1 == region->chain.length)
    write_body(region, region->has_inner_region);
  else if (leaves & PARALLEL && !(leaves & (SINGLE | MASKED | MASTER)) && chance(25))
    write_rounds(region, index + 1);
  else
    write_construct(region, index + 1);
  close_block();
}

static void write_construct(const struct region *region, int index) {
  unsigned leaves = region->chain.directives[index];
  if (leaves & TASK)
    open_nest(&region->nest);
  bool nowait = write_directive(region, index);
  if (leaves & LOOP_LEAVES)
    write_loop(region);
  else
    write_block(region, index);
  if (leaves & TASK)
    close_nest(&region->nest);
  // The end of a parallel region or a taskgroup waits for tasks; nothing else does.
  bool leaves_tasks = leaves & TASK || (leaves & TASKLOOP && region->nogroup);
  if ((leaves & TARGET && nowait) ||
      (leaves_tasks && !(region->chain.leaves & (PARALLEL | TASKGROUP))))
    line("#pragma omp taskwait");
}

static void observe_region(const struct region *region) {
  for (int i = 0; i < region->variable_count; i++)
    if (!region->variables[i].inherited)
      observe_variable(region, &region->variables[i]);
  for (int level = 0; level < region->nest.depth; level++)
    if (region->nest.loops[level].declared_before && !region->nest.has_empty_loop)
      mix_iterator(&region->nest.loops[level], region->outer_key);
  if (region->table)
    observe_table(region);
}

void write_region(const struct region *outer, const char *outer_key) {
  struct region region;
  do {
    region = (struct region){.outer_key = outer_key};
    plan_region(&region, outer);
  } while (always_transforms && !outer && !region.nest.is_transformed);
  declare_nest(&region.nest);
  for (int i = 0; i < region.variable_count; i++)
    if (!region.variables[i].inherited)
      declare_variable(&region.variables[i]);
  if (region.dependence == SCAN || region.dependence == DOACROSS)
    declare_table(&region);
  write_construct(&region, 0);
  observe_region(&region);
}
