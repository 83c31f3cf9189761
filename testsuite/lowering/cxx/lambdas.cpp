// Regions inside lambdas use the captures, and lambdas inside regions capture the private copies.
// { dg-do run }

#include "../check.h"

struct Scaler {
  int factor = 3;
  int scaled_sum(int n) {
    return [this, n] {
      int sum = 0;
#pragma omp parallel for num_threads(3) reduction(+ : sum)
      for (int i = 0; i < n; i++)
        sum += factor * i;
      return sum;
    }();
  }
};

static void region_in_lambda() {
  int sum = 100, last = 0, input = 10, scratch = -1;
  [&sum, &last, &scratch, input](auto count) mutable {
#pragma omp parallel for num_threads(3) reduction(+ : sum) lastprivate(last) firstprivate(input)   \
    private(scratch)
    for (int i = 0; i < count; i++) {
      scratch = input += i;
      sum += last = scratch;
    }
    CHECK(input == 10);
  }(3);
  CHECK(sum == 133 && last == 12 && scratch == -1);
}

static void lambda_in_region() {
  int own = -1, results[3], sum = 0;
#pragma omp parallel num_threads(3) private(own) reduction(+ : sum)
  {
    own = me();
    auto by_value = [=] { return own; };
    auto by_reference = [&] { sum += ++own; };
    by_reference();
    results[me()] = 10 * own + by_value();
  }
  CHECK_EACH(k, 3, results[k] == 11 * k + 10);
  CHECK(own == -1 && sum == 6);
}

static void closures_as_variables() {
  int cells[4] = {0}, *pointer = cells;
  auto next = [count = 0]() mutable { return ++count; };
#pragma omp parallel num_threads(3) firstprivate(next)
  CHECK(next() == 1);
  auto store = [pointer](int i) { pointer[i] = i; };
#pragma omp target teams distribute num_teams(2) map(tofrom : cells)
  for (int i = 0; i < 4; i++)
    store(i);
  CHECK(next() == 1 && cells[3] == 3);
}

int main() {
  CHECK(Scaler().scaled_sum(5) == 30);
  region_in_lambda();
  lambda_in_region();
  closures_as_variables();
}
