// Malformed `uses_allocators`.
// { dg-do compile }
#include <omp.h>

void allocators(omp_allocator_handle_t a, omp_memspace_handle_t space, int n) {
  const omp_alloctrait_t traits[] = {{omp_atk_alignment, 64}};
#pragma omp target uses_allocators() // { dg-error "expected an allocator" }
  ;
#pragma omp target uses_allocators(n) // { dg-error "of type 'omp_allocator_handle_t'" }
  ;
#pragma omp target uses_allocators(a(n)) // { dg-error "an array of 'omp_alloctrait_t'" }
  ;
#pragma omp target uses_allocators(memspace(space) : a) // { dg-error "a predefined memory space" }
  ;
#pragma omp target uses_allocators(trait(traits) : a) // { dg-error "'traits\\(...\\)'" }
  ;
#pragma omp target uses_allocators(omp_default_mem_alloc(traits)) // { dg-error "no traits" }
  ;
#pragma omp target uses_allocators(omp_huge_mem_alloc) // { dg-error "undeclared" }
  ;
#pragma omp target uses_allocators(a) firstprivate(a) // { dg-error "'a'" }
  ;
}
