// Constructs in `declare target` functions, where GCC has rules of its own for variables.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

#pragma omp declare target
static int fibonacci(int n) {
  int first = 1, second = 0;
  if (n > 2) {
#pragma omp task shared(first)
    first = fibonacci(n - 1);
    second = fibonacci(n - 2);
#pragma omp taskwait
  }
  return first + second;
}

struct sum {
  static int unmappable;
  int value;
};

#pragma omp declare reduction(+ : sum : omp_out.value += omp_in.value) initializer(omp_priv = {0})

static int work(int n) {
  sum total = {0};
#pragma omp parallel for schedule(dynamic) reduction(+ : total)
  for (int i = 1; i <= n; i++)
    total.value += fibonacci(i);
  return total.value;
}
#pragma omp end declare target

int main() {
  int on_device;
#pragma omp target map(from : on_device)
  on_device = work(10);
  CHECK(on_device == 143 && work(10) == 143);
}
