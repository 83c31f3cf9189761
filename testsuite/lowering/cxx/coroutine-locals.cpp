// { dg-do run }
// { dg-additional-options "-std=c++20" }
// Variables declared in a region are private, even if the function is a coroutine.
#include "../check.h"
#include <coroutine>

struct eager {
  struct promise_type {
    eager get_return_object() {
      return {};
    }
    std::suspend_never initial_suspend() {
      return {};
    }
    std::suspend_never final_suspend() noexcept {
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
};

static eager work() {
#pragma omp parallel num_threads(3)
  {
    int mine = me();
#pragma omp barrier
    CHECK(mine == me());
  }
  co_return;
}

int main() {
  work();
}
