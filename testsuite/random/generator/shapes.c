// The shapes of loop that fusion, prefetching, versioning and small teams look for. Like the other
// kernels, each reads `lane_in` and writes `lane_out`.

#include "generator.h"

static const char *team(void) {
  return format("num_threads(%d)", between(2, 11));
}

// Each writes its own row of one grid, and may read any row of the others.
static void write_row_loop(const char *directive, int rows) {
  static const char *const places[] = {"[i][j]",     "[i][j]",     "[i][7 - j]",
                                       "[i + 1][j]", "[i - 1][j]", "[j][i & 7]"};
  int to = below(3);
  line("#pragma omp %s private(t)", directive);
  open_block("for (int i = 1; i < %d; i++) {", chance(90) ? rows : rows - 1);
  open_block("for (int j = 0; j < 8; j++) {");
  line("t = grid%d%s + %d;", (to + between(1, 2)) % 3, PICK(places), below(9));
  line("%sgrid%d[i][j] = (3 * grid%d[i][j / 2] + t) %% 1000;", chance(20) ? "if (t & 1) " : "", to,
       to);
  close_block();
  close_block();
}

static void write_rows(void) {
  int rows = between(3, 31);
  bool is_one_region = chance(50);
  line("static int grid0[32][8], grid1[32][8], grid2[32][8];");
  line("int t;");
  line("for (int i = 0; i < 256; i++)");
  line("  grid0[i / 8][i %% 8] = lane_in[i], grid1[i / 8][i %% 8] = i, grid2[i / 8][i %% 8] = 1;");
  if (is_one_region)
    line("#pragma omp parallel %s", team());
  open_block("{");
  for (int loops = between(2, 5); loops > 0; loops--)
    write_row_loop(is_one_region ? "for" : "parallel for", rows);
  close_block();
  line("for (int i = 0; i < 256; i++)");
  line("  lane_out[i] = grid0[i / 8][i %% 8] + 3 * grid1[i / 8][i %% 8] + 7 * grid2[i / 8][i %% "
       "8];");
}

// A wide index that the body narrows, and that may wrap on the way.
static void write_narrowed(void) {
  static const char *const types[] = {"int", "unsigned", "short", "unsigned char"};
  static const char *const starts[] = {"0", "0x7fffffc0", "0xffffffc0", "0x100000000", "-64"};
  const char *type = PICK(types);
  line("long start = (long)hide(%s), *sizes = &(long){%s};", PICK(starts),
       clause_number(between(1, 250)));
  line("#pragma omp parallel for %s", team());
  open_block("for (long i = start; i < start + *sizes; i++) {");
  line("%s narrow = i;", type);
  line("lane_out[(%s)((unsigned)narrow - (unsigned)start)] = lane_in[i - start] + (narrow < 0) + "
       "(narrow & 15);",
       type);
  close_block();
}

// Within one thread's share, two pointers may overlap by any distance.
static void write_overlap(void) {
  line("int *to = lane_out + (int)hide(%d), *from = (int *)(u64)hide((u64)(lane_out + %d));",
       below(12), below(12));
  line("int scale = %d, *later;", between(1, 3));
  line("#pragma omp parallel for num_threads(1)");
  line("for (int i = 0; i < %s; i++)", clause_number(between(1, 240)));
  line("  to[i] = (scale * from[i] + lane_in[i]) & 1023;");
  line("later = &scale, put(get(later), lane_out + 255);");
}

static void write_sparse_rows(void) {
  line("int starts[17] = {0}, total = 0;");
  line("for (int i = 0; i < 16; i++)");
  line("  starts[i + 1] = starts[i] + lane_in[i];");
  line("#pragma omp parallel for %s reduction(+ : total)", team());
  open_block("for (int i = 0; i < %s; i++) {", clause_number(between(1, 16)));
  line("int sum = 0;");
  line(chance(50) ? "for (int j = starts[i]; j < starts[i + 1]; j++)"
                  : "for (int j = 16 * i; j < 16 * i + 16; j++)");
  line("  sum += lane_in[j] * lane_copy[lane_in[j]];");
  line("total += lane_out[i] = sum;");
  close_block();
  line("lane_out[255] = total;");
}

// What is stored depends only on the bucket, as the order within one is open.
static void write_scatter(void) {
  bool is_atomic = chance(50);
  int count = between(1, 256);
  line("int cursors[17] = {0};");
  line("for (int i = 0; i < %d; i++)", count);
  line("  for (int k = lane_in[i] + 1; k <= 16; k++) cursors[k]++;");
  line("#pragma omp parallel for %s", is_atomic ? team() : "num_threads(1)");
  line("for (int i = 0; i < %s; i++)", clause_number(count));
  line("  lane_out[%s] = lane_in[i] + 1;",
       is_atomic ? "__atomic_fetch_add(&cursors[lane_in[i]], 1, __ATOMIC_RELAXED)"
                 : "cursors[lane_in[i]]++");
}

void write_shape(void) {
  static void (*const shapes[])(void) = {write_rows,    write_rows,        write_narrowed,
                                         write_overlap, write_sparse_rows, write_scatter};
  PICK(shapes)();
}
