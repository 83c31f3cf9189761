// The part of CUDA's driver interface that the simulator has, by the names of its symbols.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
#define ERROR(name, number, text) name = number,
#include "errors.def"
#undef ERROR
} CUresult;

typedef int CUdevice;
typedef uint64_t CUdeviceptr;
typedef struct context *CUcontext;
typedef struct image *CUmodule;
typedef struct kernel *CUfunction;
typedef struct link *CUlinkState;
typedef struct stream *CUstream;
typedef struct event *CUevent;
typedef void (*CUstreamCallback)(CUstream, CUresult, void *data);
typedef void (*CUhostFn)(void *data);

#define CU_STREAM_LEGACY ((CUstream)1)
#define CU_STREAM_PER_THREAD ((CUstream)2)
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)

enum {
  CU_STREAM_NON_BLOCKING = 1,
  CU_EVENT_DISABLE_TIMING = 2,

  CU_LIMIT_STACK_SIZE = 0,
  CU_LIMIT_PRINTF_FIFO_SIZE = 1,
  CU_LIMIT_MALLOC_HEAP_SIZE = 2,

  CU_JIT_INPUT_PTX = 1,
  CU_JIT_WALL_TIME = 2,
  CU_JIT_INFO_LOG_BUFFER = 3,
  CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES = 4,
  CU_JIT_ERROR_LOG_BUFFER = 5,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,

  CU_MEMORYTYPE_HOST = 1,
  CU_MEMORYTYPE_DEVICE = 2,
  CU_MEMORYTYPE_UNIFIED = 4,

  CU_POINTER_ATTRIBUTE_CONTEXT = 1,
  CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
  CU_POINTER_ATTRIBUTE_DEVICE_POINTER = 3,
  CU_POINTER_ATTRIBUTE_HOST_POINTER = 4,
  CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
  CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
  CU_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
  CU_POINTER_ATTRIBUTE_RANGE_SIZE = 12,

  CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
  CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
  CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2,
  CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
  CU_FUNC_ATTRIBUTE_NUM_REGS = 4,
  CU_FUNC_ATTRIBUTE_PTX_VERSION = 5,
  CU_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
  CU_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7,
  CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
  CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9,

  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X = 2,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y = 3,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z = 4,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X = 5,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y = 6,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z = 7,
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK = 8,
  CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY = 9,
  CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
  CU_DEVICE_ATTRIBUTE_MAX_PITCH = 11,
  CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK = 12,
  CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13,
  CU_DEVICE_ATTRIBUTE_GPU_OVERLAP = 15,
  CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY = 19,
  CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS = 31,
  CU_DEVICE_ATTRIBUTE_PCI_BUS_ID = 33,
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39,
  CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT = 40,
  CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
  CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR = 82,
  CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY = 83,
  CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88,
  CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS = 89,
  CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM = 91,
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
  CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED = 99,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR = 106,
};

// The layouts of CUDA_MEMCPY2D and CUDA_MEMCPY3D.
struct side_2d {
  size_t x, y;
  int memory_type;
  const void *host;
  CUdeviceptr device;
  void *array;
  size_t pitch;
};

struct copy_2d {
  struct side_2d from, to;
  size_t width, height;
};

struct side_3d {
  size_t x, y, z, level;
  int memory_type;
  const void *host;
  CUdeviceptr device;
  void *array, *reserved;
  size_t pitch, height;
};

struct copy_3d {
  struct side_3d from, to;
  size_t width, height, depth;
};

#pragma GCC visibility push(default)

CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int *version);
CUresult cuGetErrorName(CUresult, const char **name);
CUresult cuGetErrorString(CUresult, const char **text);
CUresult cuDeviceGet(CUdevice *, int ordinal);
CUresult cuDeviceGetCount(int *count);
CUresult cuDeviceGetName(char *name, int size, CUdevice);
CUresult cuDeviceGetAttribute(int *value, int attribute, CUdevice);
CUresult cuDeviceGetUuid(void *uuid, CUdevice);
CUresult cuDeviceGetUuid_v2(void *uuid, CUdevice);
CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice);

CUresult cuDevicePrimaryCtxRetain(CUcontext *, CUdevice);
CUresult cuDevicePrimaryCtxRelease(CUdevice);
CUresult cuDevicePrimaryCtxRelease_v2(CUdevice);
CUresult cuCtxCreate_v2(CUcontext *, unsigned flags, CUdevice);
CUresult cuCtxCreate_v4(CUcontext *, void *parameters, unsigned flags, CUdevice);
CUresult cuCtxDestroy_v2(CUcontext);
CUresult cuCtxSetCurrent(CUcontext);
CUresult cuCtxGetCurrent(CUcontext *);
CUresult cuCtxPushCurrent_v2(CUcontext);
CUresult cuCtxPopCurrent_v2(CUcontext *);
CUresult cuCtxGetDevice(CUdevice *);
CUresult cuCtxSynchronize(void);
CUresult cuCtxSetLimit(int limit, size_t value);
CUresult cuCtxGetLimit(size_t *value, int limit);

