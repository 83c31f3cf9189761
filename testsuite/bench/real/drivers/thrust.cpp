// Thrust's common algorithms on its OpenMP back end: a table is updated, filtered, sorted and
// summed.
#include "inputs.h"

#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/inner_product.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

template <typename T> using Vector = thrust::device_vector<T>;

int main() {
  const int rows = 1 << 22, groups = 1 << 16;
  Vector<int> keys(rows), group_keys(groups);
  Vector<double> x(rows), y(rows), selected(rows), group_sums(groups);
  thrust::tabulate(x.begin(), x.end(), [](long i) { return noise(i); });

  for (long step = 1; step <= 4; step++) {
    thrust::tabulate(keys.begin(), keys.end(), [=](long i) { return scramble(i * step) % groups; });
    thrust::transform(x.begin(), x.end(), y.begin(), y.begin(),
                      [=](double a, double b) { return step * a + b; });
    double product = thrust::inner_product(x.begin(), x.end(), y.begin(), 0.0);

    auto end =
        thrust::copy_if(y.begin(), y.end(), selected.begin(), [](double a) { return a > 0; });
    thrust::inclusive_scan(selected.begin(), end, selected.begin());

    thrust::stable_sort_by_key(keys.begin(), keys.end(), y.begin());
    thrust::reduce_by_key(keys.begin(), keys.end(), y.begin(), group_keys.begin(),
                          group_sums.begin());
    double spread =
        thrust::inner_product(group_sums.begin(), group_sums.end(), group_sums.begin(), 0.0);
    std::printf("%.15e %.15e %.15e\n", product, static_cast<double>(end[-1]), spread);
  }
}
