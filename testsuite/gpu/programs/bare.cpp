// Bare kernels and a team's variables in C++: templates, lambdas, members and name spaces.

#include "gpu.h"
#include <ompx.h>

namespace tiles {
#pragma omp declare target
int words[64];
#pragma omp end declare target
#pragma omp allocate(words) allocator(omp_pteam_mem_alloc)
} // namespace tiles

template <typename T, int Size> inline T neighbour(T value) {
  static T values[Size];
#pragma omp allocate(values) allocator(omp_cgroup_mem_alloc)
  values[ompx::thread_id_x()] = value;
  ompx::sync_block();
  value = values[(ompx::thread_id(ompx::dim_x) + 1) % Size];
  ompx::sync_block_divergent(ompx::seq_cst);
  return value;
}

template <int A, int B> constexpr int product = A *B;

template <int Threads, typename T, typename Body>
static void launch(int blocks, T *out, Body body) {
#pragma omp target teams ompx_bare num_teams(blocks, product <1, 1>) thread_limit(Threads)         \
    map(out[:blocks * Threads])                                                                    \
        ompx_attribute([[clang::amdgpu_waves_per_eu(1, 2), launch_bounds(Threads)]])
  body(out, ompx::block_id_x() * ompx::block_dim_x() + ompx::thread_id_x());
}

template <typename T> static void exchange() {
  enum { THREADS = 32, COUNT = 3 * THREADS };
  T got[COUNT] = {};
  launch<THREADS>(3, got, [](T *out, int i) {
    T shuffled = ompx::shfl_down_sync(~0U, T(i), 1);
    out[i] = neighbour<T, THREADS>(T(i)) * 1000 + shuffled;
  });
  CHECK_EACH(k, COUNT, got[k] == T(k % 32 < 31 ? (k + 1) * 1001 : (k - 31) * 1000 + k));
}

struct reverser {
  int threads = 64, got[2][64];

  reverser() : got() {
    int(&out)[2][64] = got;
#pragma omp target teams ompx_bare num_teams(2) thread_limit(threads) map(out)
    {
      static int offset;
      int votes[2];
#pragma omp allocate(offset, votes) allocator(omp_pteam_mem_alloc)
      int t = ompx::thread_id_x();
      int *const lists[] = {tiles::words, &offset};
      lists[0][t] = t;
      int voted = __builtin_popcountl(ompx::ballot_sync(~0U, t < 40));
      if (t % 32 == 0)
        votes[t / 32] = voted;
      if (t == 5)
        *lists[1] = 100 * ompx::block_id_x();
      ompx::sync_block();
      out[ompx::block_id_x()][t] = [&] { return tiles::words[63 - t] + offset + votes[1]; }();
    }
  }
};

// A variable from the heap keeps the body in one piece, for the host and the device.
static void one_version(int n) {
  int got[8] = {};
#pragma omp target teams ompx_bare num_teams(2) thread_limit(n)
  {
    int varies[n], own[4], sums[4], t = ompx::thread_id_x(), sum = 0;
#pragma omp allocate(sums) allocator(omp_pteam_mem_alloc)
#pragma omp allocate(own) allocator(omp_default_mem_alloc) align(32)
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++) {
      varies[i] = t;
      own[i] = ompx::block_id_x();
      sum += varies[i] + own[i];
    }
    sums[t] = sum;
    ompx::sync_block();
    got[ompx::block_id_x() * 4 + t] = sums[3 - t];
  }
  CHECK_EACH(k, 8, got[k] == 4 * (3 - k % 4 + k / 4));
}

int main() {
  one_version(4);
  exchange<int>();
  exchange<long>();
  exchange<float>();
  exchange<double>();
  reverser r;
  CHECK_EACH(k, 128, r.got[k / 64][k % 64] == 63 - k % 64 + k / 64 * 100 + 8);
}
