// uses_allocators gives a target region allocators of its own.
#include "../lowering/check.h"

static const omp_alloctrait_t paged_traits[] = {{omp_atk_alignment, 4096}};

static void with_modifiers(void) {
#ifndef PEER_CLANG // It has no memspace.
  omp_allocator_handle_t paged = omp_null_allocator;
  unsigned long addresses[2] = {1, 1};
  int input = 3;
  OMP(target uses_allocators(memspace(omp_default_mem_space), traits(paged_traits)
                             : paged) firstprivate(input) allocate(paged
                                                                   : input)) {
    void *memory = omp_alloc(input, paged);
    addresses[0] = (unsigned long)memory, addresses[1] = (unsigned long)&input;
    omp_free(memory, paged);
  }
  CHECK(addresses[0] % 4096 == 0 && addresses[1] % 4096 == 0 && paged == omp_null_allocator);
#endif
}

static void as_in_openmp_5_0(void) {
  const omp_alloctrait_t small_traits[] = {{omp_atk_pool_size, 4096},
                                           {omp_atk_fallback, omp_atv_null_fb}};
  omp_allocator_handle_t small, paged;
  bool is_refused = false, is_aligned = false;
#pragma omp target uses_allocators(small(small_traits), omp_default_mem_alloc,                     \
                                   paged(paged_traits)) map(is_refused, is_aligned)
  {
    is_refused = !omp_alloc(1 << 20, small);
    void *memory = omp_alloc(8, paged);
    is_aligned = memory && (unsigned long)memory % 4096 == 0;
    omp_free(memory, paged);
  }
  CHECK(is_refused && is_aligned);
}

static void on_a_combined_construct(void) {
#ifndef PEER_CLANG // It crashes.
  omp_allocator_handle_t paged;
  int misaligned = 0, scratch;
  OMP(target teams distribute parallel for uses_allocators(traits(paged_traits) : paged)
          private(scratch) allocate(paged : scratch) reduction(+ : misaligned))
  for (int i = 0; i < 8; i++)
    misaligned += opaque((unsigned long)&scratch % 4096) != 0;
  CHECK(misaligned == 0);
#endif
}

int main(void) {
  with_modifiers();
  as_in_openmp_5_0();
  on_a_combined_construct();
}
