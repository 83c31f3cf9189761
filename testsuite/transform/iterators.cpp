// C++: class iterators, range-based loops, members, templates and objects in the body.
#include "trace.h"

#include <deque>
#include <string>
#include <utility>
#include <vector>

template <int Rows, typename Container> static void alone(Container &values) {
  typename Container::iterator it;
#pragma omp tile sizes(Rows, 2)
  for (it = values.begin(); it != values.end(); ++it)
    for (int value : values)
      visit(*it, value);
  CHECK(visited("00 01 10 11 02 12 20 21 22") && it == values.end());

  const std::pair<int, int> pairs[] = {{1, 2}, {3, 4}, {5, 6}};
#pragma omp unroll partial(Rows)
  for (auto [first, second] : pairs)
    visit(first, second);
  CHECK(visited("12 34 56"));
}

static void under_constructs() {
  std::deque<int> values(1000);
  std::deque<int>::iterator it;
#pragma omp parallel for schedule(static, 1) num_threads(3) lastprivate(it)
#pragma omp tile sizes(7)
  for (it = values.begin(); it < values.end(); it += 2)
    *it = me() + 1;
  CHECK_EACH(k, 1000, values[k] == (k % 2 ? 0 : k / 14 % 3 + 1));
  CHECK(it == values.end());

#pragma omp parallel num_threads(3)
#pragma omp for schedule(dynamic)
#pragma omp unroll partial(3)
  for (it = values.end() - 1; it > values.begin(); it--)
    *it = 1;

  int earlier = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
#pragma omp taskloop grainsize(1) firstprivate(earlier) default(shared)
#pragma omp tile sizes(8)
  for (int &value : values)
    value += earlier++;
  CHECK_EACH(k, 1000, values[k] == 1 + k % 8);

  // The inner iterator belongs to no loop that the construct divides.
  std::vector<int> weights{1, 2, 3};
  long sum = 0;
#pragma omp teams distribute parallel for num_teams(2) reduction(+ : sum) lastprivate(it)
#pragma omp tile sizes(64, 2)
  for (it = values.begin(); it != values.end(); ++it)
    for (int weight : weights)
      sum += 1L * weight * *it;
  CHECK(sum == 6L * 4500 && it == values.end());

#pragma omp parallel loop reduction(+ : sum) num_threads(3)
#pragma omp tile sizes(9)
  for (auto at = values.begin(); at < values.end(); at++)
    sum -= *at;
  CHECK(sum == 5L * 4500);

#pragma omp parallel for collapse(2) reduction(+ : sum) num_threads(3)
  for (auto weight = weights.begin(); weight < weights.end(); weight++)
#pragma omp tile sizes(100)
    for (it = values.begin(); it < values.end(); it++)
      sum -= 1L * *weight * *it;
  CHECK(sum == -4500);
}

struct walker {
  int at = 0;

  void walk(int count) {
#pragma omp tile sizes(2, 1)
    for (at = 0; at < count; at++)
      for (int j = 0; j < 2; j++)
        visit(at, j);
    CHECK(visited("00 10 01 11 20 21") && at == count);

    int sum = 0;
#pragma omp parallel for lastprivate(at) reduction(+ : sum) num_threads(2)
#pragma omp unroll partial(2)
    for (at = 0; at <= 4 * count; at++)
      sum += at;
    CHECK(sum == 78 && at == 13);
  }
};

static void objects(int count) {
  std::string all;
#pragma omp tile sizes(3)
  for (int i = 0; i < count; i++) {
    std::string text(20, 'a');
    try {
      if (i % 2)
        throw i;
      all += [&] { return text.substr(0, i); }();
    } catch (int odd) {
      all += std::to_string(odd);
    }
  }
  CHECK(all == "1aa3aaaa");
}

int main() {
  std::vector<int> vector{0, 1, 2};
  std::deque<int> deque{0, 1, 2};
  alone<2>(vector);
  alone<2>(deque);
  under_constructs();
  walker().walk(opaque(3));
  objects(opaque(5));
}
