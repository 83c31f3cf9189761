// Short loops that the optimiser is tempted by: a region's hashing keeps it from most loops. Each
// reads `lane_in`, which holds numbers from 0 to 15, and writes `lane_out`.

#include "generator.h"

static void open_loop(void) {
  open_block("for (int i = 0; i < %s; i++) {", clause_number(between(33, 250)));
}

static const char *lane_directive(bool must_be_simd) {
  static const char *const directives[] = {
      "simd",
      "simd",
      "simd safelen(8)",
      "simd simdlen(16)",
      "parallel for simd num_threads(3)",
      "taskloop simd",
      "parallel loop num_threads(2)",
  };
  return directives[below(LENGTH(directives) - must_be_simd)];
}

// Four ints, as `type` declares them and `name` + `path` + `[k]` reaches them.
static const struct storage {
  const char *type, *suffix, *path;
} storages[] = {
    {"int", "[4]", ""},
    {"quad", "", ""},
    {"boxed", "", ".cells"},
    {"int", "[(int)hide(4)]", ""},
};

// Sets one cell and reads it back, by ways that the compiler cannot tell are the same.
static void use_cells(const char *cells) {
  if (chance(50)) {
    line("%s[lane_in[i] & 3] = i;", cells);
    line("lane_out[i] = %s[lane_copy[i] & 3];", cells);
  } else {
    line("put(i + lane_in[i], (int *)&%s[1]);", cells);
    line("lane_out[i] = get((int *)&%s[1]);", cells);
  }
}

static void write_private_cells(void) {
  const struct storage *storage = &PICK(storages);
  const char *declaration = format("%s own%s;", storage->type, storage->suffix);
  bool by_clause = chance(50);
  if (by_clause)
    line("%s", declaration);
  line("#pragma omp %s%s", lane_directive(false), by_clause ? " private(own)" : "");
  open_loop();
  if (!by_clause)
    line("%s", declaration);
  use_cells(format("own%s", storage->path));
  close_block();
}

static void write_unnamed_cells(void) {
  static const char *const bodies[] = {
      "int own; put(lane_in[i], &own); lane_out[i] = own + i;",
      "int own = lane_in[i] + i; lane_out[i] = get(&own);",
      "lane_out[i] = get(&(int){lane_in[i] + i});",
      "lane_out[i] = through_scalar(lane_in[i] + i);",
      "lane_out[i] = through_array(i, lane_in[i], lane_copy[i]);",
  };
  line("#pragma omp %s", lane_directive(false));
  open_loop();
  line("%s", PICK(bodies));
  close_block();
}

static void write_histogram(void) {
  line(chance(50) ? "quad seen = {0};" : "int seen[4] = {0};");
  line("#pragma omp %s reduction(+ : seen)", lane_directive(true));
  open_loop();
  line("seen[lane_in[i] & 3] += i;");
  close_block();
  line("EACH_ELEMENT lane_out[e] = seen[e];");
}

// One thread, so that the copy goes through the serial loop's values.
static void write_extreme(void) {
  static const char *const updates[] = {
      "if (x > most) most = x;",     "if (!(x <= most)) most = x;", "most = most > x ? most : x;",
      "most = most < x ? x : most;", "most = x < most ? most : x;",
  };
  line("%s most = -1;", chance(50) ? "float" : "double");
  line("#pragma omp parallel num_threads(1) reduction(max : most)");
  open_block("{");
  line("most = -1;");
  open_loop();
  line("__typeof__(most) x = lane_real[i];");
  line("%s", PICK(updates));
  if (chance(40))
    line("lane_out[i] = most == most ? (int)most : 99;");
  close_block();
  line("lane_out[255] = most == most ? (int)most : 99;");
  close_block();
}

static void write_conditional(void) {
  static const char *const assignments[] = {
      "p = lane_out + i;",
      "*&p = lane_out + i;",
      "{ int **volatile to = &p; *to = lane_out + i; }",
      "__asm__(\"\" : \"=r\"(p) : \"0\"(lane_out + i));",
  };
  line("int spare[256], *p = spare;");
  line("#pragma omp parallel for num_threads(3) schedule(static, %d) firstprivate(p) "
       "lastprivate(conditional : p)",
       between(1, 9));
  open_loop();
  line("if (i == %d) %s", below(16), PICK(assignments));
  line("if (i == %d) *p = 0;", between(16, 32));
  close_block();
  line("lane_out[255] = p == spare ? -1 : p - lane_out;");
}

static void write_alias(void) {
  static const char *const disguises[] = {"as_wide(own)", "as_real(own)",
                                          "(u64)half(own, 32) << 32 | half(own, 0)"};
  line("int own[256] = {0}, *same = (int *)(u64)(%s);", PICK(disguises));
  line("#pragma omp parallel for num_threads(1)");
  open_loop();
  line("own[i + 1] = same[i] + lane_in[i];");
  close_block();
  line("lane_out[0] = own[32];");
}

void write_kernel(const char *key) {
  static void (*const kernels[])(void) = {
      write_private_cells, write_private_cells, write_unnamed_cells, write_unnamed_cells,
      write_histogram,     write_extreme,       write_conditional,   write_alias,
      write_shape,         write_shape,         write_shape,         write_shape,
  };
  line("fill_lanes(%s);", key);
  open_block("{");
  PICK(kernels)();
  close_block();
  line("%s = mix_lanes(%s);", key, key);
}
