// Kernels: their attributes, their occupancy, and launching them.
#include "driver/driver.h"

#include <limits.h>

static uint64_t product(const uint32_t size[3]) {
  return (uint64_t)size[0] * size[1] * size[2];
}

static int max_threads(const struct symbol *entry) {
  uint64_t limit =
      product(entry->required_threads[0] ? entry->required_threads : entry->max_threads);
  return limit ? MIN(limit, MAX_BLOCK_THREADS) : MAX_BLOCK_THREADS;
}

CUresult cuFuncGetAttribute(int *value, int attribute, CUfunction kernel) {
  ENTER(NEEDS_CONTEXT);
  TRY(check_kernel(kernel));
  switch (attribute) {
  case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: *value = max_threads(kernel->entry); break;
  case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: *value = kernel->entry->shared_bytes; break;
  case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: *value = code_of(kernel->entry)->local_bytes; break;
  // No registers are allocated. This is the most with which every size of block could run.
  case CU_FUNC_ATTRIBUTE_NUM_REGS: *value = 64; break;
  case CU_FUNC_ATTRIBUTE_PTX_VERSION:
  case CU_FUNC_ATTRIBUTE_BINARY_VERSION: *value = ARCHITECTURE; break;
  case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES:
  case CU_FUNC_ATTRIBUTE_CACHE_MODE_CA: *value = 0; break;
  case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: *value = kernel->max_dynamic_shared; break;
  case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: *value = kernel->carveout; break;
  default: return CUDA_ERROR_INVALID_VALUE;
  }
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction kernel, int attribute, int value) {
  ENTER(NEEDS_CONTEXT);
  TRY(check_kernel(kernel));
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value >= 0 &&
      value + kernel->entry->shared_bytes <= MAX_DYNAMIC_SHARED)
    kernel->max_dynamic_shared = value;
  else if (attribute == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT && value >= -1 &&
           value <= 100)
    kernel->carveout = value;
  else
    return CUDA_ERROR_INVALID_VALUE;
  return CUDA_SUCCESS;
}

static int occupancy(const struct kernel *kernel, int threads, size_t shared) {
  if (threads > max_threads(kernel->entry) || shared > (size_t)kernel->max_dynamic_shared)
    return 0;
  return blocks_per_multiprocessor(threads, kernel->entry->shared_bytes + shared);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction kernel, int threads,
                                                     size_t shared) {
  ENTER(NEEDS_CONTEXT);
  TRY(check_kernel(kernel));
  REQUIRE(blocks && threads > 0, CUDA_ERROR_INVALID_VALUE);
  *blocks = occupancy(kernel, threads, shared);
  return CUDA_SUCCESS;
}

// The largest block of those that keep the most threads resident.
CUresult cuOccupancyMaxPotentialBlockSize(int *blocks, int *threads, CUfunction kernel,
                                          size_t (*shared_for)(int), size_t shared,
                                          int most_threads) {
  ENTER(NEEDS_CONTEXT);
  TRY(check_kernel(kernel));
  REQUIRE(blocks && threads && most_threads >= 0, CUDA_ERROR_INVALID_VALUE);
  *blocks = *threads = 0;
  int size = MIN(max_threads(kernel->entry), most_threads ? most_threads : INT_MAX);
  for (; size > 0; size = (size - 1) / WARP_SIZE * WARP_SIZE) {
    int resident =
        occupancy(kernel, size, shared_for ? shared_for(size) : shared) * settings.multiprocessors;
    if (resident * size > *blocks * *threads)
      *blocks = resident, *threads = size;
  }
  return CUDA_SUCCESS;
}

static CUresult check_shape(const struct kernel *kernel, const struct launch *launch) {
  const uint32_t *grid = launch->grid_size, *block = launch->block_size,
                 *required = kernel->entry->required_threads;
  REQUIRE(product(grid) && grid[0] <= INT_MAX && MAX(grid[1], grid[2]) <= MAX_GRID_YZ,
          CUDA_ERROR_INVALID_VALUE);
  REQUIRE(MAX(block[0], block[1]) <= MAX_BLOCK_THREADS && block[2] <= MAX_BLOCK_Z,
          CUDA_ERROR_INVALID_VALUE);
  REQUIRE(product(block) && product(block) <= (uint64_t)max_threads(kernel->entry),
          CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!required[0] || !memcmp(required, block, sizeof launch->block_size),
          CUDA_ERROR_INVALID_VALUE);
  REQUIRE(launch->dynamic_shared <= (uint32_t)kernel->max_dynamic_shared, CUDA_ERROR_INVALID_VALUE);
  return CUDA_SUCCESS;
}

