// A running kernel: its grid, blocks and warps, and the paths on which a warp's lanes diverge.
#pragma once

#include "driver-api.h"
#include "machine/code.h"
#include "machine/memory.h"

enum {
  MAX_BLOCK_THREADS = 1024,
  MULTIPROCESSOR_THREADS = 1024,
  MULTIPROCESSOR_BLOCKS = 16,
  MULTIPROCESSOR_SHARED = 100 << 10,
  MAX_LOCAL_BYTES = 512 << 10,
  BARRIERS = 16,
  // No .local variable is below this address.
  STACK_START = 16,
};

#define ALL_LANES UINT32_MAX
#define FOR_EACH_LANE(lane, lanes)                                                                 \
  for (uint32_t rest_ = (lanes), lane; rest_ && (lane = __builtin_ctz(rest_), true);               \
       rest_ &= rest_ - 1)

// One call of a function, by the lanes that made it together.
struct frame {
  struct frame *caller;
  const struct instruction *call;
  struct symbol *function;
  // Those that have not yet returned.
  uint32_t lanes;
  uint32_t depth;
  // The part of the stack that recursion has taken, which no linker could have allowed for.
  uint64_t recursive_bytes;
  _Alignas(64) row rows[];
};

enum path_state { READY, AT_WARP_SYNC, AT_BARRIER };

// Lanes that are at the same instruction of the same frame. One that waits is past its instruction.
struct path {
  struct frame *frame;
  const struct instruction *next;
  uint32_t lanes;
  enum path_state state;
  bool favoured;
};

struct warp {
  // The running path, and where its operands are: registers, then constants.
  struct path *path;
  char *operands[2];
  // Set by an instruction after which a path must be chosen again, or another warp.
  bool interrupted, turn_over;
  struct grid *grid;
  struct block *block;
  uint32_t index, live, path_count;
  // Its place in the grid's list, or -1 while it waits.
  int runnable_at;
  // The turns that it is to miss.
  uint32_t delay;
  // The instructions that favoured paths have left; and those run since all lanes were together.
  uint32_t favour, apart;
  // To tell a spin, or an update that is not atomic.
  uint64_t recent_polls[4], last_load, last_loaded;
  uint32_t polls, fruitless_polls;
  // Each lane's .local memory is `local_stride` bytes after the last one's.
  char *local;
  uint64_t local_stride, local_window;
  struct path paths[WARP_SIZE];
  _Alignas(64) row stack_top;
  // What lanes that wait for one another have brought.
  row offered;
  uint32_t members[WARP_SIZE];
  uint16_t tid[3][WARP_SIZE];
};

struct barrier {
  // In threads. `expected` is 0 for the whole block.
  uint32_t arrived, expected;
  uint32_t waiting_warps, voters, votes;
};

struct block {
  uint32_t index[3], live_warps, runnable_warps;
  char *shared;
  struct barrier barriers[BARRIERS];
  struct warp warps[];
};

struct launch {
  struct gpu *gpu;
  struct symbol *entry;
  uint32_t grid_size[3], block_size[3], dynamic_shared;
  uint64_t serial;
  _Alignas(16) char parameters[MAX_PARAMETER_BYTES];
};

struct grid {
  struct launch launch;
  uint32_t block_threads, block_warps;
  // Blocks start in the order of `next_block`, which steps by `block_stride` modulo their number.
  uint64_t blocks, started_blocks, next_block, block_stride;
  LIST(struct block *) resident;
  LIST(struct warp *) runnable;
  uint64_t random;
  uint64_t instructions, active_lanes, atomics;
  // Turns in a row that only polled memory that did not change, and when they began.
  uint64_t idle_turns, idle_since;
  // The last page of pageable memory that was found to exist.
  uint64_t host_page;
  jmp_buf on_fault;
};

// grid.c
uint32_t blocks_per_multiprocessor(uint32_t threads, uint64_t shared_bytes);
struct grid *new_grid(const struct launch *);
// Runs for a while. Returns whether the kernel has ended, as it does at a fault.
bool run_grid(struct grid *);
void free_grid(struct grid *);
void wake_warp(struct warp *);
// While this holds, warps take short turns, and pause where a race would show.
bool is_young(const struct grid *);

// warp.c
void run_warp(struct warp *, uint32_t instructions);
// Leaves the running path with only `lanes`. The others go on by themselves.
void split_path(struct warp *, uint32_t lanes);
// Tells the scheduler of a read that another thread's write might be awaited by.
void note_poll(struct warp *, uint64_t address, uint64_t value);
void give_way(struct warp *);

// frame.c
struct frame *enter_function(struct warp *, struct symbol *, uint32_t lanes);
// Returns the caller's frame.
struct frame *leave_function(struct warp *, struct frame *, uint32_t lanes);
// Returns the address of that many more bytes of a lane's .local memory.
uint64_t grow_stack(struct warp *, int lane, uint64_t size, uint64_t align);

// fault.c
// Stops the kernel, at the instruction before the running path's next.
PRINTF_LIKE(4) _Noreturn void fault(struct warp *, int lane, CUresult, const char *format, ...);
// For a warp none of whose lanes can go on.
_Noreturn void fault_stuck(struct warp *);

// address.c
enum access { LOAD, STORE, UPDATE };
// The generic address of the start of a lane's .local memory. Lane WARP_SIZE is "whichever looks".
static inline uint64_t local_window(const struct warp *warp, uint64_t lane) {
  return warp->local_window + (lane << 24);
}
bool is_own_local(const struct warp *, int lane, uint64_t address);
struct place locate(struct warp *, int lane, const struct instruction *, uint64_t address,
                    enum access);
// If all the addresses are valid and in one piece of memory, makes them offsets from `*base`.
bool locate_together(struct warp *, const struct instruction *, uint32_t lanes, enum access,
                     row addresses, struct place *base);

// instructions/barrier.c and instructions/collective.c: threads that exit are awaited no longer.
void retry_barriers(struct warp *);
void retry_collectives(struct warp *);

static inline uint64_t *row_of(const struct warp *warp, operand operand) {
  return __builtin_assume_aligned(warp->operands[operand & 1] + operand, 64);
}

static inline char *row_base(struct frame *frame, bool constant) {
  return constant ? (char *)frame->function->code->constants - 1 : (char *)frame->rows;
}

static inline uint64_t *row_in(struct frame *frame, operand operand) {
  return __builtin_assume_aligned(row_base(frame, operand & 1) + operand, 64);
}

static inline uint64_t address_in_lane(const struct warp *warp, const struct instruction *in,
                                       int lane) {
  return (row_of(warp, in->source[0])[lane] + in->offset) &
         (in->narrow_address ? UINT32_MAX : UINT64_MAX);
}

// All ones for a lane in the mask, in a form that vectorises.
static inline uint64_t lane_selector(uint32_t lanes, uint64_t lane) {
  return -((uint64_t)lanes >> lane & 1);
}

static inline void write_row(uint64_t *restrict to, const uint64_t *restrict values,
                             uint32_t lanes) {
  if (lanes == ALL_LANES)
    for (int lane = 0; lane < WARP_SIZE; lane++)
      to[lane] = values[lane];
  else
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
      to[lane] ^= (to[lane] ^ values[lane]) & lane_selector(lanes, lane);
}

static inline void fill_row(uint64_t *to, uint64_t value, uint32_t lanes) {
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
    to[lane] ^= (to[lane] ^ value) & lane_selector(lanes, lane);
}

static inline void write_predicate(uint64_t *to, uint32_t values, uint32_t lanes) {
  *to ^= (*to ^ values) & lanes;
}
