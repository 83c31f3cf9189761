// Starting the driver, and what it says of its devices.
#include "driver/driver.h"

#include <limits.h>
#include <stdio.h>

enum { LAST_ATTRIBUTE = 147 };

bool driver_initialised;

CUresult cuInit(unsigned flags) {
  static CUresult outcome = CUDA_ERROR_NOT_INITIALIZED;
  ENTER(NEEDS_NOTHING);
  REQUIRE(!flags, CUDA_ERROR_INVALID_VALUE);
  if (outcome == CUDA_ERROR_NOT_INITIALIZED)
    outcome = !read_settings()   ? CUDA_ERROR_INVALID_VALUE
              : settings.devices ? CUDA_SUCCESS
                                 : CUDA_ERROR_NO_DEVICE;
  driver_initialised = !outcome;
  return outcome;
}

CUresult cuDriverGetVersion(int *version) {
  REQUIRE(version, CUDA_ERROR_INVALID_VALUE);
  *version = 13000;
  return CUDA_SUCCESS;
}

static CUresult describe_error(CUresult error, bool as_name, const char **description) {
  switch (error) {
#define ERROR(name, number, text)                                                                  \
  case name:                                                                                       \
    *description = as_name ? #name : text;                                                         \
    return CUDA_SUCCESS;
#include "errors.def"
  }
  *description = NULL;
  return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult error, const char **name) {
  return describe_error(error, true, name);
}

CUresult cuGetErrorString(CUresult error, const char **text) {
  return describe_error(error, false, text);
}

CUresult check_device(CUdevice device) {
  return device >= 0 && device < settings.devices ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  ENTER(NEEDS_INIT);
  TRY(check_device(ordinal));
  *device = ordinal;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
  ENTER(NEEDS_INIT);
  *count = settings.devices;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  REQUIRE(name && size > 0, CUDA_ERROR_INVALID_VALUE);
  snprintf(name, size, "omp-lite GPU simulator");
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid_v2(void *uuid, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  char bytes[16] = "gpu-simulator";
  bytes[15] = device;
  memcpy(uuid, bytes, sizeof bytes);
  return CUDA_SUCCESS;
}
CUresult cuDeviceGetUuid(void *, CUdevice) ALIAS_OF(cuDeviceGetUuid_v2);

CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  *bytes = settings.memory;
  return CUDA_SUCCESS;
}

// The others are features that it lacks, or sizes of such.
static int attribute_of(int attribute, CUdevice device) {
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X:
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y: return MAX_BLOCK_THREADS;
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z: return MAX_BLOCK_Z;
  case CU_DEVICE_ATTRIBUTE_MAX_PITCH:
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X: return INT_MAX;
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y:
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z: return MAX_GRID_YZ;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK: return MAX_STATIC_SHARED;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: return MAX_DYNAMIC_SHARED;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR: return MULTIPROCESSOR_SHARED;
  case CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY:
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR: return 65536;
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE: return WARP_SIZE;
  case CU_DEVICE_ATTRIBUTE_CLOCK_RATE: return 1000000;
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return settings.multiprocessors;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: return MULTIPROCESSOR_THREADS;
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR: return MULTIPROCESSOR_BLOCKS;
  case CU_DEVICE_ATTRIBUTE_PCI_BUS_ID: return 1 + device;
  case CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT: return 2;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return ARCHITECTURE / 10;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return ARCHITECTURE % 10;
  case CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS: return settings.shared_memory;
  case CU_DEVICE_ATTRIBUTE_GPU_OVERLAP:
  case CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY:
  case CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS:
  case CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING:
  case CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY:
  case CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS:
  case CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM:
  case CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED: return true;
  default: return 0;
  }
}

CUresult cuDeviceGetAttribute(int *value, int attribute, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  REQUIRE(value && attribute > 0 && attribute <= LAST_ATTRIBUTE, CUDA_ERROR_INVALID_VALUE);
  *value = attribute_of(attribute, device);
  return CUDA_SUCCESS;
}
