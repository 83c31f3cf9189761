// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The entry points of ompx.def. A bare kernel's blocks are divided among the teams of a league.
#include "api/ompx.h"
#include "api/callers.h"

// ---- A grid ----

struct grid grid_for(void (*fn)(void *), void *data, const struct launch_size *size) {
  struct grid grid = {fn,
                      data,
                      {MAX(size->teams, 1), size->grid_y, size->grid_z},
                      {MAX(size->threads, 1), size->block_y, size->block_z}};
  const unsigned *threads = grid.threads, *blocks = grid.blocks;
  unsigned most = MIN(size->most_threads ?: INT_MAX, MOST_BLOCK_THREADS), product;
  if (__builtin_mul_overflow((uint64_t)threads[0] * threads[1], threads[2], &product) ||
      product > most)
    fatal("a bare kernel asks for blocks of %u x %u x %u threads, and can have %u in all",
          threads[0], threads[1], threads[2], most);
  if (__builtin_mul_overflow((uint64_t)blocks[0] * blocks[1], blocks[2], &product))
    fatal("a bare kernel's grid of %u x %u x %u blocks is too large", blocks[0], blocks[1],
          blocks[2]);
  return grid;
}

struct grid_work {
  const struct grid *grid;
  uint64_t blocks, batch;
  OWN_LINE atomic_u64 taken;
};

// To OpenMP's routines, a block is the team with its first coordinate, and each thread is alone.
static void run_blocks(void *data) {
  struct grid_work *work = data;
  struct member *self = current_member();
  struct thread_block *block = thread_block_take();
  self->task->icvs.max_active_levels = 0;
  self->team->team_count = work->grid->blocks[0];
  for (uint64_t first; (first = atomic_fetch_add(&work->taken, work->batch)) < work->blocks;)
    for (uint64_t number = first; number < MIN(first + work->batch, work->blocks); number++) {
      self->team->team_number = number % work->grid->blocks[0];
      thread_block_run(block, work->grid, number);
    }
  thread_block_give(block);
}

// Each stack takes two of the 65530 mappings that Linux allows a process.
void grid_run(void *grid) {
  enum { MOST_STACKS = 24 << 10, BATCHES_EACH = 16 };
  struct grid_work work = {.grid = grid};
  const unsigned *blocks = work.grid->blocks, *threads = work.grid->threads;
  work.blocks = (uint64_t)blocks[0] * blocks[1] * blocks[2];
  unsigned runners = MIN(current_member()->task->icvs.threads, work.blocks);
  runners = MIN(runners, MOST_STACKS / (threads[0] * threads[1] * threads[2]));
  work.batch = divide_up(work.blocks, (uint64_t)runners * BATCHES_EACH);
  GOMP_teams_reg(run_blocks, &work, runners, 0, 0);
}

void ompx_lite_begin_bare(void) {
  if (!block_position())
    fatal("a bare kernel was launched by another OpenMP runtime, which cannot give it a grid: "
          "start the program with omp-lite-run");
}

int ompx_lite_is_bare(void) {
  return block_position() != NULL;
}

// ---- Positions ----

// We know nothing of the teams that another runtime has started.
ALWAYS_INLINE struct member *own_member(const char *what) {
  if (!block_position() && unlikely(other_runtime(__builtin_return_address(0))))
    fatal("%s cannot be used while another OpenMP runtime runs the regions: start the program with "
          "omp-lite-run",
          what);
  return this_member();
}

static bool is_dimension(int dimension) {
  return (unsigned)dimension < DIMENSIONS;
}

int ompx_thread_id(int dimension) {
  const struct block_position *at = block_position();
  if (!at || !is_dimension(dimension))
    return dimension ? 0 : own_member(__func__)->index;
  unsigned thread = at->thread;
  for (int i = 0; i < dimension; i++)
    thread /= at->grid->threads[i];
  return thread % at->grid->threads[dimension];
}

int ompx_block_dim(int dimension) {
  const struct block_position *at = block_position();
  if (!at || !is_dimension(dimension))
    return dimension ? 1 : own_member(__func__)->size;
  return at->grid->threads[dimension];
}

int ompx_block_id(int dimension) {
  const struct block_position *at = block_position();
  if (!at || !is_dimension(dimension))
    return dimension ? 0 : own_member(__func__)->team->shape.initial->team_number;
  return at->block[dimension];
}

int ompx_grid_dim(int dimension) {
  const struct block_position *at = block_position();
  if (!at || !is_dimension(dimension))
    return dimension ? 1 : own_member(__func__)->team->shape.initial->team_count;
  return at->grid->blocks[dimension];
}

// ---- Blocks and warps ----

void ompx_sync_block(int ordering) {
  (void)ordering;
  if (block_position()) {
    block_barrier();
  } else {
    own_member(__func__);
    barrier(ompt_sync_region_barrier_explicit);
  }
}

static unsigned lane_for(const char *routine) {
  if (!block_position())
    fatal("%s was called outside a bare kernel, where the host has no warps", routine);
  return block_position()->thread % WARP_SIZE;
}

unsigned long ompx_ballot_sync(unsigned long mask, int predicate) {
  lane_for(__func__);
  return warp_ballot(mask, predicate != 0);
}

// A GPU reads only five bits of the distance.
long ompx_shfl_down_sync_l(unsigned long mask, long value, unsigned distance, int width) {
  unsigned lane = lane_for("ompx_shfl_down_sync"), source = lane + distance % WARP_SIZE;
  if (width < 1 || width > WARP_SIZE || width & (width - 1))
    fatal("the width of a shuffle is %d, and must be a power of two up to %d", width, WARP_SIZE);
  return warp_shuffle(mask, value, source <= (lane | (width - 1)) ? source : lane);
}

int ompx_shfl_down_sync_i(unsigned long mask, int value, unsigned distance, int width) {
  return ompx_shfl_down_sync_l(mask, value, distance, width);
}

// ---- A team's memory ----

void *ompx_lite_team_variable(void *twin, void *original, size_t size, size_t alignment) {
  (void)twin;
  struct team *team = own_member("a variable with a team's allocator")->team->shape.initial;
  return team->launch ? team_variable(team, original, size, alignment) : original;
}

ALWAYS_INLINE void *dynamic_memory(void) {
  enum { ALIGNMENT = 64 };
  struct team *team = own_member("a team's dynamic memory")->team->shape.initial;
  size_t size = team->launch ? team->launch->team_memory : 0;
  return size ? team_variable(team, NULL, size, ALIGNMENT) : NULL;
}

void *llvm_omp_target_dynamic_shared_alloc(void) {
  return dynamic_memory();
}

void *llvm_omp_get_dynamic_shared(void) {
  return dynamic_memory();
}
