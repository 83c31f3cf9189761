// Sorts random keys by merging. Both the sorts and the merges split into tasks, down to a cut-off.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr long KEYS = 3000000, SORT_CUTOFF = 512, MERGE_CUTOFF = 2048;

template <typename T> void merge(const T *a, long a_size, const T *b, long b_size, T *out) {
  if (a_size + b_size <= MERGE_CUTOFF) {
    std::merge(a, a + a_size, b, b + b_size, out);
    return;
  }
  if (a_size < b_size) {
    std::swap(a, b);
    std::swap(a_size, b_size);
  }
  long a_low = a_size / 2, b_low = std::lower_bound(b, b + b_size, a[a_low]) - b;
#pragma omp task
  merge(a, a_low, b, b_low, out);
#pragma omp task
  merge(a + a_low, a_size - a_low, b + b_low, b_size - b_low, out + a_low + b_low);
#pragma omp taskwait
}

// Leaves the result in SPARE if INTO_SPARE, and else in KEYS.
template <typename T> void merge_sort(T *keys, T *spare, long size, bool into_spare) {
  if (size <= SORT_CUTOFF) {
    std::sort(keys, keys + size);
    if (into_spare)
      std::copy(keys, keys + size, spare);
    return;
  }
  long half = size / 2;
#pragma omp task
  merge_sort(keys, spare, half, !into_spare);
#pragma omp task
  merge_sort(keys + half, spare + half, size - half, !into_spare);
#pragma omp taskwait
  const T *from = into_spare ? keys : spare;
  merge(from, half, from + half, size - half, into_spare ? spare : keys);
}

uint64_t checksum(const std::vector<uint32_t> &keys) {
  return std::inner_product(keys.begin(), keys.end(), keys.begin(), uint64_t{0});
}

} // namespace

int main() {
  std::vector<uint32_t> keys(KEYS), spare(KEYS);
  std::generate(keys.begin(), keys.end(), std::mt19937());
  uint64_t before = checksum(keys);
#pragma omp parallel
#pragma omp single
  merge_sort(keys.data(), spare.data(), KEYS, false);
  bool sorted = std::is_sorted(keys.begin(), keys.end()) && checksum(keys) == before;
  std::printf("%ld keys %s\n", KEYS, sorted ? "sorted" : "NOT sorted");
  return !sorted;
}
