// A variant's condition may be a run-time value for overloads, templates and members too.
#include "../lowering/check.h"

static bool is_fast;
constexpr int width = 4;

// clang-format off
static int fast(int) { return 1; }
static int fast(double) { return 2; }
int undefined(int);
static int in_team(int) { return 3; }
static int dispatched(int) { return 4; }

#pragma omp declare variant(undefined) match(user = {condition(score(99) : width > 4)})
#pragma omp declare variant(fast) match(user = {condition(score(5) : is_fast)})
#pragma omp declare variant(in_team) match(construct = {parallel}, user = {condition(!is_fast)})
#pragma omp declare variant(dispatched) match(construct = {dispatch}, user = {condition(score(9) : is_fast)})
static int plain(int) { return 0; }

#pragma omp declare variant(fast) match(user = {condition(is_fast)})
static int plain(double) { return 0; }

template <class T> int generic_fast(T) { return sizeof(T); }
#pragma omp declare variant(generic_fast<T>) match(user = {condition(is_fast)})
template <class T> int generic(T) { return 0; }

template <int size> struct sized {
  static int limit;
  int small() { return size; }
#pragma omp declare variant(small) match(user = {condition(size < limit)})
  int get() { return 0; }
};
template <int size> int sized<size>::limit;

#pragma omp requires dynamic_allocators
#pragma omp declare variant(undefined) match(implementation = {requires(score(9) : reverse_offload)})
#pragma omp declare variant(fast) match(implementation = {requires(dynamic_allocators)})
static int demanding(int) { return 0; }

int main() {
  for (int round = 0; round < 2; round++) {
    is_fast = opaque(round);
    CHECK(plain(0) == round && plain(0.0) == 2 * round && generic('a') == round);
    int result;
#pragma omp parallel num_threads(1)
    result = plain(0);
    CHECK(result == (round ? 1 : 3));
#pragma omp dispatch
    result = plain(0);
    CHECK(result == 4 * round);
  }
  sized<2>::limit = 3;
  CHECK(sized<2>().get() == 2 && sized<1>().get() == 0);
  CHECK(demanding(0) == 1);
}
