// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Native images: the driver compiles each one's PTX for the GPU, as a module.
#include "device/cuda/gpu.h"

struct cuda_module {
  struct cuda_module *next;
  const struct gpu_image *image;
  CUmodule handle;
  struct kernel kernels[];
};

static bool compile(struct cuda_module *module) {
  enum { LOG_BYTES = 16 << 10 };
  char *log = allocate_zeroed(LOG_BYTES, 1, "the driver's log");
  int options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)(LOG_BYTES - 1)};
  bool is_done = CUDA(cuModuleLoadDataEx, &module->handle, module->image->ptx, COUNT_OF(options),
                      options, values);
  if (!is_done && *log)
    warn("the CUDA driver says: %s", log);
  free(log);
  return is_done;
}

static bool find_kernel(struct cuda_module *module, unsigned index, struct address_range *entry) {
  struct kernel *kernel = &module->kernels[index];
  kernel->is = &module->image->kernels[index];
  *entry = (struct address_range){(uintptr_t)kernel, (uintptr_t)kernel + 1};
  if (kernel->is->parameter_size > GPU_LARGEST_PARAMETER)
    return fail_because("the parameter of %s is too large", kernel->is->name);
  return CUDA(cuModuleGetFunction, &kernel->function, module->handle, kernel->is->name) &&
         CUDA(cuFuncGetAttribute, &kernel->most_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
              kernel->function) &&
         CUDA(cuFuncGetAttribute, &kernel->static_shared_memory,
              CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel->function);
}

static bool find_variable(struct cuda_module *module, unsigned index, struct address_range *entry) {
  CUdeviceptr start = 0;
  size_t size = 0;
  bool is_found =
      CUDA(cuModuleGetGlobal, &start, &size, module->handle, module->image->variables[index]);
  *entry = (struct address_range){start, start + size};
  return is_found;
}

int module_load(int ordinal, const struct gpu_image *image, struct address_range **table) {
  struct gpu *gpu = gpu_bound(ordinal);
  if (!gpu)
    return -1;
  unsigned kernels = image->kernel_count, count = kernels + image->variable_count;
  struct cuda_module *module =
      allocate_zeroed(sizeof *module + kernels * sizeof *module->kernels, 1, "a device image");
  module->image = image;
  module->next = gpu->modules;
  gpu->modules = module;
  *table = allocate(MAX(count, 1) * sizeof **table, 1, "a device image");
  bool is_done = compile(module);
  for (unsigned i = 0; is_done && i < count; i++)
    is_done = i < kernels ? find_kernel(module, i, *table + i)
                          : find_variable(module, i - kernels, *table + i);
  return is_done ? (int)count : -1;
}

bool module_unload(int ordinal, const struct gpu_image *image) {
  struct gpu *gpu = gpu_bound(ordinal);
  if (!gpu)
    return false;
  struct cuda_module **link = &gpu->modules;
  while ((*link)->image != image)
    link = &(*link)->next;
  struct cuda_module *module = *link;
  *link = module->next;
  bool is_done = CUDA(cuModuleUnload, module->handle);
  free(module);
  return is_done;
}
