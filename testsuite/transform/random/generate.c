// Usage: generate FIRST COUNT [c++]. Writes a program with a randomly transformed nest for each
// seed. In C++ some loops are over class iterators, or range-based.
// { dg-do compile }
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH = 3, MOST_STACKED = 3, MOST_LOOPS = 12, TEXT = 200 };

static const struct type {
  const char *name, *base; // Of the positions, if it is not an integer.
  __int128 least, most;
} types[] = {
    {"int", NULL, -(1LL << 31), (1LL << 31) - 1},
    {"unsigned", NULL, 0, (1LL << 32) - 1},
    {"signed char", NULL, -128, 127},
    {"unsigned short", NULL, 0, 65535},
    {"long", NULL, -(__int128)(1ULL << 63), (1ULL << 63) - 1},
    {"unsigned long", NULL, 0, ~0ULL},
    {"int *", "memory", 0, 399},
    {"cursor", "cells.begin()", 0, 399},
};
enum { SCALAR_TYPES = 7 };

static const struct construct {
  const char *text, *division;
  bool takes_lastprivate;
} constructs[] = {
    {"parallel for num_threads(THREADS) schedule(static, 1)", "DEALT", true},
    {"parallel for num_threads(THREADS) schedule(dynamic)", "ANY_ORDER", true},
    {"parallel for simd num_threads(THREADS)", "ANY_ORDER", true},
    {"parallel master taskloop num_threads(THREADS)", "ANY_ORDER", true},
    {"teams distribute parallel for num_teams(2)", "ANY_ORDER", true},
    {"simd", "ANY_ORDER", true},
    {"parallel loop num_threads(THREADS)", "ANY_ORDER", false},
};

static struct loop {
  const struct type *type;
  bool is_range_based;
  char header[TEXT];
  char directives[MOST_STACKED][TEXT]; // The innermost first.
} loops[DEPTH];

// As in nests.h: one for each loop of the nest so far.
static struct key {
  int axis;
  char steps[TEXT];
} keys[MOST_LOOPS + DEPTH];
static int depth, key_count;

// What the nest being made may have.
static struct { bool variable_bounds, classes, ranges; } allowed;
static bool is_cxx;

static int pick(int count) {
  return random() % count;
}

#define PICK(array) (&(array)[pick(sizeof(array) / sizeof *(array))])
#define APPEND(text, ...) snprintf((text) + strlen(text), TEXT - strlen(text), __VA_ARGS__)

// ---- Loops ----

static void append_value(struct loop *loop, __int128 value, bool is_constant) {
  if (loop->type->base)
    APPEND(loop->header, "%s + (long)", loop->type->base);
  else
    APPEND(loop->header, "(%s)", loop->type->name);
  APPEND(loop->header, "%s(%lluULL)", is_constant ? "" : "hidden", (unsigned long long)value);
}

// The loop often ends on the last value of its type.
static void make_header(int axis, bool is_constant) {
  struct loop *loop = &loops[axis];
  int count = pick(12) ? 1 + pick(14) : 0, sign = pick(3) ? 1 : -1, form = pick(3);
  loop->is_range_based = allowed.ranges && !pick(4);
  if (loop->is_range_based) {
    loop->type = &types[0];
    APPEND(loop->header, "v%d : numbers(%d)", axis, count);
    return;
  }
  loop->type = &types[allowed.classes && !pick(3) ? SCALAR_TYPES : pick(SCALAR_TYPES)];
  int step = form == 2 || pick(2) ? 1 : 2 + pick(3), slack = pick(step);
  __int128 end = sign > 0 ? loop->type->most - pick(2) * 40 : loop->type->least + pick(2) * 40;
  static const char *const tests[2][3] = {{">", ">=", "!="}, {"<", "<=", "!="}};
  APPEND(loop->header, "v%d = ", axis);
  append_value(loop, end - (__int128)sign * count * step, is_constant || pick(2));
  APPEND(loop->header, "; v%d %s ", axis, tests[sign > 0][form]);
  append_value(loop, end - (__int128)sign * (slack + (form == 1)), is_constant);
  APPEND(loop->header, "; v%d %c= %s(%d)", axis, sign > 0 ? '+' : '-',
         is_constant || form == 2 || pick(2) ? "" : "unit * ", step);
}

// ---- Transformations ----
//
// Each applies to the loops from `first` on, and returns how many a directive above may take.

static int divide(int first, int count, bool may_vary, char *text) {
  memmove(&keys[first + count], &keys[first], (key_count - first) * sizeof *keys);
  key_count += count;
  for (int i = 0; i < count; i++) {
    int size = 1 + pick(4);
    APPEND(keys[first + i].steps, "/%d", size);
    APPEND(keys[first + count + i].steps, "%%%d", size);
    APPEND(text, "%c%s(%d)", i ? ',' : '(', may_vary && !pick(5) ? "hidden" : "", size);
  }
  APPEND(text, ")");
  return count;
}

