// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
#include <atomic>
#include <mutex>
#include <omp.h>
#include <vector>

void use(int);

struct Guard {
  Guard();
  ~Guard();
};

struct Waiter {
  ~Waiter();
};

struct Counter {
  int value = 0;
};

int guarded(std::mutex &m, const std::vector<int> &v) {
  int sum = 0;
  std::atomic<int> count{0};
#pragma omp parallel for
  for (int x : v) {
    std::lock_guard<std::mutex> hold(m);
    sum += x;
  }
#pragma omp parallel for
  for (int x : v) {
    Guard hold;
    sum += x;
  }
#pragma omp parallel for
  for (int x : v)
    count += x;
  return sum + count;
}

void elements(std::vector<int> &v, std::vector<Counter> &each, std::vector<std::vector<int>> &rows) {
#pragma omp parallel for
  for (int &x : v)
    x += 1;
#pragma omp parallel for
  for (auto at = v.begin(); at < v.end(); ++at)
    *at *= 2;
#pragma omp parallel for
  for (size_t i = 0; i < v.size(); i++) {
    int &element = v[i];
    element++;
    Counter &mine = each[omp_get_thread_num()];
    mine.value += element;
    std::vector<int> scratch(2);
    scratch[0] += element;
    for (size_t j = 1; j < rows[i].size(); j++)
      rows[i][j] += rows[i][j - 1];
  }
  Counter c;
#pragma omp parallel private(c) firstprivate(v)
  use(c.value + v[0]++);
}

int waits_as_it_leaves(bool early) {
  int x = 0;
  Waiter waiter;
#pragma omp task shared(x)
  x = 1;
  if (early)
    return 0;
  return 1;
}

void belongs_to_caller(int &x) {
#pragma omp task shared(x)
  x = 1;
}
