// One of each event that counters.sh looks for in the log.
#include "harness.h"

int main(void) {
  start();
  CUdeviceptr memory;
  CUstream stream;
  char pageable[32] = "from the host", *pinned;
  OK(cuMemAlloc_v2(&memory, 256));
  OK(cuMemAllocHost_v2((void **)&pinned, 64));
  OK(cuStreamCreate(&stream, 0));
  OK(cuMemcpyHtoD_v2(memory, pageable, 32));
  OK(cuMemsetD32Async(memory + 32, 0x2a2a2a, 4, stream));
  OK(cuMemcpyDtoDAsync_v2(memory + 128, memory, 48, stream));
  OK(cuMemcpyDtoHAsync_v2(pinned, memory + 128, 48, stream));
  OK(cuMemFree_v2(memory));
  CHECK(!strcmp(pinned, "from the host") && !strcmp(pinned + 44, "***"));
  OK(cuMemFreeHost(pinned));
}
