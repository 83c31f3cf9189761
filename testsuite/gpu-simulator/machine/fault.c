// The message with which a kernel stops.
#include "machine/machine.h"

#include <stdarg.h>
#include <stdio.h>

enum { CALLERS_SHOWN = 12 };

static void print_location(const char *lead, const struct frame *frame,
                           const struct instruction *in) {
  const struct module *module = frame->function->module;
  const char *line = module->text;
  for (int number = 1; number < in->line; number++)
    line = strchr(line, '\n') + 1;
  line += strspn(line, " \t");
  fprintf(stderr, "  %s function %.*s, line %d of %s: %.*s\n", lead,
          SPELL(frame->function->as.name), in->line, module->name,
          (int)MIN(strcspn(line, "\n"), 100), line);
}

static void print_thread(const struct warp *warp, int lane) {
  const uint32_t *block = warp->block->index;
  fprintf(stderr, "  in kernel %.*s, block (%u,%u,%u), thread (%u,%u,%u), with seed %lu\n",
          SPELL(warp->grid->launch.entry->as.name), block[0], block[1], block[2],
          warp->tid[0][lane], warp->tid[1][lane], warp->tid[2][lane], settings.seed);
  const struct frame *frame = warp->path->frame;
  print_location("at", frame, warp->path->next - 1);
  for (int shown = 0; frame->caller && shown < CALLERS_SHOWN; frame = frame->caller, shown++)
    print_location("called from", frame->caller, frame->call);
}

static void print_waiting(const struct warp *failed) {
  for (uint32_t i = 0; i < failed->grid->block_warps; i++) {
    const struct warp *warp = &failed->block->warps[i];
    for (const struct path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
      if (path->state == READY || path == failed->path)
        continue;
      char lead[64];
      snprintf(lead, sizeof lead, "lanes %#x of warp %u wait at", path->lanes, i);
      print_location(lead, path->frame, path->next - 1);
    }
  }
}

void fault(struct warp *warp, int lane, CUresult error, const char *format, ...) {
  char message[400];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  fflush(stdout);
  report("%s", message);
  print_thread(warp, lane);
  if (warp->path->state != READY)
    print_waiting(warp);
  warp->grid->launch.gpu->error = error;
  longjmp(warp->grid->on_fault, 1);
}

void fault_stuck(struct warp *warp) {
  warp->path = warp->paths;
  for (struct path *path = warp->paths; path < warp->paths + warp->path_count; path++)
    if (path->state == AT_WARP_SYNC)
      warp->path = path;
  int lane = __builtin_ctz(warp->path->lanes);
  if (warp->path->state == AT_WARP_SYNC)
    fault(warp, lane, CUDA_ERROR_LAUNCH_FAILED,
          "divergent shuffle, vote or warp barrier: lanes %#x wait for the rest of %#x, which wait "
          "elsewhere",
          warp->path->lanes, warp->members[lane]);
  fault(warp, lane, CUDA_ERROR_LAUNCH_FAILED,
        "deadlock: every thread of the block waits at a barrier that too few have reached");
}
