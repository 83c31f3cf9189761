// Thrust's OpenMP back end, against the standard library.
// A GCC with a sysroot of its own does not look in /usr/include.
// { dg-additional-options "-idirafter /usr/include" }
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP
#include "compare.h"

#include <algorithm>
#include <numeric>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <vector>

int main() {
  std::vector<long> input(200000);
  for (long i = 0; i < static_cast<long>(input.size()); i++)
    input[i] = noise(i) * 1000L + noise(i / 7);
  const long *begin = input.data(), *end = begin + input.size();

  auto square = [](long number) { return number * number; };
  std::vector<long> expected(input.size());
  std::transform(begin, end, expected.begin(), square);
  auto squares = same_in_parallel("transform", [&] {
    std::vector<long> result(input.size());
    thrust::transform(thrust::device, begin, end, result.data(), square);
    return result;
  });
  require(squares == expected, "transform", "wrong result");

  long sum = same_in_parallel("reduce", [&] { return thrust::reduce(thrust::device, begin, end); });
  require(sum == std::accumulate(begin, end, 0L), "reduce", "wrong result");

  expected = input;
  std::sort(expected.begin(), expected.end());
  auto sorted = same_in_parallel("sort", [&] {
    std::vector<long> result = input;
    thrust::sort(thrust::device, result.data(), result.data() + result.size());
    return result;
  });
  require(sorted == expected, "sort", "wrong result");
}
