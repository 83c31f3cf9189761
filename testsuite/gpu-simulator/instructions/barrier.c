// A block's barriers. A warp arrives, as 32 threads, once all of its lanes that have not exited
// have. The sources are the barrier, the number of threads or SINK, and a predicate to reduce.
#include "decode/decoder.h"

// In `mode`. `submode` says whether the whole warp must execute the same instruction.
enum { SYNC, ARRIVE, COUNT_TRUE, ALL_TRUE, ANY_TRUE };

static uint32_t source_of(const struct path *path, int index) {
  operand source = path->next[-1].source[index];
  return source ? row_in(path->frame, source)[__builtin_ctz(path->lanes)] : 0;
}

static void release_warp(struct warp *warp, const struct barrier *barrier) {
  for (struct path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
    const struct instruction *in = path->next - 1;
    uint64_t *result = row_in(path->frame, in->destination[0]);
    bool holds = in->mode == ALL_TRUE ? barrier->votes == barrier->voters : barrier->votes > 0;
    if (in->mode == COUNT_TRUE)
      fill_row(result, barrier->votes, path->lanes);
    else
      write_predicate(result, holds ? ALL_LANES : 0, path->lanes);
    path->state = READY;
  }
  wake_warp(warp);
}

static void try_to_release(struct block *block, struct barrier *barrier) {
  uint32_t expected = barrier->expected ? barrier->expected : block->live_warps * WARP_SIZE;
  if (!barrier->arrived || barrier->arrived < expected)
    return;
  FOR_EACH_LANE (index, barrier->waiting_warps)
    release_warp(&block->warps[index], barrier);
  *barrier = (struct barrier){0};
}

static void check_convergence(struct warp *warp) {
  const struct path *first = warp->paths;
  for (struct path *path = warp->paths + 1; path < warp->paths + warp->path_count; path++) {
    bool aligned = first->next[-1].submode || path->next[-1].submode;
    warp->path = path;
    if (aligned ? path->next != first->next : source_of(path, 0) != source_of(first, 0))
      fault(warp, __builtin_ctz(path->lanes), CUDA_ERROR_ILLEGAL_INSTRUCTION,
            "divergent barrier: lanes %#x and %#x of a warp wait at different ones", path->lanes,
            first->lanes);
  }
}

static struct barrier *checked_barrier(struct warp *warp) {
  warp->path = warp->paths;
  uint32_t number = source_of(warp->path, 0), threads = source_of(warp->path, 1);
  int lane = __builtin_ctz(warp->path->lanes);
  if (number >= BARRIERS || threads % WARP_SIZE)
    fault(warp, lane, CUDA_ERROR_ILLEGAL_INSTRUCTION, "bad barrier: number %u, for %u threads",
          number, threads);
  struct barrier *barrier = &warp->block->barriers[number];
  uint32_t whole = warp->grid->block_warps * WARP_SIZE, expected = threads == whole ? 0 : threads;
  if (barrier->arrived && barrier->expected != expected)
    fault(warp, lane, CUDA_ERROR_ILLEGAL_INSTRUCTION,
          "bad barrier: number %u is for %u threads, and already for %u", number,
          expected ? expected : whole, barrier->expected ? barrier->expected : whole);
  barrier->expected = expected;
  return barrier;
}

static void try_to_arrive(struct warp *warp) {
  struct path *end = warp->paths + warp->path_count;
  for (const struct path *path = warp->paths; path < end; path++)
    if (path->state != AT_BARRIER)
      return;
  check_convergence(warp);
  struct barrier *barrier = checked_barrier(warp);
  barrier->arrived += WARP_SIZE, barrier->voters += __builtin_popcount(warp->live);
  for (const struct path *path = warp->paths; path < end; path++)
    barrier->votes +=
        __builtin_popcount(*row_in(path->frame, path->next[-1].source[2]) & path->lanes);
  if (warp->paths->next[-1].mode == ARRIVE)
    release_warp(warp, barrier);
  else
    barrier->waiting_warps |= 1u << warp->index;
  try_to_release(warp->block, barrier);
}

void retry_barriers(struct warp *warp) {
  if (warp->live)
    try_to_arrive(warp);
  else
    for (int i = 0; i < BARRIERS; i++)
      try_to_release(warp->block, &warp->block->barriers[i]);
}

static void run_barrier(struct warp *warp, UNUSED const struct instruction *in, uint32_t lanes) {
  split_path(warp, lanes);
  warp->path->state = AT_BARRIER, warp->interrupted = true;
  // What a thread reads between barriers is not a poll, however often it is the same.
  warp->fruitless_polls = 0;
  try_to_arrive(warp);
}

static bool at_predicate(struct decoder *d) {
  const struct binding *binding = peek_binding(d);
  return looking_at(&d->lexer, "!") || (binding && binding->as.type.kind == PREDICATE);
}

static void decode_barrier(struct decoder *d) {
  struct instruction *in = &d->in;
  bool reduces = take(d, ".red");
  int mode = take_one_of(d, ".sync .arrive .popc .and .or");
  if (mode < 0 || reduces != (mode >= COUNT_TRUE))
    reject_unknown(d);
  take(d, ".cta");
  in->mode = mode, in->submode = take(d, ".aligned") || text_is(d->opcode, "bar");
  if (reduces)
    in->destination[0] = read_destination(d);
  in->source[0] = read_source(d, U32);
  if (!looking_at(&d->lexer, ";") && !at_predicate(d))
    in->source[1] = read_source(d, U32);
  if (reduces)
    in->source[2] = read_source(d, PREDICATE_TYPE);
}

const struct form barrier_forms[] = {
    {"bar", NULL, NO_TYPE | INTEGERS | PRED, decode_barrier, run_barrier, 0},
    {"barrier", NULL, NO_TYPE | INTEGERS | PRED, decode_barrier, run_barrier, 0},
    {0},
};
