// uses_allocators gives a target region allocators of its own.
// { dg-do run }
// { dg-require-gcc 16 }

#include "../check.h"

int main(void) {
  const omp_alloctrait_t traits[] = {{omp_atk_alignment, 4096}};
  omp_allocator_handle_t paged = omp_null_allocator;
  unsigned long addresses[2] = {1, 1};
  int input = 3;
#pragma omp target uses_allocators(memspace(omp_default_mem_space), traits(traits)                 \
                                   : paged) firstprivate(input) allocate(paged                     \
                                                                         : input) device_type(any)
  {
    void *memory = omp_alloc(input, paged);
    addresses[0] = (unsigned long)memory, addresses[1] = (unsigned long)&input;
    omp_free(memory, paged);
  }
  CHECK(addresses[0] % 4096 == 0 && addresses[1] % 4096 == 0 && paged == omp_null_allocator);
}
