// SPDX-License-Identifier: GPL-3.0-or-later
// Gives each function's frame its kind of memory.
//
// The compiler is asked for a stack in software, as only then can it compile alloca. Most frames
// move from there to the thread's local memory, which is the fastest, but which no other thread can
// read. So the frame of a function that may fork, or lend a variable, goes to shared memory, if it
// is a kernel's own, and otherwise stays on a stack in device memory. So do those whose total has
// no bound or is large.
#include <stdlib.h>
#include <string.h>

#include "link.h"

// The driver sets aside local memory for as many threads as the GPU can hold. A block may have 48
// KB of shared memory, but few such blocks fit a multiprocessor.
enum { LARGEST_LOCAL_FRAME = 16 << 10, LARGEST_SHARED_FRAME = 16 << 10, LEAST_ALIGNMENT = 16 };

static bool sets_stack_pointer(const char *line) {
  struct instruction instruction;
  return strstr(line, "%stack") && read_instruction(line, &instruction) && instruction.count > 1 &&
         strcmp(instruction.operands[0], "%stack") == 0;
}

static bool read_number(const char *line, const char *prefix, unsigned long *number) {
  if (starts_with(line, prefix))
    *number = labs(strtol(line + strlen(prefix), NULL, 10));
  return starts_with(line, prefix);
}

// The prologue is one block, which starts by declaring %fstmp0.
static bool read_prologue(struct symbol *function) {
  const char **lines = (const char **)function->lines.items;
  struct frame *frame = &function->frame;
  size_t at = 0, count = function->lines.count;
  while (at < count && strcmp(lines[at], ".reg.u32 %fstmp0;") != 0)
    at++;
  if (at == count)
    return false;
  frame->first_line = at - 1;
  frame->alignment = LEAST_ALIGNMENT;
  unsigned sizes = 0;
  for (; strcmp(lines[at], "}") != 0; at++) {
    sizes += read_number(lines[at], "sub.u64 %frame, %sspprev, ", &frame->size);
    sizes += read_number(lines[at], "sub.u64 %stack, %frame, ", &frame->outgoing);
    read_number(lines[at], "and.b64 %frame, %frame, ", &frame->alignment);
  }
  if (sizes != 2)
    fail("%s starts in a way that is not known: is the offload compiler a new one?",
         function->name);
  frame->end_line = ++at;
  while (at < count)
    frame->grows |= sets_stack_pointer(lines[at++]);
  return true;
}

void choose_frame(struct symbol *function, bool is_recursive) {
  struct frame *frame = &function->frame;
  if (!read_prologue(function))
    return;
  unsigned long size = frame->size + frame->outgoing;
  bool is_spmd = function->kernel && function->kernel->mode == GPU_SPMD;
  if (frame->grows || is_recursive || (function->properties & LENDS && is_spmd))
    frame->home = ON_DEVICE_STACK;
  else if (function->properties & (FORKS | LENDS) && !is_spmd)
    frame->home =
        function->kernel && size <= LARGEST_SHARED_FRAME ? IN_SHARED_MEMORY : ON_DEVICE_STACK;
  else
    frame->home = size <= LARGEST_LOCAL_FRAME ? IN_LOCAL_MEMORY : ON_DEVICE_STACK;
}

char *thread_index_code(const char *result) {
  return format("{\n.reg.u32 %%part, %%extent;\n"
                "mov.u32 %1$s, %%tid.z;\n"
                "mov.u32 %%extent, %%ntid.y;\nmov.u32 %%part, %%tid.y;\n"
                "mad.lo.u32 %1$s, %1$s, %%extent, %%part;\n"
                "mov.u32 %%extent, %%ntid.x;\nmov.u32 %%part, %%tid.x;\n"
                "mad.lo.u32 %1$s, %1$s, %%extent, %%part;\n}",
                result);
}

static void keep_on_stack(const struct symbol *function, struct list *lines) {
  static const char check[] = "{\n.param.u64 %before;\n.param.u64 %after;\n"
                              "st.param.u64 [%before], %sspprev;\nst.param.u64 [%after], %stack;\n"
                              "call omp_lite_gpu_check_stack, (%before, %after);\n}";
  for (size_t at = 0; at < function->lines.count; at++) {
    const char *line = function->lines.items[at];
    if (strcmp(line, "mov.u32 %fstmp0, %tid.y;") == 0)
      append(lines, thread_index_code("%fstmp0"));
    else
      append(lines, replaced(line, "__nvptx_stacks", STACK_POINTERS));
    if (sets_stack_pointer(line))
      append(lines, check);
  }
}

static void move_off_stack(const struct symbol *function, struct list *lines) {
  const struct frame *frame = &function->frame;
  const char *space = frame->home == IN_SHARED_MEMORY ? "shared" : "local";
  unsigned long start = (frame->outgoing + frame->alignment - 1) & -frame->alignment;
  for (size_t at = 0; at < function->lines.count; at++) {
    const char *line = function->lines.items[at];
    if (at == frame->first_line) {
      append(lines, format(".%s .align %lu .b8 %%frame_ar[%lu];", space, frame->alignment,
                           start + frame->size ?: 1));
      append(lines, format("cvta.%s.u64 %%stack, %%frame_ar;", space));
      append(lines, format("add.u64 %%frame, %%stack, %lu;", start));
      at = frame->end_line - 1;
    } else if (!strstr(line, "[%sspslot]")) {
      append(lines, line);
    }
  }
}

void place_frame(struct symbol *function) {
  struct list lines = {0};
  if (function->frame.home == NO_FRAME)
    return;
  if (function->frame.home == ON_DEVICE_STACK)
    keep_on_stack(function, &lines);
  else
    move_off_stack(function, &lines);
  function->lines = lines;
}
