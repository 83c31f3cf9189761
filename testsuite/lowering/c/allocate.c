// The allocate clause takes private copies from the allocator it names, and gives them back.
// { dg-do run }

#include "../check.h"

static bool aligned_to(unsigned long alignment, void *address) {
  void *volatile hidden = address;
  return (unsigned long)hidden % alignment == 0;
}

static void every_construct(omp_allocator_handle_t paged, int n) {
  int scratch, input = 3, last = 0, sum = 0, cells[2] = {0}, vla[n];
  vla[n - 1] = 4;
#pragma omp parallel num_threads(2) private(scratch) firstprivate(vla) reduction(+ : sum)          \
    allocate(paged : scratch, vla, sum)
  {
    CHECK(aligned_to(4096, &scratch) && aligned_to(4096, vla) && aligned_to(4096, &sum));
    sum += vla[n - 1];
#pragma omp for lastprivate(last) reduction(+ : cells [1:1]) allocate(paged : last, cells)
    for (int i = 0; i < 4; i++)
      last = i, cells[1] += aligned_to(4096, &last);
#if __GNUC__ >= 12
#pragma omp single firstprivate(input) allocate(allocator(omp_default_mem_alloc), align(512)       \
                                                : input)
    CHECK(input == 3 && aligned_to(512, &input));
#endif
#pragma omp task firstprivate(input) allocate(paged : input)
    CHECK(input == 3 && aligned_to(4096, &input));
  }
  CHECK(sum == 8 && last == 3 && cells[1] == 4);
}

int main(void) {
  // A leak would soon drain the pool, and that aborts.
  const omp_alloctrait_t traits[] = {{omp_atk_alignment, 4096},
                                     {omp_atk_pool_size, 1 << 17},
                                     {omp_atk_fallback, omp_atv_abort_fb}};
  omp_allocator_handle_t paged = omp_init_allocator(omp_default_mem_space, 3, traits);
  for (int round = 0; round < 40; round++)
    every_construct(paged, opaque(5));

  int value = 1;
  omp_set_default_allocator(paged);
#pragma omp parallel num_threads(2) firstprivate(value) allocate(value)
  CHECK(value == 1 && aligned_to(4096, &value));
}
