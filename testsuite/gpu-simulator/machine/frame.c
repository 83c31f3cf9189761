// A call's registers, and its part of each lane's .local memory.
#include "machine/machine.h"

enum { MAX_DEPTH = 8192 };

static void widen_locals(struct warp *warp, uint64_t needed) {
  // An odd number of cache lines, so that the lanes' copies of a variable do not share a set.
  uint64_t stride = round_up(2 * needed, 128) + 64;
  char *local = allocate(WARP_SIZE * stride);
  for (int lane = 0; warp->local && lane < WARP_SIZE; lane++)
    memcpy(local + lane * stride, warp->local + lane * warp->local_stride, warp->local_stride);
  free(warp->local);
  warp->local = local, warp->local_stride = stride;
}

uint64_t grow_stack(struct warp *warp, int lane, uint64_t size, uint64_t align) {
  uint64_t start = (warp->stack_top[lane] + align - 1) & -align, end = start + size;
  if (size > MAX_LOCAL_BYTES || end > MAX_LOCAL_BYTES + STACK_START)
    fault(warp, lane, CUDA_ERROR_ILLEGAL_ADDRESS,
          "stack overflow: a thread can have only %d bytes of local memory", MAX_LOCAL_BYTES);
  if (end > warp->local_stride)
    widen_locals(warp, end);
  memset(warp->local + lane * warp->local_stride + start, (char)POISON, size);
  warp->stack_top[lane] = end;
  return start;
}

static uint64_t recursive_bytes(const struct frame *caller, const struct symbol *function) {
  uint64_t bytes = function->code->local_bytes;
  for (const struct frame *frame = caller; frame && bytes; frame = frame->caller)
    if (frame->function == function)
      return caller->recursive_bytes + bytes;
  return caller->recursive_bytes;
}

static void check_recursion(struct warp *warp, const struct symbol *function, int lane) {
  uint64_t bytes = recursive_bytes(warp->path->frame, function);
  uint64_t limit = warp->grid->launch.gpu->stack_limit;
  if (bytes > limit)
    fault(warp, lane, CUDA_ERROR_ILLEGAL_ADDRESS,
          "stack overflow: recursion needs %lu bytes of local memory, and the limit is %lu", bytes,
          limit);
  if (warp->path->frame->depth == MAX_DEPTH)
    fault(warp, lane, CUDA_ERROR_ILLEGAL_ADDRESS, "stack overflow: calls are %d deep", MAX_DEPTH);
}

static struct frame *new_frame(struct code *code) {
  struct frame *frame = code->spare_frames;
  if (frame) {
    code->spare_frames = frame->caller;
    FOR_EACH (unwritten, code->unwritten)
      fill_row(row_in(frame, *unwritten), POISON, ALL_LANES);
    return frame;
  }
  frame = allocate(sizeof *frame + ROW(code->rows));
  memset(frame->rows, (char)POISON, ROW(code->rows));
  return frame;
}

// The running path then belongs to the new frame. For a kernel, it has no frame before.
struct frame *enter_function(struct warp *warp, struct symbol *function, uint32_t lanes) {
  struct code *code = code_of(function);
  struct path *path = warp->path;
  struct frame *caller = path->frame;
  if (caller)
    check_recursion(warp, function, __builtin_ctz(lanes));
  struct frame *frame = new_frame(code);
  *frame = (struct frame){.caller = caller, .function = function, .lanes = lanes};
  if (caller) {
    frame->call = path->next - 1, frame->depth = caller->depth + 1;
    frame->recursive_bytes = recursive_bytes(caller, function);
  }
  // A fault is reported at the instruction before the next.
  path->frame = frame, path->next = code->instructions.items + 1;
  if (code->uses_stack) {
    write_row(row_in(frame, CALLERS_STACK), warp->stack_top, ALL_LANES);
    FOR_EACH_LANE (lane, lanes)
      row_in(frame, LOCAL_BASE)[lane] =
          grow_stack(warp, lane, code->local_bytes, code->local_align);
  }
  path->next--;
  return frame;
}

struct frame *leave_function(struct warp *warp, struct frame *frame, uint32_t lanes) {
  struct code *code = frame->function->code;
  struct frame *caller = frame->caller;
  if (code->uses_stack)
    write_row(warp->stack_top, row_in(frame, CALLERS_STACK), lanes);
  frame->lanes &= ~lanes;
  if (!frame->lanes) {
    frame->caller = code->spare_frames;
    code->spare_frames = frame;
  }
  return caller;
}
