// Allocating, pinning and freeing memory, and asking about an address.
#include "driver/driver.h"

static void log_memory(const char *event, const struct allocation *allocation) {
  log_event("%s kind=%s device=%d bytes=%lu\n", event, name_of_kind(allocation->kind),
            allocation->owner->device, allocation->size);
}

static CUresult allocate_memory(void *result, enum memory_kind kind, size_t size) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(result && size, CUDA_ERROR_INVALID_VALUE);
  const struct allocation *allocation = new_allocation(&current_context()->gpu, kind, size, 256);
  REQUIRE(allocation, CUDA_ERROR_OUT_OF_MEMORY);
  if (host_can_reach(kind))
    memset(allocation->place.bytes, (char)POISON, size);
  memcpy(result, &allocation->start, sizeof allocation->start);
  log_memory("allocate", allocation);
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t size) {
  return allocate_memory(address, DEVICE, size);
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
  REQUIRE(flags == 1 || flags == 2, CUDA_ERROR_INVALID_VALUE);
  return allocate_memory(address, MANAGED, size);
}

CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned flags) {
  REQUIRE(flags < 8, CUDA_ERROR_INVALID_VALUE);
  return allocate_memory(pointer, PINNED, size);
}

CUresult cuMemAllocHost_v2(void **pointer, size_t size) {
  return allocate_memory(pointer, PINNED, size);
}

CUresult cuMemHostRegister_v2(void *pointer, size_t size, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(pointer && size && flags < 16 && !is_device_address((uint64_t)pointer),
          CUDA_ERROR_INVALID_VALUE);
  const struct allocation *allocation =
      register_host_memory(&current_context()->gpu, pointer, size);
  REQUIRE(allocation, CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED);
  log_memory("allocate", allocation);
  return CUDA_SUCCESS;
}

// Like the driver, it first waits for all of the context's work. `kinds` is a set of bits.
static CUresult free_memory(uint64_t address, unsigned kinds, CUresult if_unknown) {
  ENTER(NEEDS_CONTEXT);
  if (!address)
    return if_unknown == CUDA_ERROR_INVALID_VALUE ? CUDA_SUCCESS : if_unknown;
  const struct allocation *allocation = find_allocation(address, NULL);
  REQUIRE(allocation && allocation->start == address && kinds >> allocation->kind & 1, if_unknown);
  TRY(wait_for_context((struct context *)allocation->owner));
  allocation = find_allocation(address, NULL);
  REQUIRE(allocation, if_unknown);
  log_memory("free", allocation);
  release_allocation(allocation);
  return CUDA_SUCCESS;
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  return free_memory(address, 1 << DEVICE | 1 << MANAGED, CUDA_ERROR_INVALID_VALUE);
}

CUresult cuMemFreeHost(void *pointer) {
  return free_memory((uint64_t)pointer, 1 << PINNED, CUDA_ERROR_INVALID_VALUE);
}

CUresult cuMemHostUnregister(void *pointer) {
  return free_memory((uint64_t)pointer, 1 << REGISTERED, CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED);
}

CUresult cuMemHostGetDevicePointer_v2(CUdeviceptr *address, void *pointer, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  const struct allocation *allocation = find_allocation((uint64_t)pointer, NULL);
  REQUIRE(address && !flags && allocation && allocation->kind >= PINNED, CUDA_ERROR_INVALID_VALUE);
  *address = (uint64_t)pointer;
  return CUDA_SUCCESS;
}

CUresult cuMemGetInfo_v2(size_t *free, size_t *total) {
  ENTER(NEEDS_CONTEXT);
  if (free)
    *free = free_device_memory(current_context()->gpu.device);
  if (total)
    *total = settings.memory;
  return CUDA_SUCCESS;
}

CUresult cuMemGetAddressRange_v2(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
  ENTER(NEEDS_CONTEXT);
  const struct allocation *allocation = find_allocation(address, NULL);
  REQUIRE(allocation && allocation->kind != HEAP, CUDA_ERROR_NOT_FOUND);
  if (start)
    *start = allocation->start;
  if (size)
    *size = allocation->size;
  return CUDA_SUCCESS;
}

CUresult cuPointerGetAttribute(void *value, int attribute, CUdeviceptr address) {
  ENTER(NEEDS_INIT);
  const struct allocation *allocation = find_allocation(address, NULL);
  REQUIRE(value && allocation && allocation->kind != HEAP, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || host_can_reach(allocation->kind),
          CUDA_ERROR_INVALID_VALUE);
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT: *(void **)value = allocation->owner; break;
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    *(int *)value = allocation->kind >= PINNED ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    break;
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
  case CU_POINTER_ATTRIBUTE_HOST_POINTER: *(uint64_t *)value = address; break;
  case CU_POINTER_ATTRIBUTE_IS_MANAGED: *(int *)value = allocation->kind == MANAGED; break;
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: *(int *)value = allocation->owner->device; break;
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: *(uint64_t *)value = allocation->start; break;
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE: *(uint64_t *)value = allocation->size; break;
  default: return CUDA_ERROR_INVALID_VALUE;
  }
  return CUDA_SUCCESS;
}
