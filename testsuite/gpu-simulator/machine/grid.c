// Runs a kernel. A few blocks are resident at a time, and their warps take turns in a seeded order.
#include "machine/machine.h"

#include <xmmintrin.h>

enum {
  TURNS_IN_SLICE = 512,
  YOUTH = 1 << 18,
  SHORT_TURN = 16,
  LONG_TURN = 1024,
  // Round to nearest, keep subnormal numbers, and trap on nothing.
  DEFAULT_MXCSR = 0x1f80,
  // A spin is a deadlock once it has lasted both this many turns and a second.
  IDLE_TURNS = 1 << 20,
};

uint32_t blocks_per_multiprocessor(uint32_t threads, uint64_t shared_bytes) {
  uint32_t blocks =
      MIN(MULTIPROCESSOR_THREADS / round_up(threads, WARP_SIZE), MULTIPROCESSOR_BLOCKS);
  return shared_bytes ? MIN(blocks, MULTIPROCESSOR_SHARED / shared_bytes) : blocks;
}

bool is_young(const struct grid *grid) {
  return grid->instructions < YOUTH && grid->runnable.count > 1;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
  return b ? common_divisor(b, a % b) : a;
}

struct grid *new_grid(const struct launch *launch) {
  struct grid *grid = allocate(sizeof *grid);
  grid->launch = *launch;
  grid->block_threads = launch->block_size[0] * launch->block_size[1] * launch->block_size[2];
  grid->block_warps = round_up(grid->block_threads, WARP_SIZE) / WARP_SIZE;
  grid->blocks = (uint64_t)launch->grid_size[0] * launch->grid_size[1] * launch->grid_size[2];
  grid->random = settings.seed * 0x2545f4914f6cdd1dull + launch->serial;
  uint32_t bound = MIN(grid->blocks, UINT32_MAX);
  grid->next_block = random_below(&grid->random, bound);
  do
    grid->block_stride = 1 + random_below(&grid->random, bound);
  while (common_divisor(grid->blocks, grid->block_stride) != 1);
  return grid;
}

void wake_warp(struct warp *warp) {
  if (warp->runnable_at >= 0)
    return;
  warp->runnable_at = warp->grid->runnable.count;
  APPEND(warp->grid->runnable, warp);
  warp->block->runnable_warps++;
}

static void suspend_warp(struct warp *warp) {
  struct grid *grid = warp->grid;
  struct warp *last = grid->runnable.items[--grid->runnable.count];
  grid->runnable.items[warp->runnable_at] = last;
  last->runnable_at = warp->runnable_at;
  warp->runnable_at = -1;
  warp->block->runnable_warps--;
}

static void place_warp(struct grid *grid, struct block *block, uint32_t index) {
  struct warp *warp = &block->warps[index];
  const uint32_t *size = grid->launch.block_size;
  warp->grid = grid, warp->block = block, warp->index = index, warp->runnable_at = -1;
  for (uint32_t lane = 0, thread = index * WARP_SIZE; lane < WARP_SIZE; lane++, thread++) {
    warp->tid[0][lane] = thread % size[0];
    warp->tid[1][lane] = thread / size[0] % size[1];
    warp->tid[2][lane] = thread / size[0] / size[1];
  }
}

static void start_warp(struct grid *grid, struct warp *warp) {
  uint32_t threads = MIN(grid->block_threads - warp->index * WARP_SIZE, WARP_SIZE);
  uint64_t serial = (grid->launch.serial << 16) + grid->started_blocks * WARP_SIZE + warp->index;
  warp->local_window = window_base(LOCAL_WINDOW) + (serial % (1 << 26) << 30);
  warp->live = ALL_LANES >> (WARP_SIZE - threads);
  warp->path = warp->paths, warp->path_count = 1;
  *warp->path = (struct path){.lanes = warp->live};
  fill_row(warp->stack_top, STACK_START, ALL_LANES);
  enter_function(warp, grid->launch.entry, warp->live);
  wake_warp(warp);
}

static void poison_shared(const struct launch *launch, char *shared) {
  FOR_EACH (variable, launch->entry->shared)
    memset(shared + (*variable)->address, (char)POISON, (*variable)->as.size);
  memset(shared + launch->entry->module->program->dynamic_shared_address, (char)POISON,
         launch->dynamic_shared);
}

