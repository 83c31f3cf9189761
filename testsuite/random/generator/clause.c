// Writes a directive with the clauses that decide who runs what, and so must not change the result.

#include <limits.h>

#include "generator.h"

static const char *chunk_size(void) {
  static const int huge[] = {127, 256, 65535, INT_MAX / 2 + 1, INT_MAX};
  return clause_number(chance(88) ? between(1, 9) : PICK(huge));
}

static void maybe_if(const char *leaf) {
  if (chance(15))
    word("if(%s: %s)", leaf, clause_number(chance(50)));
}

static void write_schedule(const struct region *region, unsigned leaves) {
  static const char *const kinds[] = {"static", "static",  "dynamic", "dynamic",
                                      "guided", "runtime", "auto"};
  enum { FIRST_DYNAMIC = 2, FIRST_WITHOUT_CHUNK = 5 };
  int kind = below(LENGTH(kinds));
  const char *modifier = "";
  if (chance(15))
    modifier = "monotonic: ";
  else if (kind >= FIRST_DYNAMIC && region->dependence == INDEPENDENT && chance(20))
    modifier = "nonmonotonic: ";
  else if (leaves & SIMD && chance(25))
    modifier = "simd: ";
  if (kind < FIRST_WITHOUT_CHUNK && chance(65))
    word("schedule(%s%s, %s)", modifier, kinds[kind], chunk_size());
  else
    word("schedule(%s%s)", modifier, kinds[kind]);
}

static void write_teams_clauses(void) {
  word("num_teams(%s)", clause_number(between(1, 4)));
  if (chance(40))
    word("thread_limit(%s)", clause_number(between(1, 3)));
}

static void write_parallel_clauses(void) {
  static const char *const policies[] = {"master", "close", "spread"};
  const char *size = clause_number(between(1, 5));
  if (chance(10))
    word("num_threads(%s, %s) safesync", size, clause_number(between(1, 3)));
  else
    word("num_threads(%s)", size);
  maybe_if("parallel");
  if (chance(5))
    word("proc_bind(%s)", PICK(policies));
}

static void write_for_clauses(const struct region *region, unsigned leaves) {
  if (region->nest.rectangular && region->dependence != SCAN && chance(85))
    write_schedule(region, leaves);
  if (region->dependence == ORDERED)
    word("ordered");
  if (region->dependence == DOACROSS)
    word("ordered(%d)", region->nest.depth);
}

static void write_task_clauses(const struct region *region, const char *leaf) {
  maybe_if(leaf);
  if (chance(10))
    word("final(%s)", clause_number(chance(50)));
  if (chance(10))
    word("priority(%s)", clause_number(below(4)));
  if (!region->has_inner_region && chance(10))
    word("untied");
  if (chance(25))
    word("threadset(%s)", chance(80) ? "omp_pool" : "omp_team");
  if (chance(10))
    word("transparent");
}

static void write_taskloop_clauses(const struct region *region) {
  write_task_clauses(region, "taskloop");
  if (region->nest.rectangular && chance(70)) {
    const char *clause = chance(50) ? "grainsize" : "num_tasks";
    const char *modifier = chance(25) && !only_openmp_5_0 ? "strict: " : "";
    word("%s(%s%s)", clause, modifier, chunk_size());
  }
  if (region->nogroup)
    word("nogroup");
}

static void write_simd_clauses(void) {
  int length = 1 << below(5);
  if (chance(25))
    word("simdlen(%d)", length);
  if (chance(25))
    word("safelen(%d)", length + below(4));
  maybe_if("simd");
}

static void write_loop_clauses(const struct region *region, unsigned leaves) {
  const struct nest *nest = &region->nest;
  if (nest->collapsed > 1)
    word("collapse(%d)", nest->collapsed);
  for (int level = 0; level < nest->depth; level++)
    if (nest->loops[level].declared_before)
      word("lastprivate(%s)", nest->loops[level].name);
  if (leaves & DISTRIBUTE && nest->rectangular && chance(60))
    word("dist_schedule(static%s)", chance(70) ? format(", %s", chunk_size()) : "");
  if (leaves & LOOP && !(region->chain.leaves & (PARALLEL | TEAMS)))
    word("bind(thread)");
  if (region->concurrent && (!(leaves & LOOP) || chance(30)))
    word("order(concurrent)");
}

// Whether the statement is valid without the directive too, as a metadirective needs.
static bool stands_alone(const struct region *region) {
  return region->chain.length == 1 && region->dependence == INDEPENDENT &&
         !region->has_inner_region && !(region->chain.leaves & (SECTIONS | TARGET | TEAMS));
}

bool write_directive(const struct region *region, int index) {
  unsigned leaves = region->chain.directives[index];
  bool is_variant = stands_alone(region) && chance(12);
  begin_directive();
  if (is_variant)
    word("metadirective when(user = {condition(%s)}:", clause_number(1));
  name_directive(leaves);
  if (leaves & TARGET)
    maybe_if("target");
  if (leaves & TEAMS)
    write_teams_clauses();
  if (leaves & PARALLEL)
    write_parallel_clauses();
  if (leaves & FOR)
    write_for_clauses(region, leaves);
  if (leaves & TASKLOOP)
    write_taskloop_clauses(region);
  if (leaves & TASK)
    write_task_clauses(region, "task");
  if (leaves & SIMD)
    write_simd_clauses();
  if (leaves & LOOP_LEAVES)
    write_loop_clauses(region, leaves);
  if (leaves & LOOP_LEAVES && region->dependence == SCAN)
    word("reduction(inscan, +: %s_total)", region->table);
  for (int i = 0; i < region->variable_count; i++)
    if (region->variables[i].clauses[index])
      word("%s", region->variables[i].clauses[index]);
  bool shares_work =
      leaves & (FOR | SECTIONS | SINGLE) && !(leaves & PARALLEL) && !(region->chain.leaves & SCOPE);
  bool nowait = (shares_work || leaves & (TARGET | SCOPE)) && chance(30);
  if (nowait && shares_work && chance(30))
    word("nowait(%s)", clause_number(chance(50)));
  else if (nowait)
    word("nowait");
  if (is_variant)
    word(")");
  end_directive();
  return nowait;
}
