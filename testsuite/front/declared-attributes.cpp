// The attributes of C in C++, and `omp::decl` beside template arguments and in a class.
#include <utility>

struct counter {
  [[omp::decl(threadprivate)]] static int count;
};
int counter::count;
[[omp::decl(threadprivate)]] static std::pair<int, int> *left, *right{};

#include "attribute-syntax.c"

static const bool is_checked = [] {
  void *of_primary[] = {&counter::count, &left, &right};
  int own = 0;
  [[omp::directive(parallel num_threads(2) reduction(+ : own))]]
  own += (&counter::count != of_primary[0]) + (&left != of_primary[1]) + (&right != of_primary[2]);
  CHECK(own == 3);
  return true;
}();
