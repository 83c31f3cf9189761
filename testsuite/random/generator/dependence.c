// Loops whose iterations depend on one another: scans and doacross loops. Both fill a table with a
// cell per iteration.

#include "generator.h"

// How many cells apart two successive iterations of a loop are.
static int stride(const struct nest *nest, int level) {
  int cells = 1;
  for (int inner = level + 1; inner < nest->depth; inner++)
    cells *= nest->loops[inner].trips;
  return cells;
}

static const char *cell_number(const struct nest *nest) {
  const char *sum = "0";
  for (int level = 0; level < nest->depth; level++)
    sum = format("%s + %s * %d", sum, logical_index(&nest->loops[level]), stride(nest, level));
  return sum;
}

void declare_table(struct region *region) {
  region->table = fresh_name("table");
  line("u64 %s[%d] = {0};", region->table, region->nest.iterations + 1);
  if (region->dependence == SCAN)
    line("%s %s_total = 5;", chance(50) ? "u64" : "unsigned char", region->table);
}

static void write_input_phase(const struct region *region) {
  open_block("{");
  line("%s_total += %s;", region->table, declare_key(region));
  close_block();
}

static void write_scan_phase(const struct region *region) {
  line("%s[%s] = %s_total;", region->table, cell_number(&region->nest), region->table);
}

void write_scan_body(const struct region *region) {
  bool inclusive = chance(50);
  (inclusive ? write_input_phase : write_scan_phase)(region);
  line("#pragma omp scan %s(%s_total)", inclusive ? "inclusive" : "exclusive", region->table);
  (inclusive ? write_scan_phase : write_input_phase)(region);
}

// The iteration vector one step back in the loop at `level`.
static const char *sink_vector(const struct nest *nest, int level) {
  const char *vector = "";
  for (int i = 0; i < nest->depth; i++) {
    const struct loop *loop = &nest->loops[i];
    vector = format("%s%s%s", vector, i ? ", " : "", loop->name);
    if (i == level)
      vector = format("%s %c %d", vector, loop->descends ? '+' : '-', (int)loop->step);
  }
  return vector;
}

void write_doacross_step(const struct region *region, const char *key) {
  const struct nest *nest = &region->nest;
  const char *cell = fresh_name("cell");
  line("int %s = %s;", cell, cell_number(nest));
  for (int level = 0; level < nest->depth; level++) {
    // The offset must be an integer constant, which a huge step would not fit.
    if (nest->loops[level].step > INT32_MAX || chance(20))
      continue;
    line("#pragma omp ordered depend(sink: %s)", sink_vector(nest, level));
    line("if (%s > 0) MIX(%s, %s[%s - %d]);", logical_index(&nest->loops[level]), key,
         region->table, cell, stride(nest, level));
  }
  line("%s[%s] = %s;", region->table, cell, key);
  line("#pragma omp ordered depend(source)");
}

void observe_table(const struct region *region) {
  line("for (int cell = 0; cell <= %d; cell++) MIX(%s, %s[cell]);", region->nest.iterations,
       region->outer_key, region->table);
  if (region->dependence == SCAN)
    line("MIX(%s, %s_total);", region->outer_key, region->table);
}