CUresult cuLinkCreate(unsigned count, int *options, void **values, CUlinkState *);
CUresult cuLinkCreate_v2(unsigned count, int *options, void **values, CUlinkState *);
CUresult cuLinkAddData(CUlinkState, int type, void *data, size_t size, const char *name,
                       unsigned count, int *options, void **values);
CUresult cuLinkAddData_v2(CUlinkState, int type, void *data, size_t size, const char *name,
                          unsigned count, int *options, void **values);
CUresult cuLinkComplete(CUlinkState, void **image, size_t *size);
CUresult cuLinkDestroy(CUlinkState);
CUresult cuModuleLoad(CUmodule *, const char *path);
CUresult cuModuleLoadData(CUmodule *, const void *data);
CUresult cuModuleLoadDataEx(CUmodule *, const void *data, unsigned count, int *options,
                            void **values);
CUresult cuModuleUnload(CUmodule);
CUresult cuModuleGetFunction(CUfunction *, CUmodule, const char *name);
CUresult cuModuleGetGlobal_v2(CUdeviceptr *, size_t *size, CUmodule, const char *name);

CUresult cuFuncGetAttribute(int *value, int attribute, CUfunction);
CUresult cuFuncSetAttribute(CUfunction, int attribute, int value);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction, int threads,
                                                     size_t shared);
CUresult cuOccupancyMaxPotentialBlockSize(int *blocks, int *threads, CUfunction,
                                          size_t (*shared_for)(int), size_t shared,
                                          int most_threads);
CUresult cuLaunchKernel(CUfunction, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream, void **parameters, void **extra);

CUresult cuMemAlloc_v2(CUdeviceptr *, size_t size);
CUresult cuMemAllocManaged(CUdeviceptr *, size_t size, unsigned flags);
CUresult cuMemFree_v2(CUdeviceptr);
CUresult cuMemAllocHost_v2(void **, size_t size);
CUresult cuMemHostAlloc(void **, size_t size, unsigned flags);
CUresult cuMemFreeHost(void *);
CUresult cuMemHostRegister_v2(void *, size_t size, unsigned flags);
CUresult cuMemHostUnregister(void *);
CUresult cuMemHostGetDevicePointer_v2(CUdeviceptr *, void *, unsigned flags);
CUresult cuMemGetInfo_v2(size_t *free, size_t *total);
CUresult cuMemGetAddressRange_v2(CUdeviceptr *start, size_t *size, CUdeviceptr);
CUresult cuPointerGetAttribute(void *value, int attribute, CUdeviceptr);

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t);
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t, CUstream);
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t);
CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t, CUstream);
CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t);
CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t, CUstream);
CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t);
CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t, CUstream);
CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext, CUdeviceptr from, CUcontext, size_t);
CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext, CUdeviceptr from, CUcontext, size_t,
                           CUstream);
CUresult cuMemcpy2D_v2(const struct copy_2d *);
CUresult cuMemcpy2DUnaligned_v2(const struct copy_2d *);
CUresult cuMemcpy2DAsync_v2(const struct copy_2d *, CUstream);
CUresult cuMemcpy3D_v2(const struct copy_3d *);
CUresult cuMemcpy3DAsync_v2(const struct copy_3d *, CUstream);
CUresult cuMemsetD8_v2(CUdeviceptr, unsigned char value, size_t count);
CUresult cuMemsetD8Async(CUdeviceptr, unsigned char value, size_t count, CUstream);
CUresult cuMemsetD32_v2(CUdeviceptr, unsigned value, size_t count);
CUresult cuMemsetD32Async(CUdeviceptr, unsigned value, size_t count, CUstream);

CUresult cuStreamCreate(CUstream *, unsigned flags);
CUresult cuStreamDestroy_v2(CUstream);
CUresult cuStreamSynchronize(CUstream);
CUresult cuStreamQuery(CUstream);
CUresult cuStreamWaitEvent(CUstream, CUevent, unsigned flags);
CUresult cuStreamAddCallback(CUstream, CUstreamCallback, void *data, unsigned flags);
CUresult cuLaunchHostFunc(CUstream, CUhostFn, void *data);
CUresult cuEventCreate(CUevent *, unsigned flags);
CUresult cuEventDestroy_v2(CUevent);
CUresult cuEventRecord(CUevent, CUstream);
CUresult cuEventQuery(CUevent);
CUresult cuEventSynchronize(CUevent);
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);
CUresult cuEventElapsedTime_v2(float *milliseconds, CUevent start, CUevent end);

#pragma GCC visibility pop
