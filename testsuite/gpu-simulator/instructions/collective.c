// What the lanes of a warp do together: shuffles, votes, matches, reductions and bar.warp.sync.
// Each lane offers its first source, and waits until the other members have reached the same kind
// of instruction, which need not be the same one. The last source is the mask of members, or SINK.
#include "decode/decoder.h"

enum { MEMBERS = 4 };
// The kinds, in `mode`; and their variants, in `submode`.
enum { SYNC, SHUFFLE, VOTE, MATCH, REDUX };
enum { SHIFT_UP, SHIFT_DOWN, BUTTERFLY, INDEX };
enum { ALL, ANY, UNIFORM, BALLOT };
enum { ADD, LEAST, GREATEST, AND, OR, XOR };

// The lane that `lane` reads, or -1 if that is outside its segment.
static inline int64_t shuffle_source(int variant, int64_t lane, int64_t b, int64_t c) {
  int64_t segment = c >> 8 & 31, lowest = lane & segment, bound = lowest | (c & 31 & ~segment);
  int64_t distance = b & 31;
  if (variant == SHIFT_UP)
    return lane - distance >= bound ? lane - distance : -1;
  int64_t source = variant == SHIFT_DOWN  ? lane + distance
                   : variant == BUTTERFLY ? lane ^ distance
                                          : lowest | (distance & ~segment);
  return source <= bound ? source : -1;
}

// Returns the lanes whose source is in their segment.
static uint32_t shuffle(const struct warp *warp, const struct path *path,
                        uint64_t *restrict results) {
  const struct instruction *in = path->next - 1;
  const uint64_t *b = row_in(path->frame, in->source[1]), *c = row_in(path->frame, in->source[2]);
  uint64_t inside = 0, live = warp->live;
  int variant = in->submode;
  row sources, present;
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++) {
    int64_t source = shuffle_source(variant, lane, b[lane], c[lane]);
    inside |= (uint64_t)(source >= 0) << lane;
    sources[lane] = source >= 0 ? (uint64_t)source : lane;
    present[lane] = lane_selector(warp->members[lane] & live, sources[lane]);
  }
  for (int lane = 0; lane < WARP_SIZE; lane++)
    results[lane] = POISON ^ ((POISON ^ warp->offered[sources[lane]]) & present[lane]);
  return inside;
}

// What a lane gets: a value, and a predicate.
struct outcome {
  uint64_t value;
  bool holds;
};

static uint32_t lanes_offering(const struct warp *warp, uint64_t value) {
  uint64_t lanes = 0;
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
    lanes |= (uint64_t)(warp->offered[lane] == value) << lane;
  return lanes;
}

static struct outcome vote(const struct warp *warp, int variant, uint32_t members) {
  uint32_t ballot = lanes_offering(warp, true) & members;
  bool all = ballot == members, any = ballot;
  return (struct outcome){ballot, variant == ALL ? all : variant == ANY ? any : all || !any};
}

static struct outcome match(const struct warp *warp, int variant, int lane, uint32_t members) {
  uint32_t same = lanes_offering(warp, warp->offered[lane]) & members;
  return (struct outcome){variant == ANY || same == members ? same : 0, same == members};
}

static uint64_t reduce_pair(const struct instruction *in, uint64_t a, uint64_t b) {
  switch (in->submode) {
  case ADD: return a + b;
  case LEAST: return order_of(in->type, a) < order_of(in->type, b) ? a : b;
  case GREATEST: return order_of(in->type, a) > order_of(in->type, b) ? a : b;
  case AND: return a & b;
  case OR: return a | b;
  default: return a ^ b;
  }
}

static struct outcome reduce(const struct warp *warp, const struct instruction *in,
                             uint32_t members) {
  uint64_t total = warp->offered[__builtin_ctz(members)];
  FOR_EACH_LANE (lane, members & (members - 1))
    total = reduce_pair(in, total, warp->offered[lane]);
  return (struct outcome){total, false};
}

// Returns the lanes whose predicate holds.
static uint32_t combine(const struct warp *warp, const struct instruction *in, uint32_t lanes,
                        uint64_t *results) {
  uint32_t holds = 0;
  FOR_EACH_LANE (lane, lanes) {
    uint32_t members = warp->members[lane] & warp->live;
    struct outcome outcome = in->mode == VOTE    ? vote(warp, in->submode, members)
                             : in->mode == MATCH ? match(warp, in->submode, lane, members)
                                                 : reduce(warp, in, members);
    results[lane] = outcome.value;
    holds |= (uint32_t)outcome.holds << lane;
  }
  return holds;
}

static void complete(struct warp *warp, struct path *path, uint32_t lanes) {
  const struct instruction *in = path->next - 1;
  path->state = READY;
  if (in->mode == SYNC)
    return;
  row results;
  uint32_t holds =
      in->mode == SHUFFLE ? shuffle(warp, path, results) : combine(warp, in, lanes, results);
  write_row(row_in(path->frame, in->destination[0]), results, lanes);
  write_predicate(row_in(path->frame, in->destination[1]), holds, lanes);
}

