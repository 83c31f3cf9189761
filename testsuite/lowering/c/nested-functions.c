// GNU C nested functions and regions see each other's variables.
// No function's address is taken, so the stack need not be executable.
// { dg-additional-options "-Wtrampolines -Wl,-z,noexecstack" }
// { dg-do run }

#include "../check.h"

static void region_calls_nested_function(int n) {
  int total = 0, weights[n];
  void add(int i) {
    __atomic_fetch_add(&total, weights[i], __ATOMIC_RELAXED);
  }
#pragma omp parallel for num_threads(3)
  for (int i = 0; i < n; i++) {
    weights[i] = i;
    add(i);
  }
  CHECK(total == n * (n - 1) / 2);
}

static void region_in_nested_function(int n) {
  int sum = 0, last = 0, input = 2, scratch = -1, squares[n], by_task = 0;
  void outer(void) {
    void inner(void) {
#pragma omp parallel for num_threads(3) reduction(+ : sum) lastprivate(last) firstprivate(input)   \
    private(scratch)
      for (int i = 0; i < n; i++) {
        scratch = last = squares[i] = i * i;
        sum += input * scratch;
      }
#pragma omp task shared(by_task) firstprivate(squares)
      by_task = squares[n - 1]++ + (int)(sizeof squares / sizeof *squares);
#pragma omp taskwait
    }
    inner();
  }
  outer();
  CHECK(sum == 60 && last == 16 && scratch == -1 && squares[4] == 16 && by_task == 21);
}

static void nested_function_in_region(void) {
  int results[3], offset = 10;
#pragma omp parallel num_threads(3)
  {
    int own = me();
    int shifted(void) {
      return own + offset;
    }
    results[own] = shifted();
  }
  CHECK_EACH(k, 3, results[k] == k + 10);
}

int main(void) {
  region_calls_nested_function(opaque(9));
  region_in_nested_function(opaque(5));
  nested_function_in_region();
}
