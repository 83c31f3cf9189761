// A region calls its own side's variant by name, so the other's need not exist on a device.

#include "gpu.h"
#include <unistd.h>

static int on_a_gpu(void) {
  return 0;
}
#pragma omp declare target to(on_a_gpu)

#pragma omp declare variant(on_a_gpu) match(device = {arch("nvptx")}, construct = {target})
#pragma omp declare variant(getpagesize) match(user = {condition(1)})
static int page_size(void) {
  return -1;
}
#pragma omp declare target to(page_size)

int main(void) {
  int found = -2, is_host = 0;
#pragma omp target map(from : found, is_host)
  found = page_size(), is_host = omp_is_initial_device();
  CHECK(found == (is_host ? getpagesize() : 0));
}
