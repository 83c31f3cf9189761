// Directives in templates and inline functions, with clauses that depend on template parameters.
// { dg-do run }

#include "../check.h"

template <typename Index, int Threads, int Chunk> struct Grid {
  static inline int calls;

  template <typename Value> static Value sum(Index side, Value start) {
#pragma omp parallel for num_threads(Threads) collapse(2) schedule(static, Chunk) reduction(+ : start)
    for (Index i = 0; i < side; i++)
      for (Index j = 0; j < side; j++) {
        start += static_cast<Value>(omp_get_num_threads());
        bump(&calls);
      }
    return start;
  }
};

template <typename Value> struct Interval {
  Value low = 1000, high = -1000;
  void cover(const Interval &other) {
    low = other.low < low ? other.low : low;
    high = other.high > high ? other.high : high;
  }
#pragma omp declare reduction(hull:Interval : omp_out.cover(omp_in))

  template <typename... Values> static Interval of(Values... values) {
    const Value items[] = {values...};
    Interval all;
#pragma omp parallel for num_threads(2) reduction(hull : all)
    for (Value item : items)
      all.cover({item, item});
    return all;
  }
};

// Run before main, by the constructor of a static object.
static const int early = Grid<char, 2, 1>::sum(2, 0);

int main() {
  CHECK(early == 8 && Grid<char, 2, 1>::calls == 4);
  CHECK(Grid<int, 3, 2>::sum(4, 0.5) == 48.5);
  CHECK(Grid<unsigned long, 4, 1>::sum(3, 1L) == 37);
  auto hull = Interval<double>::of(3.0, -1.5, 8.0, 2.0);
  CHECK(hull.low == -1.5 && hull.high == 8 && Interval<int>::of(4, 9).low == 4);
}
