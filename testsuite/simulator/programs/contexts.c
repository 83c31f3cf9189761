// Devices, contexts and limits, with two devices.
#include "harness.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static void *without_context(void *kernel) {
  CUdeviceptr memory;
  CUdevice device;
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuMemAlloc_v2(&memory, 8));
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuCtxGetDevice(&device));
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuCtxPopCurrent_v2(NULL));
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, launch(kernel, 1, 1, NULL, 0));
  return NULL;
}

static void devices(void) {
  int count, value;
  char first[16], second[16];
  CUdevice device;
  RETURNS(CUDA_ERROR_NOT_INITIALIZED, cuDeviceGetCount(&count));
  OK(cuInit(0));
  OK(cuDeviceGetCount(&count));
  CHECK(count == 2);
  RETURNS(CUDA_ERROR_INVALID_DEVICE, cuDeviceGet(&device, 2));
  OK(cuDeviceGetUuid_v2(first, 0));
  OK(cuDeviceGetUuid_v2(second, 1));
  CHECK(memcmp(first, second, 16) != 0);
  OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, 0));
  CHECK(!value);
}

static void stack_of_contexts(void) {
  CUcontext primary, again, other, current;
  CUdevice device;
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  OK(cuDevicePrimaryCtxRetain(&again, 0));
  OK(cuCtxGetCurrent(&current));
  CHECK(primary == again && !current);
  OK(cuCtxSetCurrent(primary));
  OK(cuCtxCreate_v4(&other, NULL, 0, 1));
  OK(cuCtxGetDevice(&device));
  CHECK(device == 1);
  OK(cuCtxDestroy_v2(other));
  OK(cuCtxGetCurrent(&current));
  CHECK(current == primary);

  pthread_t thread;
  pthread_create(&thread, NULL, without_context, kernel_of(APPEND_ONE));
  pthread_join(thread, NULL);
  OK(cuDevicePrimaryCtxRelease_v2(0));
  OK(cuCtxSynchronize());
  OK(cuDevicePrimaryCtxRelease_v2(0));
  RETURNS(CUDA_ERROR_CONTEXT_IS_DESTROYED, cuCtxSynchronize());
}

// The heap can be resized only until a kernel that uses it is launched.
static void heap_limit(void) {
  size_t size;
  start();
  OK(cuCtxGetLimit(&size, CU_LIMIT_MALLOC_HEAP_SIZE));
  CHECK(size == 8 << 20);
  OK(cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 32 << 20));
  CUdeviceptr out = zeroed(4);
  OK(launch(kernel_of(PREAMBLE
                      ".extern .func (.param .b64 r) malloc(.param .b64 n);"
                      ".entry k(.param .u64 p) { .reg .u64 %p, %block; .param .b64 r, n;"
                      "st.param.b64 [n], 20000000; call (r), malloc, (n); ld.param.b64 %block, [r];"
                      "st.u32 [%block], 1; ld.param.u64 %p, [p]; st.u32 [%p], 1; }"),
            1, 1, NULL, out));
  CHECK(word_at(out) == 1);
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 64 << 20));
}

// Memory can be copied between devices, but a kernel cannot reach another's.
static void peers(void) {
  CUcontext first = start(), second;
  CUdeviceptr here = zeroed(4);
  OK(launch(kernel_of(APPEND_ONE), 1, 1, NULL, here));
  OK(cuCtxCreate_v2(&second, 0, 1));
  CUdeviceptr there = zeroed(4);
  OK(cuMemcpyPeer(there, second, here, first, 4));
  CHECK(word_at(there) == 1);
  OK(launch(kernel_of(APPEND_ONE), 1, 1, NULL, here));
  RETURNS(CUDA_ERROR_ILLEGAL_ADDRESS, cuCtxSynchronize());
  OK(cuCtxPopCurrent_v2(NULL));
  CHECK(word_at(here) == 1);
}

static void after_fork(void) {
  int status;
  if (!fork())
    _exit(cuCtxSynchronize());
  wait(&status);
  CHECK(WIFEXITED(status) && WEXITSTATUS(status) == CUDA_ERROR_NOT_INITIALIZED);
}

int main(void) {
  devices();
  stack_of_contexts();
  heap_limit();
  peers();
  after_fork();
}
