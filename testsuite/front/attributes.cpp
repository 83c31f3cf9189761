// The newer directives as attributes.
#include "../transform/trace.h"

[[omp::directive(begin assumes, no_openmp_routines)]];
static int dispatched() {
  return 1;
}
[[omp::directive(end assumes)]];

[[omp::directive(declare variant(dispatched), match(construct = {dispatch}))]] static int chosen() {
  return 0;
}

template <int N> static void transform() {
  [[omp::sequence(directive(parallel for, collapse(2), num_threads(1)),
                  directive(interchange), omp::directive(tile sizes(N, 1)))]]
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      visit(i, j);
  CHECK(visited("00 10 01 11"));

  [[using omp: directive(parallel for collapse(2) num_threads(1))]]
  for (int i = 0; i < 2; i++)
    [[omp::directive(reverse)]] for (int j = 0; j < 2; j++) visit(i, j);
  CHECK(visited("01 00 11 10"));
}

int main() {
  transform<1>();
  int x = 0;
  [[omp::directive(dispatch, nocontext(x))]] x = chosen();
  [[omp::directive(task depend(inoutset : x) shared(x))]] x++;
  [[omp::directive(taskwait depend(inout : omp_all_memory))]];
  [[omp::directive(assume holds(x == 2))]] CHECK(x == 2);
  [[omp::directive(parallel single, num_threads(parallel : 3))]] x += omp_get_num_threads();
  [[omp::directive(task untied(x), default(firstprivate : scalar), if(0))]] x++;
  CHECK(x == 5);
}
