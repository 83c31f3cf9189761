// Runs a warp. Of its paths, the one that is furthest behind goes first, so the others wait for it
// where they will meet, and they merge there. A path that spins gives way to the others for a
// while, as on sm_70 and later.
#include "machine/machine.h"

enum {
  // Polls that find nothing new before other warps run, and before other lanes do.
  PATIENCE_WITH_WARPS = 2,
  PATIENCE_WITH_LANES = 8,
  // A spin on a plain load looks like any loop, so in the end every path gives way.
  LONGEST_APART = 1 << 20,
  FAVOUR = 64,
};

void split_path(struct warp *warp, uint32_t lanes) {
  struct path *path = warp->path;
  if (path->lanes == lanes)
    return;
  struct path *rest = &warp->paths[warp->path_count++];
  *rest = *path;
  rest->lanes &= ~lanes;
  path->lanes = lanes;
  warp->interrupted = true;
}

// Compares them in the innermost frame that they share.
static bool is_behind(const struct path *a, const struct path *b) {
  const struct frame *frame_a = a->frame, *frame_b = b->frame;
  const struct instruction *at_a = a->next, *at_b = b->next;
  while (frame_a != frame_b) {
    if (frame_a->depth >= frame_b->depth)
      at_a = frame_a->call, frame_a = frame_a->caller;
    else
      at_b = frame_b->call, frame_b = frame_b->caller;
  }
  return at_a == at_b ? a->frame->depth < b->frame->depth : at_a->rank < at_b->rank;
}

// The rank in `frame` at which the path is; or no rank, if it is outside that call.
static uint32_t rank_in(const struct frame *frame, const struct path *path) {
  const struct frame *inner = path->frame;
  const struct instruction *at = path->next;
  for (; inner->depth > frame->depth; inner = inner->caller)
    at = inner->call;
  return inner == frame ? at->rank : UINT32_MAX;
}

static bool can_merge(const struct path *a, const struct path *b) {
  return a->next == b->next && a->frame == b->frame && a->state == READY && b->state == READY;
}

static void merge_paths(struct warp *warp) {
  for (struct path *path = warp->paths; path < warp->paths + warp->path_count; path++)
    for (struct path *other = warp->paths + warp->path_count - 1; other > path; other--)
      if (can_merge(path, other)) {
        path->lanes |= other->lanes, path->favoured |= other->favoured;
        *other = warp->paths[--warp->path_count];
      }
}

static struct path *hindmost(struct warp *warp, bool only_favoured, const struct path *except) {
  struct path *best = NULL;
  for (struct path *path = warp->paths; path < warp->paths + warp->path_count; path++)
    if (path->state == READY && path != except && (path->favoured || !only_favoured) &&
        (!best || is_behind(path, best)))
      best = path;
  return best;
}

// Usually to the path that is next ahead, which is the one that has just taken a lock.
void give_way(struct warp *warp) {
  struct path *chosen = hindmost(warp, false, warp->path);
  if (!random_below(&warp->grid->random, 4))
    chosen = &warp->paths[random_below(&warp->grid->random, warp->path_count)];
  for (struct path *path = warp->paths; path < warp->paths + warp->path_count; path++)
    path->favoured = path == chosen;
  warp->favour = FAVOUR, warp->apart = 0;
  warp->interrupted = warp->turn_over = true;
}

void note_poll(struct warp *warp, uint64_t address, uint64_t value) {
  uint64_t signature = address * 0x9e3779b97f4a7c15ull + value;
  bool seen = false;
  for (size_t i = 0; i < COUNT(warp->recent_polls); i++)
    seen |= warp->recent_polls[i] == signature;
  if (!seen) {
    warp->recent_polls[warp->polls++ % COUNT(warp->recent_polls)] = signature;
    warp->fruitless_polls = warp->grid->idle_turns = 0;
    return;
  }
  // The host may write to its own memory at any time.
  if (!(address >> 47) && address >> 24 && !is_device_address(address))
    warp->grid->idle_turns = 0;
  if (++warp->fruitless_polls % PATIENCE_WITH_LANES == 0 && warp->path_count > 1)
    give_way(warp);
  if (warp->fruitless_polls >= PATIENCE_WITH_WARPS)
    warp->interrupted = warp->turn_over = true;
}

// Also finds the rank at which the path would catch up with another.
static struct path *choose_path(struct warp *warp, uint32_t *limit) {
  *limit = UINT32_MAX;
  if (warp->path_count > 1)
    merge_paths(warp);
  if (warp->path_count <= 1) {
    warp->favour = warp->apart = 0;
    return warp->path_count && warp->paths->state == READY ? warp->paths : NULL;
  }
  struct path *path = warp->favour ? hindmost(warp, true, NULL) : NULL;
  if (path) {
    warp->favour--, *limit = 0;
    return path;
  }
  warp->favour = 0;
  path = hindmost(warp, false, NULL);
  const struct path *second = hindmost(warp, false, path);
  if (second)
    *limit = rank_in(path->frame, second);
  return path;
}

// Returns how many instructions it ran, which is at least one.
static uint32_t run_path(struct warp *warp, struct path *path, uint32_t most, uint32_t limit) {
  struct grid *grid = warp->grid;
  warp->path = path, warp->interrupted = false;
  warp->operands[0] = row_base(path->frame, 0), warp->operands[1] = row_base(path->frame, 1);
  uint32_t active = path->lanes, done = 0, counted = 0;
  do {
    const struct instruction *in = path->next++;
    uint32_t lanes = in->guard ? active & (*row_of(warp, in->guard) ^ in->negated) : active;
    counted += in->counted;
    if (lanes)
      in->run(warp, in, lanes);
  } while (++done < most && !warp->interrupted && path->next->rank < limit);
  grid->instructions += counted;
  grid->active_lanes += (uint64_t)counted * __builtin_popcount(active);
  return done;
}

void run_warp(struct warp *warp, uint32_t instructions) {
  warp->turn_over = false;
  while (instructions && !warp->turn_over) {
    uint32_t limit;
    struct path *path = choose_path(warp, &limit);
    if (!path)
      return;
    if (warp->apart > LONGEST_APART) {
      warp->path = path;
      give_way(warp);
      return;
    }
    uint32_t done = run_path(warp, path, instructions, limit);
    instructions -= done, warp->apart += done;
  }
}
