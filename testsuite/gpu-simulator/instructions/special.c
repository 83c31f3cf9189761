// The special registers. A helper reads one, with its number in `mode` and its axis in `submode`.
#include "decode/decoder.h"

#define NAMES                                                                                      \
  "%tid %ntid %ctaid %nctaid %laneid %warpid %nwarpid %smid %nsmid %gridid %lanemask_eq "          \
  "%lanemask_lt %lanemask_le %lanemask_gt %lanemask_ge %clock %clock64 %clock_hi %globaltimer "    \
  "%globaltimer_lo %globaltimer_hi %dynamic_smem_size %total_smem_size WARP_SZ"

enum special {
  TID,
  NTID,
  CTAID,
  NCTAID,
  LANEID,
  WARPID,
  NWARPID,
  SMID,
  NSMID,
  GRIDID,
  LANEMASK_EQ,
  LANEMASK_LT,
  LANEMASK_LE,
  LANEMASK_GT,
  LANEMASK_GE,
  CLOCK,
  CLOCK64,
  CLOCK_HI,
  GLOBALTIMER,
  GLOBALTIMER_LO,
  GLOBALTIMER_HI,
  DYNAMIC_SMEM_SIZE,
  TOTAL_SMEM_SIZE,
  WARP_SZ,
};

// The clock ticks once a nanosecond.
static uint64_t same_in_every_lane(const struct warp *warp, enum special which, int axis) {
  const struct launch *launch = &warp->grid->launch;
  switch (which) {
  case NTID: return launch->block_size[axis];
  case CTAID: return warp->block->index[axis];
  case NCTAID: return launch->grid_size[axis];
  case WARPID: return warp->index;
  case NWARPID: return MULTIPROCESSOR_THREADS / WARP_SIZE;
  case SMID: return warp->block->index[0] % settings.multiprocessors;
  case NSMID: return settings.multiprocessors;
  case GRIDID: return launch->serial;
  case DYNAMIC_SMEM_SIZE: return launch->dynamic_shared;
  case TOTAL_SMEM_SIZE: return launch->dynamic_shared + launch->entry->shared_bytes;
  case WARP_SZ: return WARP_SIZE;
  case CLOCK_HI:
  case GLOBALTIMER_HI: return nanoseconds() >> 32;
  default: return nanoseconds();
  }
}

static uint64_t lane_mask(enum special which, uint64_t lane) {
  uint64_t own = 1ull << lane, below = own - 1;
  switch (which) {
  case LANEMASK_EQ: return own;
  case LANEMASK_LT: return below;
  case LANEMASK_LE: return below | own;
  case LANEMASK_GT: return ~(below | own);
  default: return ~below;
  }
}

static LANEWISE(run_tid, warp->tid[in->submode][lane]);
static LANEWISE(run_laneid, lane);
static LANE_BY_LANE(run_lanemask, lane_mask(in->mode, lane));

static void run_uniform(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  fill_row(row_of(warp, in->destination[0]), same_in_every_lane(warp, in->mode, in->submode),
           lanes);
}

operand read_special_register(struct decoder *d) {
  int which = position_in(NAMES, d->lexer.text), axis = 0;
  if (which < 0)
    return SINK;
  advance(&d->lexer);
  if (which <= NCTAID) {
    axis = position_in(".x .y .z", d->lexer.text);
    if (axis < 0)
      reject(&d->lexer, "expected .x, .y or .z before '%.*s'", SPELL(d->lexer.text));
    advance(&d->lexer);
  }
  operation *run = which == TID                                   ? run_tid
                   : which == LANEID                              ? run_laneid
                   : which >= LANEMASK_EQ && which <= LANEMASK_GE ? run_lanemask
                                                                  : run_uniform;
  return emit_helper(d, (struct instruction){run, .mode = which, .submode = axis});
}
