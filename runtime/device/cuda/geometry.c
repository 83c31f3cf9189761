// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The size of a launch: its blocks, their threads, and the threads' stacks.
//
// It depends only on the region and the kind of GPU, unless the GPU is short of memory for stacks.
// So a reduction adds in the same order on every run.
#include "device/cuda/gpu.h"

enum { DEFAULT_THREADS = 256, FEWER_THREADS = 128, MOST_BLOCKS = 1 << 20 };
enum { STACKS_SHARE = 8 }; // Of the GPU's memory, a launch's stacks take one part in this many.
enum { LEAST_STACK_SIZE = 4 << 10, LARGEST_STACK_SIZE = 1 << 30 };

static bool has_stacks(const struct gpu_kernel *kernel) {
  return kernel->flags & (GPU_STACK_PER_BLOCK | GPU_STACK_PER_THREAD);
}

// ---- Threads ----

static unsigned lower_limit(unsigned a, unsigned b) {
  return a && b ? MIN(a, b) : MAX(a, b);
}

// 0 if there is no limit.
static unsigned thread_limit(const struct kernel_launch *launch) {
  unsigned limit = MAX(launch->size.threads, 0), own = launch->settings->own_thread_limit;
  return lower_limit(lower_limit(limit, own), launch->size.most_threads);
}

// A short loop has smaller blocks, to reach more of the multiprocessors.
static unsigned default_threads(const struct gpu *gpu, const struct kernel_launch *launch) {
  const struct kernel *kernel = launch->function;
  const struct launch_size *size = &launch->size;
  if (kernel->is->mode == GPU_GENERIC)
    return GPU_USUAL_WORKERS;
  uint64_t teams = size->teams > 0 ? size->teams : gpu->multiprocessors;
  return size->has_trips && size->trips <= teams * FEWER_THREADS ? FEWER_THREADS : DEFAULT_THREADS;
}

// A team's OpenMP threads, before the kernel's own limit.
static unsigned wanted_threads(const struct gpu *gpu, const struct kernel_launch *launch) {
  const struct kernel *kernel = launch->function;
  const struct launch_size *size = &launch->size;
  bool region_chooses = size->threads < 0 && kernel->is->mode == GPU_GENERIC;
  unsigned wanted = size->num_threads > 0           ? (unsigned)size->num_threads
                    : launch->settings->own_threads ? launch->settings->own_threads
                    : size->threads > 0             ? (unsigned)size->threads
                    : region_chooses                ? (unsigned)kernel->most_threads
                                                    : default_threads(gpu, launch);
  unsigned limit = thread_limit(launch);
  return limit ? MIN(wanted, limit) : wanted;
}

static bool choose_threads(const struct gpu *gpu, const struct kernel_launch *launch,
                           struct geometry *geometry) {
  const struct kernel *kernel = launch->function;
  unsigned most = kernel->most_threads, wanted = wanted_threads(gpu, launch);
  if (kernel->is->mode == GPU_SPMD) {
    geometry->threads = MIN(wanted, most);
    return true;
  }
  unsigned workers = kernel->is->flags & GPU_FORKS ? align_up(wanted, GPU_WARP) : 0;
  geometry->threads = MIN(workers + GPU_WARP, most / GPU_WARP * GPU_WARP);
  // A region with no workers may be asking how many threads to allow for in a later one.
  unsigned room = workers ? geometry->threads - GPU_WARP : MIN(wanted, most);
  geometry->thread_limit = MIN(room, thread_limit(launch) ?: room);
  return geometry->threads >= (workers ? 2 : 1) * GPU_WARP ||
         fail_because("a block of its kernel can have only %u threads", most);
}

// ---- Blocks ----

// How many blocks the GPU holds at once.
static bool count_resident(const struct gpu *gpu, const struct kernel_launch *launch,
                           unsigned threads, unsigned *resident) {
  enum { ANSWER_BITS = 16 };
  struct kernel *kernel = launch->function;
  uint64_t question = launch->size.team_memory << 16 | threads;
  uint64_t known = load_relaxed(&kernel->occupancy);
  int blocks = (uint16_t)known;
  if (known >> ANSWER_BITS != question) {
    if (!CUDA(cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, kernel->function, threads,
              launch->size.team_memory))
      return false;
    store_relaxed(&kernel->occupancy, question << ANSWER_BITS | (uint16_t)blocks);
  }
  *resident = MAX(blocks, 1) * gpu->multiprocessors;
  return true;
}

