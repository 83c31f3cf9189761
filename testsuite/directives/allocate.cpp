// The allocate directive in C++: objects, exceptions, templates, lambdas and static variables.
#include <cassert>
#include <omp.h>

static bool aligned_to(unsigned long alignment, const void *address) {
  const void *volatile hidden = address;
  return (unsigned long)hidden % alignment == 0;
}

static omp_allocator_handle_t paged;
static int alive;

struct counted {
  int value;
  explicit counted(int v) : value(v) {
    alive += aligned_to(4096, this);
  }
  ~counted() {
    alive--;
  }
  void operator&() = delete;
};

namespace outer {
extern "C" {
char bytes[3] = {1, 2, 3};
#pragma omp allocate(bytes) align(256)
}
} // namespace outer

template <int Alignment> static int throws(int n) {
  counted first(n), second(1);
#pragma omp allocate(first, second) allocator(paged) align(Alignment)
  static char calls;
#pragma omp allocate(calls) allocator(omp_high_bw_mem_alloc) align(Alignment)
  assert(alive == 2 && aligned_to(Alignment, &calls));
  if (n % 2)
    throw first.value;
  return [&] { return first.value + second.value; }();
}

struct built {
  bool is_aligned;
  explicit built(omp_allocator_handle_t allocator) {
    int local[2] = {1, 2};
#pragma omp allocate(local) allocator(allocator)
    is_aligned = aligned_to(4096, local) && local[1] == 2;
  }
};

int main() {
  // A leak would soon drain the pool, and that aborts.
  const omp_alloctrait_t traits[] = {{omp_atk_alignment, 4096},
                                     {omp_atk_pool_size, 1 << 15},
                                     {omp_atk_fallback, omp_atv_abort_fb}};
  paged = omp_init_allocator(omp_default_mem_space, 3, traits);
  for (int n = 0; n < 10000; n++) {
    try {
      assert(throws<512>(n) == n + 1 && n % 2 == 0);
    } catch (int thrown) {
      assert(thrown == n);
    }
    assert(alive == 0 && built(paged).is_aligned);
  }
  assert(aligned_to(256, outer::bytes) && outer::bytes[2] == 3);
}
