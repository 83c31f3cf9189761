// Usage: instructions TABLE PTX-FILE
// Makes a kernel of each line of the table, and checks what it computes.
#include "harness.h"

// The result is in whichever of %h, %r, %d and %p the line names after its arrow.
static void write_kernel(FILE *file, int number, const char *statements, char result) {
  fprintf(file,
          ".entry k%d(.param .u64 out) {\n.reg .b16 %%h, %%i; .reg .b32 %%r, %%s;"
          ".reg .b64 %%d, %%e, %%out; .reg .pred %%p, %%q;\n%s;\n%s"
          "ld.param.u64 %%out, [out]; st.b64 [%%out], %%d;\n}\n",
          number, statements,
          result == 'h'   ? "cvt.u64.u16 %d, %h;"
          : result == 'r' ? "cvt.u64.u32 %d, %r;"
          : result == 'p' ? "selp.b64 %d, 1, 0, %p;"
                          : "");
}

static uint64_t expected[1000];

static int translate(const char *table_name, const char *ptx_name) {
  FILE *table = fopen(table_name, "r"), *ptx = fopen(ptx_name, "w");
  CHECK(table && ptx);
  fputs(PREAMBLE, ptx);
  char line[300];
  int number = 0;
  while (fgets(line, sizeof line, table)) {
    number++;
    if (*line == '#' || *line == '\n')
      continue;
    char *arrow = strstr(line, " -> %");
    CHECK(arrow && number < 1000);
    *arrow = 0;
    expected[number] = strtoull(arrow + 6, NULL, 16);
    write_kernel(ptx, number, line, arrow[5]);
  }
  fclose(table), fclose(ptx);
  return number;
}

int main(int count, char **arguments) {
  CHECK(count == 3);
  int lines = translate(arguments[1], arguments[2]), run = 0, wrong = 0;
  start();
  CUmodule module;
  OK(cuModuleLoad(&module, arguments[2]));
  CUdeviceptr out = zeroed(8);
  for (int number = 1; number <= lines; number++) {
    char name[16];
    CUfunction kernel;
    snprintf(name, sizeof name, "k%d", number);
    if (cuModuleGetFunction(&kernel, module, name))
      continue;
    uint64_t got;
    OK(launch(kernel, 1, 1, NULL, out));
    OK(cuMemcpyDtoH_v2(&got, out, sizeof got));
    run++;
    if (got != expected[number])
      wrong++, printf("line %d: %lx, not %lx\n", number, got, expected[number]);
  }
  printf("%d instructions, %d wrong\n", run, wrong);
  return wrong || run < 100;
}
