// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a region's function the kernel itself, as the driver's compiler inlines nothing. The kernel
// sets up only those parts of the runtime that the region can reach. gpu/runtime/entry.h has the
// other side of this.
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "link.h"
#include "runtime/entry.h"

// The plugin's mark is "kernel MODE WORDS RECORD-SIZE". A region that stock GCC compiled has none.
struct gpu_kernel *describe_kernel(const struct symbol *function, const char *name) {
  struct gpu_kernel *kernel = zeroed(sizeof *kernel);
  *kernel = (struct gpu_kernel){.name = name, .mode = GPU_GENERIC};
  size_t size = sizeof(uint64_t);
  char *mark = (char *)find_mark(function, "kernel");
  if (mark)
    kernel->mode = strtoul(mark, &mark, 10);
  if (mark && !starts_with(mark, " */")) {
    kernel->flags = GPU_WORDS_IN_PARAMETER;
    kernel->words = strtoul(mark, &mark, 10);
    kernel->record_size = strtoul(mark, &mark, 10);
    size = gpu_record_offset(kernel->words) + kernel->record_size;
  }
  kernel->parameter_size = sizeof(struct gpu_launch) + size;
  return kernel;
}

static bool could_be_forked(const struct symbol *symbol) {
  return symbol->is_address_taken &&
         strstr(symbol->head, format(".func %s (.param.u64 %%in_ar0)", symbol->name));
}

// Lists the functions that its workers may be told to run, and returns what those may do.
static unsigned list_forked(struct symbol *function, struct list *forked) {
  struct list reached = {0};
  list_reached(function, &reached);
  unsigned properties = 0;
  FOR_EACH (struct symbol *, symbol, reached)
    if (could_be_forked(symbol)) {
      append(forked, symbol);
      properties |= symbol->properties;
    }
  return properties;
}

// A function whose address is taken must save registers by the standard convention, in local
// memory, on every call. One that only workers call can be known by a number that is no address.
static const char *name_for_workers(struct symbol *function) {
  static int numbers;
  if (!function->forked_number && find_mark(function, "forked"))
    function->forked_number = format("%d", --numbers);
  return function->forked_number ?: function->name;
}

void number_forked(struct symbol *function) {
  for (size_t at = 0; at < function->lines.count; at++) {
    const char *line = function->lines.items[at];
    struct instruction move;
    if (!starts_with(line, "mov.u64") || !read_instruction(line, &move) || move.count != 2)
      continue;
    struct symbol *source = find_symbol(function->module, move.operands[1]);
    if (source && source->is_function)
      function->lines.items[at] =
          format("mov.u64 %s, %s;", move.operands[0], name_for_workers(source));
  }
}

static void set_flags(struct symbol *function, unsigned of_workers) {
  struct gpu_kernel *kernel = function->kernel;
  unsigned properties = function->properties;
  bool is_generic = kernel->mode == GPU_GENERIC;
  kernel->partial_size = function->partial_size;
  kernel->flags |= properties & USES_LEAGUE ? GPU_USES_LEAGUE : 0;
  kernel->flags |= properties & RECURSES ? GPU_RECURSES : 0;
  kernel->flags |= properties & FORKS && is_generic ? GPU_FORKS : 0;
  if (properties & USES_STACK)
    kernel->flags |= !is_generic || (properties & FORKS && of_workers & USES_STACK)
                         ? GPU_STACK_PER_THREAD
                         : GPU_STACK_PER_BLOCK;
}

static void start_stack(FILE *out, bool is_per_thread) {
  fprintf(out,
          "{\n.reg.u32 %%thread, %%count, %%number;\n.reg.u64 %%stack_number, %%at, %%size;\n");
  fprintf(out, "%s\n", thread_index_code("%thread"));
  fprintf(out, "%s\n",
          replaced(replaced(thread_index_code("%number"), "%tid", "%ctaid"), "%ntid", "%nctaid"));
  for (const char *axis = is_per_thread ? "xyz" : ""; *axis; axis++)
    fprintf(out, "mov.u32 %%count, %%ntid.%c;\nmul.lo.u32 %%number, %%number, %%count;\n", *axis);
  if (is_per_thread)
    fputs("add.u32 %number, %number, %thread;\n", out);
  fprintf(out,
          "add.u32 %%number, %%number, 1;\n"
          "ld.param.u32 %%count, [%%launch+%zu];\n"
          "ld.param.u64 %%at, [%%launch+%zu];\n"
          "mad.wide.u32 %%size, %%number, %%count, %%at;\n"
          "mov.u64 %%at, " STACK_POINTERS ";\n"
          "mad.wide.u32 %%at, %%thread, 8, %%at;\n"
          "st.shared.u64 [%%at], %%size;\n}\n",
          offsetof(struct gpu_launch, stack_size), offsetof(struct gpu_launch, stacks));
}

static void start_team(FILE *out, const struct symbol *function) {
  fprintf(out,
          ".local .align 16 .b8 %%thread_state[%d];\n"
          "{\n.reg.u64 %%at;\n.param.u64 %%state;\n.param.u32 %%mode;\n"
          "cvta.local.u64 %%at, %%thread_state;\n"
          "st.param.u64 [%%state], %%at;\nst.param.u32 [%%mode], %d;\n"
          "call omp_lite_gpu_start%s, (%%state, %%mode);\n}\n",
          GPU_THREAD_STATE_SIZE, function->kernel->mode, is_bare(function) ? "_bare" : "");
}

