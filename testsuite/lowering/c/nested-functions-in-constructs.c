// A GNU C nested function that is defined inside a construct sees the variables as they are there.
// No function's address is taken, so the stack need not be executable.
// { dg-additional-options "-Wtrampolines -Wl,-z,noexecstack" }

#include "../check.h"

static int global = -1;

// Every thread has set its variables before any reads them.
static void each_sharing(int n) {
  int own = -1, first = 5, sum = 0, shared = 0, arrived = 0, row[n];
#pragma omp parallel num_threads(3) private(own, global, row) firstprivate(first) reduction(+ : sum)
  {
    int local = me(), table[local + 1];
    void add(void) {
      sum += own + first + global + local + row[n - 1] + (int)(sizeof table / sizeof *table);
      bump(&shared);
    }
    own = global = row[n - 1] = me();
    first++;
    meet(&arrived, 3);
    add();
    CHECK(sum == 5 * me() + 7);
  }
  CHECK(sum == 36 && shared == 3 && own == -1 && first == 5 && global == -1);
}

#define EACH_ITERATION(directive)                                                                  \
  do {                                                                                             \
    int out[10], last = 0;                                                                         \
    OMP(directive lastprivate(last))                                                               \
    for (int i = 0; i < 10; i++) {                                                                 \
      void store(void) {                                                                           \
        out[i] = last = i;                                                                         \
      }                                                                                            \
      store();                                                                                     \
    }                                                                                              \
    CHECK_EACH(k, 10, out[k] == k && last == 9);                                                   \
  } while (0)

static void loops(void) {
  EACH_ITERATION(parallel for);
  EACH_ITERATION(simd);
  EACH_ITERATION(taskloop shared(out));
  EACH_ITERATION(teams distribute);
  EACH_ITERATION(target teams distribute parallel for);
}

// Only the function mentions the variable that the task must copy.
static void tasks(void) {
  int out[8];
#pragma omp parallel num_threads(2)
#pragma omp single
  for (int i = 0; i < 8; i++) {
#pragma omp task
    {
      void store(void) {
        out[i] = i;
      }
      store();
    }
  }
  CHECK_EACH(k, 8, out[k] == k);
}

static void calls_between_functions(void) {
  int x = 100, calls = 0, arrived = 0;
  int original(void) {
    bump(&calls);
    return x;
  }
#pragma omp parallel num_threads(2) private(x)
  {
    auto int later(int);
    x = me();
    meet(&arrived, 2);
    CHECK(later(3) == 100 + 3 * me());
    int later(int depth) {
      int innermost(void) {
        return x;
      }
      return depth ? innermost() + later(depth - 1) : original();
    }
    int outer = x;
#pragma omp parallel num_threads(2) private(x)
    CHECK(later(1) == 100 + outer);
  }
  CHECK(calls >= 4 && x == 100);
}

static void directives_in_function(void) {
  int sum = 0, scale = -1;
#pragma omp parallel num_threads(2) private(scale)
  {
    void share_out(void) {
#pragma omp for reduction(+ : global)
      for (int i = 0; i < 10; i++)
        global += scale;
#pragma omp simd reduction(+ : scale)
      for (int i = 0; i < 10; i++)
        scale++;
    }
    scale = 2;
    share_out();
#pragma omp atomic
    sum += scale;
  }
  CHECK(global == 19 && sum == 24);
}

static void jumps(void) {
  int arrived = 0, left = 0;
#pragma omp parallel num_threads(3)
  {
    __label__ out;
    int own = me();
    void leave(void) {
      meet(&arrived, 3);
      goto out;
    }
    leave();
    CHECK(false);
  out:
    CHECK(own == me());
    switch (own) {
      int twice(void) {
        return 2 * own;
      }
    default: CHECK(twice() == 2 * me());
    }
    bump(&left);
  }
  CHECK(left == 3);
}

static int unlisted_global = 3;

static void under_default_none(void) {
  int sum = 0, unlisted_local = opaque(4);
#pragma omp parallel default(none) reduction(+ : sum) num_threads(2)
  {
    int product(void) {
      return unlisted_global * unlisted_local;
    }
    sum += product();
  }
  CHECK(sum == 24);
}

int main(void) {
  under_default_none();
  each_sharing(opaque(4));
  loops();
  tasks();
  calls_between_functions();
  directives_in_function();
  jumps();
}
