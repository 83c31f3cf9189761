// Right only when every fix-it has been applied.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

struct Tally {
  long count = 0;
  void add(const std::vector<int> &v) {
#pragma omp parallel for
    for (int x : v)
      count += x;
  }
};

template <typename T> static T lowest(const std::vector<T> &v, bool &all_positive) {
  T low = v[0];
#pragma omp parallel for default(none) shared(v, low, all_positive)
  for (size_t i = 0; i < v.size(); i++) {
    low = std::min(low, v[i]);
    all_positive = all_positive && v[i] > 0;
  }
  return low;
}

int main() {
  std::vector<int> v(1000);
  std::iota(v.rbegin(), v.rend(), -3);
  Tally tally;
  tally.add(v);
  bool all_positive = true;
  long squares = 0;
  [&] {
#pragma omp parallel for
    for (int i = 0; i < 1000; i++)
      squares += (long)v[i] * v[i];
  }();
  int low = lowest(v, all_positive);
  std::printf("%ld %d %d %ld\n", tally.count, low, all_positive, squares);
}
