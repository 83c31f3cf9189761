// Usage: run-kernel FILE KERNEL GRID BLOCK [DYNAMIC-SHARED-BYTES]
// The kernel gets three addresses: of 1024 zeroed bytes, of memory that has been freed, and of an
// int of the host's. Prints the outcome and, after a success, the first two words of those bytes.
#include "harness.h"

static void read_extents(char *text, unsigned extents[3]) {
  for (int i = 0; i < 3; i++, text += *text == ',')
    extents[i] = *text ? strtoul(text, &text, 10) : 1;
}

int main(int count, char **arguments) {
  CHECK(count >= 5);
  start();
  CUmodule module;
  OK(cuModuleLoad(&module, arguments[1]));
  CUdeviceptr out = zeroed(1024), freed = zeroed(64);
  OK(cuMemFree_v2(freed));
  int answer = 42, *host = &answer;
  unsigned grid[3], block[3], shared = count > 5 ? strtoul(arguments[5], NULL, 10) : 0;
  read_extents(arguments[3], grid), read_extents(arguments[4], block);
  OK(cuLaunchKernel(function_in(module, arguments[2]), grid[0], grid[1], grid[2], block[0],
                    block[1], block[2], shared, NULL, (void *[]){&out, &freed, &host}, NULL));
  CUresult result = cuCtxSynchronize();
  // An error is permanent.
  RETURNS(result, cuMemAlloc_v2(&freed, 64));
  if (result)
    puts(name_of(result));
  else
    printf("%s %u %u\n", name_of(result), word_at(out), word_at(out + 4));
}