static uint32_t members_awaited(const struct warp *warp, uint32_t lanes) {
  uint32_t members = 0;
  for (int lane = 0; lane < WARP_SIZE; lane++)
    members |= warp->members[lane] & -(lanes >> lane & 1);
  return members & warp->live;
}

static bool waits_like(const struct path *path, const struct instruction *in) {
  return path->state == AT_WARP_SYNC && path->next[-1].mode == in->mode &&
         path->next[-1].submode == in->submode;
}

// Completes the path, with every other that it waits for, if they have all arrived.
static void try_to_complete(struct warp *warp, const struct path *first) {
  const struct instruction *in = first->next - 1;
  struct path *end = warp->paths + warp->path_count;
  uint32_t group = first->lanes;
  for (uint32_t missing; (missing = members_awaited(warp, group) & ~group);) {
    struct path *other = warp->paths;
    while (!(other->lanes & missing))
      other++;
    if (!waits_like(other, in))
      return;
    group |= other->lanes;
  }
  for (struct path *path = warp->paths; path < end; path++)
    if (path->lanes & group)
      complete(warp, path, path->lanes);
}

void retry_collectives(struct warp *warp) {
  for (uint32_t i = 0; i < warp->path_count; i++)
    if (warp->paths[i].state == AT_WARP_SYNC)
      try_to_complete(warp, &warp->paths[i]);
}

static void offer(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  const uint64_t *values = row_of(warp, in->source[0]), *masks = row_of(warp, in->source[MEMBERS]);
  uint64_t outsiders = 0, value_mask = mask_of(in->type), ballot = *values;
  bool votes = in->mode == VOTE, has_mask = in->source[MEMBERS];
  row offered;
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++) {
    uint64_t members = has_mask ? masks[lane] : lanes;
    offered[lane] = votes ? ballot >> lane & 1 : values[lane] & value_mask;
    warp->members[lane] ^= (warp->members[lane] ^ members) & lane_selector(lanes, lane);
    outsiders |= ~members & 1ull << lane;
  }
  write_row(warp->offered, offered, lanes);
  if (outsiders & lanes) {
    int lane = __builtin_ctz(outsiders & lanes);
    fault(warp, lane, CUDA_ERROR_ILLEGAL_INSTRUCTION,
          "divergent shuffle, vote or warp barrier: lane %d is not in its mask, %#x", lane,
          warp->members[lane]);
  }
}

static void run_collective(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  offer(warp, in, lanes);
  if (!(members_awaited(warp, lanes) & ~lanes)) {
    complete(warp, warp->path, lanes);
    return;
  }
  split_path(warp, lanes);
  warp->path->state = AT_WARP_SYNC, warp->interrupted = true;
  try_to_complete(warp, warp->path);
}

// Without .sync, the members are the lanes that happen to be together.
static void decode_collective(struct decoder *d, int kind, const char *variants) {
  struct instruction *in = &d->in;
  int variant = take_one_of(d, variants);
  if (variant < 0)
    reject_unknown(d);
  in->mode = kind, in->submode = variant;
  read_destination_pair(d);
  if (in->type.kind == PREDICATE)
    in->destination[1] = in->destination[0], in->destination[0] = SINK;
  for (int i = 0; i < d->form->sources; i++)
    in->source[i] = read_source(d, kind == VOTE ? PREDICATE_TYPE : in->type);
  if (take(d, ".sync"))
    in->source[MEMBERS] = read_source(d, U32);
}

static void decode_shfl(struct decoder *d) {
  decode_collective(d, SHUFFLE, ".up .down .bfly .idx");
}

static void decode_vote(struct decoder *d) {
  decode_collective(d, VOTE, ".all .any .uni .ballot");
}

static void decode_match(struct decoder *d) {
  decode_collective(d, MATCH, ".all .any");
}

static void decode_redux(struct decoder *d) {
  decode_collective(d, REDUX, ".add .min .max .and .or .xor");
}

static void decode_warp_sync(struct decoder *d) {
  if (!take(d, ".sync"))
    reject_unknown(d);
  d->in.type = U32, d->in.source[MEMBERS] = read_source(d, U32);
}

static LANEWISE(run_activemask, lanes);

const struct form collective_forms[] = {
    {"shfl", NULL, INTEGERS, decode_shfl, run_collective, 3},
    {"vote", NULL, INTEGERS | PRED, decode_vote, run_collective, 1},
    {"match", NULL, INTEGERS, decode_match, run_collective, 1},
    {"redux", NULL, INTEGERS, decode_redux, run_collective, 1},
    {"bar", ".warp", NO_TYPE, decode_warp_sync, run_collective, 0},
    {"activemask", NULL, INTEGERS, decode_plain, run_activemask, 0},
    {0},
};