// Each block costs a kernel with partial results or stacks more than its start does.
static bool choose_blocks(const struct gpu *gpu, const struct kernel_launch *launch,
                          struct geometry *geometry) {
  const struct gpu_kernel *kernel = ((const struct kernel *)launch->function)->is;
  const struct launch_size *size = &launch->size;
  bool is_spmd = kernel->mode == GPU_SPMD;
  if (size->teams == 1 || (size->teams > 0 && is_spmd)) {
    geometry->blocks = geometry->teams = size->teams;
    return true;
  }
  unsigned most = MOST_BLOCKS;
  bool is_capped = !is_spmd || !size->has_trips || kernel->partial_size || has_stacks(kernel);
  if (is_capped && !count_resident(gpu, launch, geometry->threads, &most))
    return false;
  uint64_t wanted = size->teams > 0   ? (uint64_t)size->teams
                    : size->has_trips ? divide_up(size->trips, is_spmd ? geometry->threads : 1)
                                      : most;
  geometry->blocks = MAX(MIN(wanted, most), 1);
  geometry->teams = size->teams > 0 ? (unsigned)size->teams : geometry->blocks;
  return true;
}

// ---- Stacks ----

static uint64_t stacks_per_block(const struct kernel *kernel, const struct geometry *geometry) {
  return kernel->is->flags & GPU_STACK_PER_THREAD ? (uint64_t)geometry->threads * geometry->down
                                                  : 1;
}

size_t geometry_stack_bytes(const struct kernel *kernel, const struct geometry *geometry) {
  uint64_t count = stacks_per_block(kernel, geometry) * geometry->blocks * geometry->across + 1;
  size_t bytes;
  return __builtin_mul_overflow(count, geometry->stack_size, &bytes) ? SIZE_MAX : bytes;
}

static size_t wanted_stack_size(const struct settings *own) {
  size_t size = own->own_stack_size ? own->own_stack_size : DEFAULT_STACK_SIZE;
  return (size_t)1 << (64 - __builtin_clzl(MIN(size, LARGEST_STACK_SIZE) - 1));
}

// An SPMD kernel must have all the blocks that the program has asked for.
bool geometry_fit_stacks(const struct kernel_launch *launch, struct geometry *geometry,
                         size_t room) {
  const struct kernel *kernel = launch->function;
  bool has_default_teams = launch->size.teams <= 0;
  if (!launch->size.is_bare && (has_default_teams || kernel->is->mode == GPU_GENERIC)) {
    uint64_t stacks = MAX(room / geometry->stack_size, 1) - 1;
    geometry->blocks = MAX(MIN(stacks / stacks_per_block(kernel, geometry), geometry->blocks), 1);
    geometry->teams = has_default_teams ? geometry->blocks : geometry->teams;
  }
  while (geometry_stack_bytes(kernel, geometry) > room && geometry->stack_size > LEAST_STACK_SIZE)
    geometry->stack_size /= 2;
  return geometry_stack_bytes(kernel, geometry) <= room;
}

// ---- The whole ----

// A bare kernel gets exactly what it asks for, or the driver's refusal.
static bool choose_bare(const struct launch_size *size, struct geometry *geometry) {
  *geometry = (struct geometry){.blocks = MAX(size->teams, 1), .threads = MAX(size->threads, 1)};
  if (__builtin_mul_overflow(size->grid_y, size->grid_z, &geometry->across) ||
      __builtin_mul_overflow(size->block_y, size->block_z, &geometry->down) ||
      __builtin_mul_overflow(geometry->blocks, geometry->across, &geometry->teams))
    return fail_because("its grid is too large");
  return true;
}

bool geometry_choose(struct gpu *gpu, const struct kernel_launch *launch,
                     struct geometry *geometry) {
  const struct kernel *kernel = launch->function;
  *geometry = (struct geometry){.across = 1, .down = 1};
  if (launch->size.is_bare
          ? !choose_bare(&launch->size, geometry)
          : !choose_threads(gpu, launch, geometry) || !choose_blocks(gpu, launch, geometry))
    return false;
  if (has_stacks(kernel->is)) {
    geometry->stack_size = wanted_stack_size(launch->settings);
    geometry_fit_stacks(launch, geometry, gpu->memory / STACKS_SHARE); // It may have more.
  }
  return true;
}
