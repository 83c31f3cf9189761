// SPDX-License-Identifier: GPL-3.0-or-later
// Writes the linked module, and the C file that registers it with the host's runtime.
#include <search.h>
#include <string.h>
#include <sys/param.h>

#include "link.h"

// The first in which a kernel can take its parameter's address.
enum { LEAST_VERSION = 77, MOST_THREADS = 1024 };

// C has no way to ask for shared memory, so the device's runtime does so by a variable's name. An
// instruction says which memory it means only where it names the variable.
static void write_line(FILE *out, const struct module *module, const char *line) {
  line = with_linked_names(module, line);
  fputs(strstr(line, "omp_lite_shared_") ? replaced(line, ".global", ".shared") : line, out);
}

static void write_head(FILE *out, const struct symbol *symbol) {
  const char *head = symbol->head;
  if (symbol->kernel)
    return (void)fputs(head, out);
  if (symbol->is_function || strstr(symbol->name, "omp_lite_shared_"))
    head = replaced(replaced(head, ".visible ", ""), ".weak ", "");
  write_line(out, symbol->module, head);
}

static int by_text(const void *a, const void *b) {
  return strcmp(a, b);
}

// Each of the driver's functions may be declared in several modules.
static void write_declarations(FILE *out, const struct program *program) {
  void *declared = NULL;
  FOR_EACH (const struct symbol *, symbol, program->symbols)
    if (symbol->is_function && !symbol->kernel &&
        *(const char **)tsearch(symbol->linked_name, &declared, by_text) == symbol->linked_name) {
      write_head(out, symbol);
      fputs(";\n", out);
    }
  fprintf(out, ".shared .align 8 .u64 " STACK_POINTERS "[%d];\n", MOST_THREADS);
  fputs(".extern .shared .align 16 .b8 omp_lite_team_memory[];\n", out);
  FOR_EACH (const struct symbol *, symbol, program->symbols)
    if (!symbol->is_function) {
      write_head(out, symbol);
      fputs(";\n", out);
    }
}

static void write_function(FILE *out, const struct symbol *function) {
  fputc('\n', out);
  write_head(out, function);
  fputs("\n{\n", out);
  FOR_EACH (const char *, line, function->lines)
    if (*line != '/') {
      write_line(out, function->module, line);
      fputc('\n', out);
    }
  fputs("}\n", out);
}

char *write_module(const struct program *program) {
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  unsigned version = MAX(program->own->version, LEAST_VERSION);
  fprintf(out, "// Linked by omp-lite\n.version %u.%u\n.target sm_%u\n.address_size 64\n",
          version / 10, version % 10, program->own->architecture);
  FOR_EACH (const char *, file, program->own->files)
    fprintf(out, "%s\n", file);
  write_declarations(out, program);
  FOR_EACH (const struct symbol *, symbol, program->symbols)
    if (symbol->is_function && symbol->is_defined)
      write_function(out, symbol);
  fclose(out);
  return text;
}

// ---- The host's side ----

static void write_string(FILE *out, const char *text) {
  fputc('"', out);
  for (; *text; text++)
    if (*text == '\n')
      fputs("\\n\"\n\"", out);
    else if (strchr("\"\\?", *text) || (unsigned char)*text < ' ')
      fprintf(out, "\\%03o", *text);
    else
      fputc(*text, out);
  fputc('"', out);
}

// The structures are those of gpu_image.h, which is not installed.
void write_registration(FILE *out, const struct program *program, const char *ptx,
                        unsigned requirements) {
  _Static_assert(sizeof(struct gpu_kernel) == 32 && sizeof(struct gpu_image) == 40, "");
  fputs("static const struct { const char *name; unsigned fields[6]; } kernels[] = {\n", out);
  FOR_EACH (const struct symbol *, function, program->kernels) {
    const struct gpu_kernel *k = function->kernel;
    fprintf(out, "{\"%s\", {%u, %u, %u, %u, %u, %u}},\n", k->name, k->mode, k->flags, k->words,
            k->record_size, k->partial_size, k->parameter_size);
  }
  fputs("{0}};\nstatic const char *const variables[] = {\n", out);
  FOR_EACH (const struct symbol *, variable, program->variables)
    fprintf(out, "\"%s\",\n", variable->linked_name);
  fputs("0};\nstatic const struct { const void *pointers[3]; unsigned fields[3]; } image = {{\n",
        out);
  write_string(out, ptx);
  fprintf(out, ", kernels, variables}, {%zu, %zu, %u}};\n", program->kernels.count,
          program->variables.count, requirements);
  fputs("extern const void *const __OFFLOAD_TABLE__[];\n", out);
  for (int ends = 0; ends < 2; ends++)
    fprintf(out,
            "void GOMP_offload_%1$sregister_ver(unsigned, const void *, int, const void *);\n"
            "__attribute__((%2$s)) static void %1$sregister_image(void) {\n"
            "GOMP_offload_%1$sregister_ver(%3$d, __OFFLOAD_TABLE__, %4$d, &image);\n}\n",
            ends ? "un" : "", ends ? "destructor" : "constructor", GPU_IMAGE_VERSION,
            GPU_IMAGE_TYPE);
}
