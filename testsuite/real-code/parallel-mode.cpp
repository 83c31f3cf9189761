// libstdc++'s parallel mode, against its serial algorithms.
#include "compare.h"

#include <parallel/algorithm>
#include <parallel/numeric>
#include <vector>

using Numbers = std::vector<long>;

template <class Call, class Result>
static void check(const char *name, const Result &expected, Call call) {
  require(same_in_parallel(name, call) == expected, name, "differs from the serial algorithm");
}

int main() {
  Numbers input(200000);
  for (long i = 0; i < static_cast<long>(input.size()); i++)
    input[i] = noise(i) * 1000L + noise(i / 7);
  auto begin = input.begin(), end = input.end();

  Numbers sorted = input;
  std::sort(sorted.begin(), sorted.end());
  auto sort_by = [&](auto method) {
    return [&, method] {
      Numbers numbers = input;
      __gnu_parallel::sort(numbers.begin(), numbers.end(), method);
      return numbers;
    };
  };
  check("merge sort", sorted, sort_by(__gnu_parallel::multiway_mergesort_tag()));
  check("quicksort", sorted, sort_by(__gnu_parallel::balanced_quicksort_tag()));

  check("accumulate", std::accumulate(begin, end, 0L),
        [&] { return __gnu_parallel::accumulate(begin, end, 0L); });

  auto is_odd = [](long number) { return number % 2 != 0; };
  check("count_if", std::count_if(begin, end, is_odd),
        [&] { return __gnu_parallel::count_if(begin, end, is_odd); });

  Numbers sums(input.size());
  std::partial_sum(begin, end, sums.begin());
  check("partial_sum", sums, [&] {
    Numbers result(input.size());
    __gnu_parallel::partial_sum(begin, end, result.begin());
    return result;
  });

  input[150001] = input[190000] = 1L << 40;
  check("find", 150001L, [&] { return __gnu_parallel::find(begin, end, 1L << 40) - begin; });
}
