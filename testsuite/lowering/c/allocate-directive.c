// The allocate directive takes a local variable from an allocator, and gives it back on any exit.
// { dg-do run }

#include "../check.h"

static bool aligned_to(unsigned long alignment, void *address) {
  void *volatile hidden = address;
  return (unsigned long)hidden % alignment == 0;
}

static int locals(omp_allocator_handle_t paged, int n) {
  int scalar = 5, vla[n];
#pragma omp allocate(scalar, vla) allocator(paged)
  char text[] = "abc";
#pragma omp allocate(text) align(1024)
  CHECK(aligned_to(4096, &scalar) && aligned_to(4096, vla) && aligned_to(1024, text));
  if (n % 2)
    return scalar + text[2];
#pragma omp parallel num_threads(2) default(none) shared(vla, paged) firstprivate(scalar)
  {
    int own = scalar++ + me();
#pragma omp allocate(own) allocator(paged)
#pragma omp task
    own++;
#pragma omp taskwait
    vla[me()] = aligned_to(4096, &own) * own;
  }
  return scalar + vla[0] + vla[1];
}

int main(void) {
  // A leak would soon drain the pool, and that aborts.
  const omp_alloctrait_t traits[] = {{omp_atk_alignment, 4096},
                                     {omp_atk_pool_size, 1 << 16},
                                     {omp_atk_fallback, omp_atv_abort_fb}};
  omp_allocator_handle_t paged = omp_init_allocator(omp_default_mem_space, 3, traits);
  for (int round = 2; round < 60; round++)
    CHECK(locals(paged, round) == (round % 2 ? 5 + 'c' : 16));

#if __GNUC__ >= 14
  int input = 3;
#pragma omp parallel num_threads(2)
#pragma omp scope firstprivate(input) allocate(paged : input)
  CHECK(input++ == 3 && aligned_to(4096, &input));
#endif
}