// A call through a pointer would cost the kernel the registers of every function in the module.
static void run_workers(FILE *out, const struct list *forked) {
  fputs("$await:\n{\n.param.u64 %result;\ncall (%result), omp_lite_gpu_await;\n"
        "ld.param.u64 %function, [%result];\n}\n"
        "setp.eq.u64 %holds, %function, 0;\n@%holds exit;\n"
        "ld.shared.u64 %argument, [omp_lite_shared_argument];\n",
        out);
  for (size_t i = 0; i < forked->count; i++) {
    struct symbol *callee = forked->items[i];
    if (i + 1 < forked->count)
      fprintf(out,
              "mov.u64 %%candidate, %s;\nsetp.ne.u64 %%holds, %%function, %%candidate;\n"
              "@%%holds bra $not_%zu;\n",
              name_for_workers(callee), i);
    fprintf(out,
            "{\n.param.u64 %%record;\nst.param.u64 [%%record], %%argument;\n"
            "call %s, (%%record);\n}\nbra $join;\n$not_%zu:\n",
            callee->name, i);
  }
  fputs("$join:\ncall omp_lite_gpu_join;\nbra $await;\n", out);
}

static void part_threads(FILE *out, const struct symbol *function, const struct list *forked) {
  fprintf(out,
          ".reg.u32 %%thread_index, %%workers;\n.reg.pred %%holds;\n"
          ".reg.u64 %%function, %%candidate, %%argument;\n"
          "mov.u32 %%thread_index, %%tid.x;\nmov.u32 %%workers, %%ntid.x;\n"
          "sub.u32 %%workers, %%workers, %d;\n"
          "setp.eq.u32 %%holds, %%thread_index, %%workers;\n@%%holds bra $region;\n",
          GPU_WARP);
  if (function->properties & FORKS) {
    fputs("setp.gt.u32 %holds, %thread_index, %workers;\n@%holds exit;\n", out);
    run_workers(out, forked);
  }
  fputs("exit;\n$region:\n", out);
}

static char *prologue(const struct symbol *function, const struct list *forked) {
  const struct gpu_kernel *kernel = function->kernel;
  bool has_team = function->properties & (USES_TEAM | USES_TASKS | FORKS);
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  fputs(".reg.u64 %launch_address;\ncvta.param.u64 %launch_address, %launch;\n", out);
  if (has_team || function->properties & USES_LAUNCH)
    fputs("st.shared.u64 [omp_lite_shared_launch], %launch_address;\n", out);
  if (function->properties & ASKS_IF_BARE)
    fprintf(out, "st.shared.u32 [" IS_BARE "], %d;\n", is_bare(function));
  if (function->properties & USES_STACK)
    start_stack(out, kernel->flags & GPU_STACK_PER_THREAD);
  if (has_team)
    start_team(out, function);
  if (kernel->mode == GPU_GENERIC)
    part_threads(out, function, forked);
  fclose(out);
  return text;
}

static const char *epilogue(const struct symbol *function) {
  if (function->kernel->mode == GPU_SPMD)
    return function->properties & USES_TASKS ? "call omp_lite_gpu_finish_tasks;" : NULL;
  return function->properties & (FORKS | USES_TASKS) ? "call omp_lite_gpu_finish;" : NULL;
}

static char *receive_arguments(const struct gpu_kernel *kernel) {
  return format(kernel->flags & GPU_WORDS_IN_PARAMETER ? "add.u64 %%ar0, %%launch_address, %zu;"
                                                       : "ld.param.u64 %%ar0, [%%launch+%zu];",
                sizeof(struct gpu_launch));
}

// The plugin's mark is "bounds MOST-THREADS FEWEST-BLOCKS", with zero for what is not given.
static char *launch_bounds(const struct symbol *function) {
  char *mark = (char *)find_mark(function, "bounds");
  unsigned long threads = mark ? strtoul(mark, &mark, 10) : 0,
                blocks = mark ? strtoul(mark, NULL, 10) : 0;
  if (threads && function->kernel->mode == GPU_GENERIC)
    threads = (threads + 2 * GPU_WARP - 1) / GPU_WARP * GPU_WARP;
  return format("%s%s", threads ? format("\n.maxntid %lu", threads < 1024 ? threads : 1024) : "",
                threads && blocks ? format("\n.minnctapersm %lu", blocks) : "");
}

void make_kernel(struct symbol *function) {
  const struct gpu_kernel *kernel = function->kernel;
  struct list forked = {0}, lines = {0};
  set_flags(function, list_forked(function, &forked));
  if (kernel->flags & GPU_WORDS_IN_PARAMETER)
    load_from_parameter(function, "%ar0", sizeof(struct gpu_launch));
  function->head = format(".visible .entry %s (.param .align %d .b8 %%launch[%u])%s", kernel->name,
                          GPU_PARAMETER_ALIGNMENT, kernel->parameter_size, launch_bounds(function));
  append(&lines, prologue(function, &forked));
  FOR_EACH (const char *, line, function->lines) {
    if (strcmp(line, "ret;") == 0 && epilogue(function))
      append(&lines, epilogue(function));
    append(&lines, strstr(line, "[%in_ar0]") ? receive_arguments(kernel) : line);
  }
  function->lines = lines;
}
