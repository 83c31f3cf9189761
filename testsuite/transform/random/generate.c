// Usage: generate FIRST COUNT. Writes a program with a randomly transformed nest for each seed.
// { dg-do compile }
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH = 3, MOST_STACKED = 2, TEXT = 200 };

static const struct type {
  const char *name;
  __int128 least, most;
} types[] = {
    {"int", -(1LL << 31), (1LL << 31) - 1},
    {"unsigned", 0, (1LL << 32) - 1},
    {"signed char", -128, 127},
    {"unsigned short", 0, 65535},
    {"long", -(__int128)(1ULL << 63), (1ULL << 63) - 1},
    {"unsigned long", 0, ~0ULL},
    {"int *", 0, 399},
};

static const struct construct {
  const char *text, *division;
  bool takes_lastprivate;
} constructs[] = {
    {"parallel for num_threads(THREADS) schedule(static, 1)", "DEALT", true},
    {"parallel for num_threads(THREADS) schedule(dynamic)", "ANY_ORDER", true},
    {"parallel for simd num_threads(THREADS)", "ANY_ORDER", true},
    {"parallel masked taskloop num_threads(THREADS)", "ANY_ORDER", true},
    {"teams distribute parallel for num_teams(2)", "ANY_ORDER", true},
    {"simd", "ANY_ORDER", true},
    {"parallel loop num_threads(THREADS)", "ANY_ORDER", false},
};

static struct loop {
  const struct type *type;
  char header[TEXT];
  char directives[MOST_STACKED][TEXT]; // The innermost first.
} loops[DEPTH];

// As in nests.h.
static struct key { int axis, divisor; } keys[DEPTH * (1 + DEPTH * MOST_STACKED)];
static int depth, key_count;

static int pick(int count) {
  return random() % count;
}

#define PICK(array) (&(array)[pick(sizeof(array) / sizeof *(array))])
#define APPEND(text, ...) snprintf((text) + strlen(text), TEXT - strlen(text), __VA_ARGS__)

static void append_value(struct loop *loop, __int128 value, bool is_constant) {
  if (strchr(loop->type->name, '*'))
    APPEND(loop->header, "memory + ");
  else
    APPEND(loop->header, "(%s)", loop->type->name);
  APPEND(loop->header, "%s(%lluULL)", is_constant ? "" : "hidden", (unsigned long long)value);
}

// The loop often ends on the last value of its type.
static void make_header(int axis, bool is_constant) {
  struct loop *loop = &loops[axis];
  loop->type = PICK(types);
  int count = pick(12) ? 1 + pick(14) : 0, sign = pick(3) ? 1 : -1, form = pick(3);
  int step = form == 2 ? 1 : 1 + pick(4), slack = pick(step);
  __int128 end = sign > 0 ? loop->type->most - pick(2) * 40 : loop->type->least + pick(2) * 40;
  static const char *const tests[2][3] = {{">", ">=", "!="}, {"<", "<=", "!="}};
  APPEND(loop->header, "v%d = ", axis);
  append_value(loop, end - (__int128)sign * count * step, is_constant || pick(2));
  APPEND(loop->header, "; v%d %s ", axis, tests[sign > 0][form]);
  append_value(loop, end - (__int128)sign * (slack + (form == 1)), is_constant);
  APPEND(loop->header, "; v%d %c= %s(%d)", axis, sign > 0 ? '+' : '-',
         is_constant || form == 2 || pick(2) ? "" : "(int)hidden", step);
}

// Adds a transformation of the loops from `axis` on, and returns how many it generates.
static int transform(int axis, int available, char *text) {
  bool is_tile = pick(3);
  int count = is_tile ? 1 + pick(available) : 1;
  memmove(&keys[axis + count], &keys[axis], (key_count - axis) * sizeof *keys);
  key_count += count;
  APPEND(text, "#pragma omp %s", is_tile ? "tile sizes" : "unroll partial");
  for (int i = 0; i < count; i++) {
    int size = 1 + pick(4);
    keys[axis + i].divisor *= size;
    APPEND(text, "%c%d", i ? ',' : '(', size);
  }
  APPEND(text, ")\n");
  return count;
}

// Returns how many loops the whole nest offers to a construct.
static int make_nest(bool is_constant) {
  memset(loops, 0, sizeof loops);
  depth = key_count = 1 + pick(DEPTH);
  for (int axis = 0; axis < depth; axis++)
    keys[axis] = (struct key){axis, 1};
  int available = 0;
  for (int axis = depth - 1; axis >= 0; axis--) {
    make_header(axis, is_constant || !pick(4));
    available++;
    for (int i = 0; i < MOST_STACKED && pick(3) > (axis > 0); i++)
      available = transform(axis, available, loops[axis].directives[i]);
  }
  return available;
}

static void print_nest(bool is_transformed, bool declares) {
  for (struct loop *loop = loops; loop < loops + depth; loop++) {
    for (int i = MOST_STACKED - 1; is_transformed && i >= 0; i--)
      fputs(loop->directives[i], stdout);
    printf("  for (%s %s)\n", declares ? loop->type->name : "", loop->header);
  }
  for (int axis = 0; is_transformed && axis < DEPTH; axis++)
    printf(axis < depth ? "%s(long long)v%d" : "%s0", axis ? ", " : "    visit(", axis);
  puts(is_transformed ? ");" : "    continue;");
}

static void print_serial_results(void) {
  for (int axis = 0; axis < depth; axis++)
    printf("  %s v%d = 0;\n", loops[axis].type->name, axis);
  print_nest(false, false);
  for (int axis = 0; axis < DEPTH; axis++)
    if (axis < depth)
      printf("  %1$s final%2$d = v%2$d;\n  for (%3$s)\n    expect(%2$d, (long long)v%2$d);\n"
             "  v%2$d = 0;\n",
             loops[axis].type->name, axis, loops[axis].header);
    else
      printf("  expect(%d, 0);\n", axis);
}

static void print_test(int seed) {
  srandom(seed);
  const struct construct *construct = pick(2) ? PICK(constructs) : NULL;
  bool is_full = !construct && !pick(6);
  bool declares = !pick(3) || (construct && !construct->takes_lastprivate);
  int collapsed = 1 + pick(make_nest(is_full));
  printf("static void seed_%d(void) {\n  begin_nest();\n", seed);
  print_serial_results();
  if (construct) {
    printf("#pragma omp %s collapse(%d)", construct->text, collapsed);
    for (int axis = 0; !declares && axis < depth; axis++)
      printf(" lastprivate(v%d)", axis);
    puts("");
  } else if (is_full || !pick(6)) {
    printf("#pragma omp unroll %s\n", is_full ? "full" : "");
  }
  print_nest(true, declares);
  printf("  end_nest(%s, %d, (struct key[]){", construct ? construct->division : "SERIAL",
         collapsed);
  for (int i = 0; i < key_count; i++)
    printf("{%d, %d}, ", keys[i].axis, keys[i].divisor);
  printf("}, %d);\n", key_count);
  for (int axis = 0; !declares && axis < depth; axis++)
    printf("  CHECK(v%1$d == final%1$d%2$s);\n", axis, construct ? " || !nest.visits" : "");
  puts("}\n");
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  int first = strtol(argv[1], NULL, 10), end = first + strtol(argv[2], NULL, 10);
  puts("#include \"nests.h\"\n");
  for (int seed = first; seed < end; seed++)
    print_test(seed);
  puts("int main(void) {");
  for (int seed = first; seed < end; seed++)
    printf("  seed_%d();\n", seed);
  puts("}");
}
