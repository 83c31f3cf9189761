// Directives written as attributes, compiled with debug information and link-time optimisation.
// { dg-additional-options "-g -flto" }
// { dg-prune-output "using serial compilation" }
// { dg-do run }

#include "../many-constructs.h"

int main() {
  int threads = 0, sum = 0;
  // clang-format off
  [[omp::directive(parallel num_threads(3) reduction(+ : threads))]]
  threads++;
  [[omp::sequence(directive(parallel num_threads(2)), directive(for reduction(+ : sum)))]]
  for (int i = 0; i < 10; i++)
    sum += omp_get_num_threads();
  // clang-format on
  CHECK(threads == 3 && sum == 20);
  check_many_constructs(opaque(12));
}
