// Allocations and copies, on a device of 64 GB.
#include "harness.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POISON = 0x7f7f7f7f };

static void large_blocks_cost_nothing(void) {
  CUdeviceptr large, more;
  size_t left, total;
  struct rusage usage;
  OK(cuMemAlloc_v2(&large, 60ull << 30));
  CHECK(word_at(large) == POISON && word_at(large + (50ull << 30)) == POISON);
  OK(cuMemGetInfo_v2(&left, &total));
  CHECK(left == 4ull << 30 && total == 64ull << 30);
  RETURNS(CUDA_ERROR_OUT_OF_MEMORY, cuMemAlloc_v2(&more, left + 1));
  getrusage(RUSAGE_SELF, &usage);
  CHECK(usage.ru_maxrss < 1 << 20);
  // Far more than there are addresses for, unless they are used again.
  for (int i = 0; i < 40; i++) {
    OK(cuMemFree_v2(large));
    OK(cuMemAlloc_v2(&large, 60ull << 30));
  }
  OK(cuMemFree_v2(large));
}

static void host_cannot_read_device(void) {
  CUdeviceptr memory = zeroed(4);
  int status;
  if (!fork()) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    _exit(*(volatile int *)memory);
  }
  wait(&status);
  CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

static void wrong_addresses(void) {
  CUdeviceptr memory = zeroed(100), start;
  size_t size;
  char bytes[200] = "";
  OK(cuMemGetAddressRange_v2(&start, &size, memory + 99));
  CHECK(start == memory && size == 100 && memory % 256 == 0);
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemcpyHtoD_v2(memory + 1, bytes, 100));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemcpyHtoD_v2((CUdeviceptr)bytes, bytes + 100, 4));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemsetD32_v2(memory + 2, 0, 1));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemFree_v2(memory + 4));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemAlloc_v2(&start, 0));
  OK(cuMemFree_v2(memory));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemFree_v2(memory));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemcpyDtoH_v2(bytes, memory, 4));
}

static int attribute(int which, CUdeviceptr address) {
  int value;
  OK(cuPointerGetAttribute(&value, which, address));
  return value;
}

static void memory_of_both(void) {
  static uint32_t own[2] = {4, 5};
  CUfunction append_one = kernel_of(APPEND_ONE);
  CUdeviceptr managed, mapped;
  int type;
  OK(cuMemAllocManaged(&managed, 4, 1));
  CHECK(*(uint32_t *)managed == POISON && attribute(CU_POINTER_ATTRIBUTE_IS_MANAGED, managed));
  *(uint32_t *)managed = 3;
  RETURNS(CUDA_ERROR_INVALID_VALUE,
          cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)own));
  OK(cuMemHostRegister_v2(own, sizeof own, 0));
  RETURNS(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, cuMemHostRegister_v2(own + 1, 4, 0));
  OK(cuMemHostGetDevicePointer_v2(&mapped, own + 1, 0));
  CHECK(attribute(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, mapped) == CU_MEMORYTYPE_HOST);
  OK(launch(append_one, 1, 1, NULL, managed));
  OK(launch(append_one, 1, 1, NULL, mapped));
  OK(cuCtxSynchronize());
  CHECK(*(uint32_t *)managed == 31 && own[1] == 51);
  OK(cuMemHostUnregister(own));
  RETURNS(CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, cuMemHostUnregister(own));
}

// A 2 by 2 by 2 corner of a cube goes to the device, and two of its rows come back.
static void boxes(void) {
  char cube[] = "abcdefghijklmnopqrstuvwxyz!", packed[9] = "", rows[] = "......";
  CUdeviceptr memory = zeroed(8);
  struct side_3d corner = {
      1, 1, 1, .memory_type = CU_MEMORYTYPE_HOST, .host = cube, .pitch = 3, .height = 3};
  struct side_3d device = {
      .memory_type = CU_MEMORYTYPE_DEVICE, .device = memory, .pitch = 2, .height = 2};
  OK(cuMemcpy3D_v2(&(struct copy_3d){corner, device, 2, 2, 2}));
  OK(cuMemcpy((CUdeviceptr)packed, memory, 8));
  CHECK(!strcmp(packed, "noqrwxz!"));
  struct side_2d from = {0, 1, CU_MEMORYTYPE_DEVICE, .device = memory, .pitch = 2};
  struct side_2d to = {1, 0, CU_MEMORYTYPE_HOST, .host = rows, .pitch = 3};
  OK(cuMemcpy2D_v2(&(struct copy_2d){from, to, 2, 2}));
  CHECK(!strcmp(rows, ".qr.wx"));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemcpy2D_v2(&(struct copy_2d){from, to, 2, 4}));
}

int main(void) {
  start();
  large_blocks_cost_nothing();
  host_cannot_read_device();
  wrong_addresses();
  memory_of_both();
  boxes();
}
