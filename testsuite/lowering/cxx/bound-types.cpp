// A loop runs the serial loop's iterations, whatever the type of its bound.
// { dg-set-target-env-var OMP_WAIT_POLICY "passive" }
#include <algorithm>
#include <atomic>
#include <functional>
#include <vector>

#include "../bound-types.h"

template <typename Index, typename Bound> static int trips(Index first, Bound bound) {
  int count = 0;
#pragma omp parallel for reduction(+ : count)
  for (Index i = first; i < bound; i++)
    count++;
  return count;
}

template <int bound> static int trips_to_constant() {
  int count = 0;
#pragma omp parallel for reduction(+ : count)
  for (unsigned char i = 0; i < std::min<int>(bound, 9); i++)
    count++;
  return count;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wsign-compare"
#pragma GCC diagnostic error "-Wunused-value"

static constexpr int three() {
  return 3;
}

// A constant that is not negative needs no warning.
static void constant_bounds() {
  const int four = 4;
  COMPARE(parallel for, for (size_t i = 0; i < three(); i++), i);
  COMPARE(parallel for, for (size_t i = 0; i < four; i++), i);
}

#pragma GCC diagnostic pop

static void objects() {
  std::atomic<int> uncopyable(5);
  std::atomic<long> negative(-1);
  std::vector<int> v(4);
  COMPARE(parallel for, for (unsigned i = 0; i < negative; i++), i);
  COMPARE(parallel for, for (unsigned i = 0; i < std::cref(negative).get(); i++), i);
  COMPARE(parallel for, for (short i = 0; i < std::atomic<int>(-65530); i++), i);
  CHECK(trips<unsigned short>(0, std::integral_constant<int, -1>()) == 0);
  CHECK(trips<unsigned short>(0, std::integral_constant<int, 3>()) == 3);
  COMPARE(parallel for, for (int i = 0; i < uncopyable; i++), i);
  COMPARE(parallel for, for (auto i = v.begin(); i < v.end(); i++), i - v.begin());
  COMPARE(parallel for, for (int i = -1; i < v.size(); i++), i);
  COMPARE(parallel for, for (int i = 0; i < std::vector<int>(3).size(); i++), i);
  [&] { COMPARE(parallel for, for (unsigned i = 0; i < (long)v.size() - 5; i++), i); }();
}

static void attribute(int n) {
  [[omp::directive(parallel for)]] for (unsigned short i = 0; i < n; i++)
    CHECK(n > 0);
}

int main() {
  compare_bounds();
  std::vector<int> v(7);
  CHECK(trips<unsigned short>(0, -1) == 0 && trips<unsigned short>(0, 5) == 5);
  CHECK(trips(-1, v.size()) == 0 && trips(1, v.size()) == 6);
  CHECK(trips(v.begin(), v.end()) == 7 && trips(v.data(), v.data() + 3) == 3);
  CHECK(trips_to_constant<-1>() == 0 && trips_to_constant<300>() == 9);
  constant_bounds();
  objects();
  attribute(opaque(-1));
}
