// Operands that only C++ has, in templates, lambdas and members.
// { dg-additional-options "-std=c++17 -Wall -Wextra -Wshadow -Wold-style-cast -pedantic" }
#include "../transform/trace.h"

#include <memory>
#include <omp.h>
#include <string>
#include <type_traits>
#include <vector>

template <int A, int B> constexpr int sum = A + B;

constexpr int half(int n) {
#if __GNUC__ < 13 // One that parses the directive itself does not allow it here.
#pragma omp assume holds(n % 2 == 0)
#endif
  return n / 2;
}

template <int ROWS, typename Columns> static void tiles() {
#pragma omp parallel for collapse(2) num_threads(1)
#pragma omp tile sizes(sum<ROWS, 0>, Columns::value)
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 3; j++)
      visit(i, j);
}

template <int FIRST, typename Range> static void ranges(const Range &range) {
  auto work = [&](auto factor) {
#pragma omp interchange permutation(FIRST, 3 - FIRST)
    for (auto i = range.begin(); i != range.end(); ++i)
#pragma omp unroll partial(half(2 * decltype(factor)::value))
      for (auto j : range)
        visit(*i, j);
  };
  work(std::integral_constant<int, 1>());
  typename Range::const_iterator outside;
#pragma omp reverse
  for (outside = range.begin(); outside < range.end(); ++outside)
    visit(0, *outside);
  CHECK(outside == range.end());
}

static long variant_of(const std::unique_ptr<int> &, const std::string &text) {
  return 100 + long(text.size());
}
#pragma omp declare variant(variant_of) match(construct = {dispatch}, user = {condition(sum<1, 0>)})
static long measure(const std::unique_ptr<int> &, const std::string &text) {
  return long(text.size());
}

struct total {
  long value = 0;
  total() = default;
  total(long first) : value(first) {}
  total &operator=(const total &other) {
    value = other.value;
    return *this;
  }
};

template <typename T> struct dispatcher {
  T result;
  bool plain = false;
  void run() {
    std::unique_ptr<int> cannot_be_copied;
#pragma omp dispatch novariants(plain && !std::string("temporary").empty())
    result = measure(cannot_be_copied, "abc");
  }
};

template <typename Handle> static void interoperate(Handle &handle) {
  int x = 0;
  [&] {
    asm(""); // GCC 16 fails to ask whether the directive is a constant expression.
#pragma omp interop init(targetsync : handle) depend(inoutset : x)
#pragma omp interop destroy(handle) nowait
  }();
  CHECK(handle == omp_interop_none);
}

int main() {
  static_assert(half(4) == 2);
  tiles<2, std::integral_constant<short, 2>>();
  CHECK(visited("00 01 10 11 02 12"));
  tiles<1, std::integral_constant<long, 3>>();
  CHECK(visited("00 01 02 10 11 12"));
  ranges<2>(std::vector<int>{1, 2});
  CHECK(visited("11 21 12 22 02 01"));
  ranges<1>(std::vector<char>{1, 2});
  CHECK(visited("11 12 21 22 02 01"));

  dispatcher<double> converted;
  converted.run();
  dispatcher<total> constructed;
  constructed.run();
  CHECK(converted.result == 103 && constructed.result.value == 103);
  constructed.plain = true;
  constructed.run();
  CHECK(constructed.result.value == 3);

  omp_interop_t handle;
  interoperate(handle);
}