static CUresult read_buffer(struct launch *launch, void **extra) {
  const void *buffer = NULL;
  const size_t *size = NULL;
  for (; *extra; extra += 2) {
    REQUIRE(*extra == CU_LAUNCH_PARAM_BUFFER_POINTER || *extra == CU_LAUNCH_PARAM_BUFFER_SIZE,
            CUDA_ERROR_INVALID_VALUE);
    if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER)
      buffer = extra[1];
    else
      size = extra[1];
  }
  REQUIRE(buffer && size, CUDA_ERROR_INVALID_VALUE);
  // It may be padded as a structure would be. What it is too short for stays poisoned.
  uint64_t needed = parameter_offset(launch->entry, launch->entry->parameters.count);
  REQUIRE(*size <= round_up(needed, 16), CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  memcpy(launch->parameters, buffer, *size);
  return CUDA_SUCCESS;
}

static CUresult read_parameters(struct launch *launch, void **parameters, void **extra) {
  declarations declared = launch->entry->parameters;
  REQUIRE(!parameters || !extra, CUDA_ERROR_INVALID_VALUE);
  memset(launch->parameters, (char)POISON, sizeof launch->parameters);
  if (extra && declared.count)
    return read_buffer(launch, extra);
  for (size_t i = 0; i < declared.count; i++) {
    REQUIRE(parameters && parameters[i], CUDA_ERROR_INVALID_VALUE);
    memcpy(launch->parameters + parameter_offset(launch->entry, i), parameters[i],
           declared.items[i].size);
  }
  return CUDA_SUCCESS;
}

struct kernel_work {
  struct work work;
  struct grid *grid;
};

static bool step_kernel(struct work *work) {
  static uint64_t last_to_run;
  struct grid *grid = ((struct kernel_work *)work)->grid;
  // While another kernel runs too, a spin may be a wait for that one.
  if (last_to_run != grid->launch.serial)
    grid->idle_turns = 0;
  last_to_run = grid->launch.serial;
  return run_grid(grid);
}

static void finish_kernel(struct work *work) {
  struct grid *grid = ((struct kernel_work *)work)->grid;
  const struct launch *launch = &grid->launch;
  // In hundredths, so that the program's locale does not matter.
  uint64_t lanes = grid->instructions ? (200 * grid->active_lanes / grid->instructions + 1) / 2 : 0;
  if (grid->started_blocks)
    log_event("launch kernel=%.*s device=%d stream=%d grid=%u,%u,%u block=%u,%u,%u shared=%lu "
              "instructions=%lu lanes=%lu.%02lu atomics=%lu\n",
              SPELL(launch->entry->as.name), launch->gpu->device, work->stream->number,
              launch->grid_size[0], launch->grid_size[1], launch->grid_size[2],
              launch->block_size[0], launch->block_size[1], launch->block_size[2],
              launch->entry->shared_bytes + launch->dynamic_shared, grid->instructions, lanes / 100,
              lanes % 100, grid->atomics);
  free_grid(grid);
}

CUresult cuLaunchKernel(CUfunction kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream stream, void **parameters, void **extra) {
  static uint64_t launches;
  ENTER(NEEDS_CONTEXT);
  TRY(check_kernel(kernel));
  TRY(find_stream(stream, &stream));
  struct context *context = stream->context;
  REQUIRE(kernel->image->context == context, CUDA_ERROR_INVALID_HANDLE);
  struct launch launch = {
      &context->gpu, kernel->entry,       {grid_x, grid_y, grid_z}, {block_x, block_y, block_z},
      shared,        .serial = ++launches};
  TRY(check_shape(kernel, &launch));
  TRY(read_parameters(&launch, parameters, extra));
  context->heap_in_use |= kernel->entry->can_call_malloc;
  struct kernel_work *work = allocate(sizeof *work);
  *work = (struct kernel_work){{.step = step_kernel, .finish = finish_kernel}, new_grid(&launch)};
  submit(stream, &work->work);
  return CUDA_SUCCESS;
}
