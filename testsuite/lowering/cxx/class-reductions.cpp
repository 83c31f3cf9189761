// User-defined reductions on classes construct and destroy their copies.
// { dg-do run }

#include "tracked.h"
#include <algorithm>
#include <vector>

// clang-format off
#pragma omp declare reduction(+ : Tracked : omp_out.value += omp_in.get()) \
    initializer(omp_priv(omp_orig, -omp_orig.get()))
#pragma omp declare reduction(largest : Tracked : omp_out.value = std::max(omp_out.get(), omp_in.get()))
#pragma omp declare reduction(concatenate : std::vector<int> : \
    omp_out.insert(omp_out.end(), omp_in.begin(), omp_in.end()))
// clang-format on

#define CHECK_REDUCES(...)                                                                         \
  do {                                                                                             \
    Tracked sum, peaks[2];                                                                         \
    sum.value = 100;                                                                               \
    OMP(__VA_ARGS__ reduction(+ : sum) reduction(largest : peaks))                                 \
    for (int i = 0; i < 20; i++) {                                                                 \
      sum.value = sum.get() + i;                                                                   \
      peaks[i % 2].value = std::max(peaks[i % 2].get(), i);                                        \
    }                                                                                              \
    CHECK(sum.get() == 290 && peaks[0].get() == 18 && peaks[1].get() == 19);                       \
    CHECK(Tracked::alive() == 3);                                                                  \
  } while (0)

static void scan() {
  Tracked sum;
  int prefix[20];
#pragma omp parallel for num_threads(3) reduction(inscan, + : sum)
  for (int i = 0; i < 20; i++) {
    sum.value += 2;
#pragma omp scan inclusive(sum)
    prefix[i] = sum.get();
  }
  CHECK_EACH(k, 20, prefix[k] == 2 * k + 1);
  CHECK(sum.get() == 39 && Tracked::alive() == 1);
}

int main() {
  CHECK_REDUCES(parallel for num_threads(3));
  CHECK_REDUCES(parallel for simd num_threads(3));
  CHECK_REDUCES(parallel master taskloop num_threads(3) num_tasks(5));
  CHECK_REDUCES(teams distribute num_teams(3));
  scan();

  std::vector<int> odd = {-1};
#pragma omp parallel for num_threads(4) schedule(dynamic) reduction(concatenate : odd)
  for (int i = 1; i < 40; i += 2)
    odd.push_back(i);
  std::sort(odd.begin(), odd.end());
  CHECK_EACH(k, 21, odd.size() == 21 && odd[k] == 2 * k - 1);
}