// Starts the grid's next block in the place of one that is new or has ended.
static void start_block(struct grid *grid, struct block *block) {
  const uint32_t *size = grid->launch.grid_size;
  uint64_t number = grid->next_block;
  grid->next_block = (number + grid->block_stride) % grid->blocks;
  grid->started_blocks++;
  *block =
      (struct block){{number % size[0], number / size[0] % size[1], number / size[0] / size[1]},
                     .live_warps = grid->block_warps,
                     .shared = block->shared};
  poison_shared(&grid->launch, block->shared);
  for (uint32_t i = 0; i < grid->block_warps; i++)
    start_warp(grid, &block->warps[i]);
}

static void fill_multiprocessors(struct grid *grid) {
  const struct launch *launch = &grid->launch;
  uint64_t shared = launch->entry->shared_bytes + launch->dynamic_shared;
  uint64_t slots =
      settings.multiprocessors * blocks_per_multiprocessor(grid->block_threads, shared);
  while (grid->resident.count < MIN(slots, grid->blocks)) {
    struct block *block = allocate(sizeof *block + grid->block_warps * sizeof *block->warps);
    block->shared = allocate(launch->entry->module->program->dynamic_shared_address +
                             launch->dynamic_shared + sizeof(uint64_t));
    for (uint32_t i = 0; i < grid->block_warps; i++)
      place_warp(grid, block, i);
    APPEND(grid->resident, block);
    start_block(grid, block);
  }
}

static bool has_path(const struct warp *warp, enum path_state state) {
  for (uint32_t i = 0; i < warp->path_count; i++)
    if (warp->paths[i].state == state)
      return true;
  return false;
}

// For a warp that has exited or must wait.
static void retire_warp(struct warp *warp) {
  struct block *block = warp->block;
  if (has_path(warp, AT_WARP_SYNC))
    fault_stuck(warp);
  suspend_warp(warp);
  if (block->runnable_warps)
    return;
  for (uint32_t i = 0; i < warp->grid->block_warps; i++)
    if (block->warps[i].live)
      fault_stuck(&block->warps[i]);
  if (warp->grid->started_blocks < warp->grid->blocks)
    start_block(warp->grid, block);
}

// Stores, and polls that find something new, also reset the count.
static void watch_for_deadlock(struct warp *warp, bool spinning) {
  struct grid *grid = warp->grid;
  grid->idle_turns = spinning ? grid->idle_turns + 1 : 0;
  if (grid->idle_turns == IDLE_TURNS / 2)
    grid->idle_since = nanoseconds();
  if (grid->idle_turns >= IDLE_TURNS && nanoseconds() - grid->idle_since > 1000000000)
    fault(warp, __builtin_ctz(warp->path->lanes), CUDA_ERROR_LAUNCH_TIMEOUT,
          "deadlock: every running thread spins on memory that none changes (%lu of %lu blocks "
          "have started)",
          grid->started_blocks, grid->blocks);
}

static void take_turn(struct grid *grid) {
  struct warp *warp = grid->runnable.items[random_below(&grid->random, grid->runnable.count)];
  if (warp->delay) {
    warp->delay--;
    return;
  }
  uint32_t polls = warp->fruitless_polls;
  // A warp that spins runs until it polls again, so that a turn without a poll is one of work.
  bool suspect = grid->idle_turns > 0;
  run_warp(warp, suspect
                     ? LONG_TURN
                     : 1 + random_below(&grid->random, is_young(grid) ? SHORT_TURN : LONG_TURN));
  watch_for_deadlock(warp, warp->fruitless_polls > polls && warp->turn_over);
  if (!has_path(warp, READY))
    retire_warp(warp);
}

static bool run_slice(struct grid *grid) {
  if (setjmp(grid->on_fault))
    return true;
  if (!grid->started_blocks)
    fill_multiprocessors(grid);
  for (int turn = 0; turn < TURNS_IN_SLICE && grid->runnable.count; turn++)
    take_turn(grid);
  return !grid->runnable.count;
}

// The thread may be the program's own, whose floating-point modes and flags are not the device's.
bool run_grid(struct grid *grid) {
  unsigned modes = _mm_getcsr();
  _mm_setcsr(DEFAULT_MXCSR);
  bool ended = run_slice(grid);
  _mm_setcsr(modes);
  return ended;
}

// It has paths left only after a fault.
static void free_warp(struct warp *warp) {
  for (struct path *path = warp->paths; path < warp->paths + warp->path_count; path++)
    while (path->frame)
      path->frame = leave_function(warp, path->frame, path->lanes);
  free(warp->local);
}

void free_grid(struct grid *grid) {
  FOR_EACH (block, grid->resident) {
    for (uint32_t i = 0; i < grid->block_warps; i++)
      free_warp(&(*block)->warps[i]);
    free((*block)->shared), free(*block);
  }
  free(grid->resident.items), free(grid->runnable.items), free(grid);
}
