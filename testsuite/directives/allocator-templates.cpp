// omp::allocator gives a container its memory from an OpenMP allocator.
// { dg-do run { target lite } }
#include "../lowering/check.h"

#include <new>
#include <vector>

int main() {
  const omp_alloctrait_t traits[] = {
      {omp_atk_alignment, 4096}, {omp_atk_pool_size, 1 << 16}, {omp_atk_fallback, omp_atv_null_fb}};
  omp_set_default_allocator(omp_init_allocator(omp_default_mem_space, 3, traits));
  std::vector<int, omp::allocator::null_allocator<int>> paged(10);
  CHECK((unsigned long)paged.data() % 4096 == 0);
  bool has_thrown = false;
  try {
    paged.resize(1 << 16);
  } catch (const std::bad_alloc &) {
    has_thrown = true;
  }
  CHECK(has_thrown);

  std::vector<int, omp::allocator::default_mem<int>> plain(1 << 16);
  CHECK(plain.get_allocator() == omp::allocator::default_mem<char>());
  CHECK(plain.get_allocator() != paged.get_allocator());
}