static int interchange(int first, int available, char *text) {
  int count = 2 + pick(available - 1), order[MOST_LOOPS + DEPTH] = {0};
  struct key before[MOST_LOOPS + DEPTH];
  memcpy(before, keys, sizeof keys);
  for (int i = 0; i < count; i++) {
    int other = pick(i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  bool is_default = count == 2 && order[0] == 1 && pick(2);
  APPEND(text, is_default ? "interchange" : "interchange permutation");
  for (int i = 0; i < count; i++) {
    keys[first + i] = before[first + order[i]];
    if (!is_default)
      APPEND(text, "%c%d%s", i ? ',' : '(', order[i] + 1, i + 1 == count ? ")" : "");
  }
  return available;
}

static int transform(int first, int available, char *text) {
  if (available > 1 && !pick(3))
    return interchange(first, available, text);
  if (key_count >= MOST_LOOPS || !pick(3)) {
    APPEND(text, "reverse");
    APPEND(keys[first].steps, "r");
    return available;
  }
  if (!pick(3)) {
    APPEND(text, "unroll partial");
    return divide(first, 1, false, text);
  }
  APPEND(text, "tile sizes");
  return divide(first, 1 + pick(available < DEPTH ? available : DEPTH), allowed.variable_bounds,
                text);
}

// Returns how many loops the whole nest offers to a construct.
static int make_nest(void) {
  memset(loops, 0, sizeof loops);
  depth = key_count = 1 + pick(DEPTH);
  for (int axis = 0; axis < depth; axis++)
    keys[axis] = (struct key){axis, ""};
  int available = 0;
  for (int axis = depth - 1; axis >= 0; axis--) {
    make_header(axis, !allowed.variable_bounds || !pick(4));
    available++;
    for (int i = 0; i < MOST_STACKED && (axis ? !pick(3) : !i || pick(3)); i++)
      available = transform(axis, available, loops[axis].directives[i]);
  }
  return available;
}

// ---- Tests ----

static void print_header(const struct loop *loop, bool declares) {
  printf("  for (%s %s)\n", declares || loop->is_range_based ? loop->type->name : "", loop->header);
}

static void print_nest(bool declares) {
  for (struct loop *loop = loops; loop < loops + depth; loop++) {
    for (int i = MOST_STACKED - 1; i >= 0; i--)
      if (*loop->directives[i])
        printf("#pragma omp %s\n", loop->directives[i]);
    print_header(loop, declares);
  }
  for (int axis = 0; axis < DEPTH; axis++)
    printf(axis < depth ? "%snumber_of(v%d)" : "%s0", axis ? ", " : "    visit(", axis);
  puts(");");
}

static void print_serial_results(void) {
  for (int axis = 0; axis < depth; axis++)
    printf("  %1$s v%2$d = %3$s;\n  %1$s start%2$d = v%2$d;\n", loops[axis].type->name, axis,
           loops[axis].type->base == types[SCALAR_TYPES].base ? "cells.begin()" : "0");
  for (int axis = 0; axis < depth; axis++)
    print_header(&loops[axis], false);
  puts("    continue;");
  for (int axis = 0; axis < depth; axis++) {
    printf("  %1$s final%2$d = v%2$d;\n", loops[axis].type->name, axis);
    print_header(&loops[axis], false);
    printf("    expect(%1$d, number_of(v%1$d));\n  v%1$d = start%1$d;\n", axis);
  }
  for (int axis = depth; axis < DEPTH; axis++)
    printf("  expect(%d, 0);\n", axis);
}

static void print_checks(const struct construct *construct, int collapsed, bool declares) {
  printf("  const struct key keys[] = {");
  for (int i = 0; i < key_count; i++)
    printf("{%d, \"%s\"}, ", keys[i].axis, keys[i].steps);
  printf("};\n  end_nest(%s, %d, keys, %d);\n", construct ? construct->division : "SERIAL",
         collapsed, key_count);
  for (int axis = 0; !declares && axis < depth; axis++)
    printf("  CHECK(v%1$d == final%1$d || %2$s);\n", axis,
           construct || is_cxx ? "!nest.visits" : "0");
}

static void print_test(int seed) {
  srandom(seed);
  const struct construct *construct = pick(2) ? PICK(constructs) : NULL;
  bool is_full = !construct && !pick(6);
  bool declares = !pick(3) || (construct && !construct->takes_lastprivate);
  allowed.variable_bounds = !is_full;
  allowed.classes = is_cxx && !is_full && !(construct && strstr(construct->text, "simd"));
  allowed.ranges = allowed.classes && declares;
  int collapsed = 1 + pick(make_nest());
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
  print_nest(declares);
  print_checks(construct, collapsed, declares);
  puts("}\n");
}

int main(int argc, char **argv) {
  is_cxx = argc == 4 && strcmp(argv[3], "c++") == 0;
  if (argc != 3 + is_cxx) {
    fputs("usage: generate FIRST COUNT [c++]\n", stderr);
    return 2;
  }
  int first = strtol(argv[1], NULL, 10), end = first + strtol(argv[2], NULL, 10);
  puts("#include \"nests.h\"\n");
  for (int seed = first; seed < end; seed++)
    print_test(seed);
  puts("int main(void) {");
  for (int seed = first; seed < end; seed++)
    printf("  seed_%d();\n", seed);
  puts("}");
}
