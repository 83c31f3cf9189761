// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Launching a native kernel, as gpu_image.h lays down.
#include "device/cuda/gpu.h"

// Beyond the usual amount, a kernel must ask first.
static bool allow_team_memory(const struct gpu *gpu, struct kernel *kernel, uint64_t bytes) {
  int most = MAX(gpu->most_shared_memory, gpu->shared_memory) - kernel->static_shared_memory;
  if (bytes > (uint64_t)most)
    return fail_because("it asks for %llu bytes of memory for each team, and can have %d",
                        (unsigned long long)bytes, most);
  if (kernel->static_shared_memory + (int)bytes <= gpu->shared_memory ||
      load_acquire(&kernel->may_use_all_shared_memory))
    return true;
  if (!CUDA(cuFuncSetAttribute, kernel->function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
            most))
    return false;
  store_release(&kernel->may_use_all_shared_memory, true);
  return true;
}

// The driver sets a stack aside for every thread that the GPU can hold, so the limit is dear. A
// thread's local memory is at most 512 KB in all.
static bool raise_stack_limit(struct gpu *gpu, const struct settings *own) {
  enum { DEFAULT_SHARE = 16, ASKED_SHARE = 2, LARGEST = 496 << 10, STEP = 1 << 10 };
  size_t threads = (size_t)gpu->multiprocessors * gpu->threads_per_multiprocessor, limit;
  size_t wanted = own->own_stack_size ? MIN(own->own_stack_size, LARGEST) : DEFAULT_STACK_SIZE;
  size_t room = gpu->memory / (own->own_stack_size ? ASKED_SHARE : DEFAULT_SHARE);
  if (!CUDA(cuCtxGetLimit, &limit, CU_LIMIT_STACK_SIZE))
    return false;
  for (wanted = MIN(wanted, room / threads); (wanted = wanted / STEP * STEP) > limit; wanted /= 2) {
    if (CUDA(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, wanted))
      break;
    if (driver_failure()->kind == KERNEL_FAULT)
      return false;
  }
  store_release(&gpu->has_raised_stack_limit, true);
  return true;
}

// Where memory is short, the stacks take no more than half of what is free.
static bool reserve_stacks(struct stream *stream, const struct kernel_launch *launch,
                           struct geometry *geometry) {
  size_t available, total;
  if (geometry_stack_bytes(launch->function, geometry) <= stream->stacks.size)
    return true;
  if (!CUDA(cuMemGetInfo, &available, &total))
    return false;
  geometry_fit_stacks(launch, geometry,
                      MAX((available + stream->stacks.size) / 2, stream->stacks.size));
  return scratch_reserve(stream, &stream->stacks, geometry_stack_bytes(launch->function, geometry));
}

static bool reserve_league(struct stream *stream, const struct gpu_kernel *kernel, unsigned teams) {
  enum { GRANULE = 64 << 10 };
  size_t size = align_up(GPU_PARTIALS_OFFSET + (size_t)teams * kernel->partial_size, GRANULE);
  return scratch_reserve(stream, &stream->league, size) &&
         CUDA(cuMemsetD8Async, stream->league.start, 0, GPU_PARTIALS_OFFSET, stream->handle);
}

static bool has_league(const struct gpu_kernel *kernel) {
  return kernel->flags & GPU_USES_LEAGUE || kernel->partial_size;
}

static struct gpu_launch describe_launch(const struct stream *stream,
                                         const struct kernel_launch *launch,
                                         const struct geometry *geometry) {
  const struct gpu_kernel *kernel = ((const struct kernel *)launch->function)->is;
  const struct settings *own = launch->settings;
  return (struct gpu_launch){
      .league = has_league(kernel) ? stream->league.start : 0,
      .stacks = geometry->stack_size ? align_up(stream->stacks.start, geometry->stack_size) : 0,
      .stack_size = geometry->stack_size,
      .partial_count = kernel->partial_size ? geometry->teams : 0,
      .teams = geometry->teams,
      .team_memory = launch->size.team_memory,
      .thread_limit = geometry->thread_limit,
      .device_number = launch->device_number,
      .default_device = MAX(own->initial.default_device, 0),
      .num_teams = (int)load_relaxed(&own->teams),
      .teams_thread_limit = (int)load_relaxed(&own->teams_thread_limit)};
}

static void write_arguments(char *arguments, const struct gpu_kernel *kernel,
                            const struct kernel_launch *launch) {
  if (!(kernel->flags & GPU_WORDS_IN_PARAMETER)) {
    memcpy(arguments, &launch->words, sizeof launch->words);
    return;
  }
  ASSERT(sizeof(struct gpu_launch) + kernel->words * sizeof(void *) <= kernel->parameter_size);
  memcpy(arguments, launch->words, kernel->words * sizeof(void *));
  if (kernel->record_size)
    memcpy(arguments + gpu_record_offset(kernel->words), launch->record, kernel->record_size);
}

// The driver copies the parameter before it returns.
static bool enqueue(struct stream *stream, const struct kernel_launch *launch,
                    const struct geometry *geometry) {
  const struct kernel *kernel = launch->function;
  const struct launch_size *size = &launch->size;
  _Alignas(GPU_PARAMETER_ALIGNMENT) char parameter[GPU_LARGEST_PARAMETER];
  struct gpu_launch header = describe_launch(stream, launch, geometry);
  memset(parameter, 0, kernel->is->parameter_size);
  memcpy(parameter, &header, sizeof header);
  write_arguments(parameter + sizeof header, kernel->is, launch);
  return CUDA(cuLaunchKernel, kernel->function, geometry->blocks, size->grid_y, size->grid_z,
              geometry->threads, size->block_y, size->block_z, size->team_memory, stream->handle,
              (void *[]){parameter}, NULL);
}

bool kernel_launch(struct stream *stream, const struct kernel_launch *launch) {
  struct gpu *gpu = stream->gpu;
  struct kernel *kernel = launch->function;
  struct geometry geometry;
  if (!gpu_bind(gpu) || !allow_team_memory(gpu, kernel, launch->size.team_memory) ||
      !geometry_choose(gpu, launch, &geometry))
    return false;
  if (kernel->is->flags & GPU_RECURSES && !load_acquire(&gpu->has_raised_stack_limit) &&
      !raise_stack_limit(gpu, launch->settings))
    return false;
  mutex_lock(&stream->scratch_lock);
  bool is_done = (!geometry.stack_size || reserve_stacks(stream, launch, &geometry)) &&
                 (!has_league(kernel->is) || reserve_league(stream, kernel->is, geometry.teams)) &&
                 enqueue(stream, launch, &geometry);
  mutex_unlock(&stream->scratch_lock);
  return is_done;
}
