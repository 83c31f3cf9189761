// Task graphs in members, lambdas and templates, with objects that have constructors.
// { dg-additional-options "-DREPLAYS -Wall -Wextra" { target lite } }
#include "graphs.h"

#include <initializer_list>

static int statements, alive;

struct counted {
  int value = 0;
  counted() {
    bump(&alive);
  }
  counted(const counted &other) : value(other.value) {
    bump(&alive);
  }
  ~counted() {
    __atomic_fetch_sub(&alive, 1, __ATOMIC_SEQ_CST);
  }
};

struct account {
  int balance = 0, rate = 0;

  template <typename T> void pay(T amount, const int &fee) {
#pragma omp taskgraph
    {
      statements++;
#pragma omp task firstprivate(rate, fee)
      balance += rate * amount - fee;
    }
  }
};

static void members() {
  account first, second;
  int fee = 0;
  for (account *payee : {&first, &first, &first, &second, &second}) {
    payee->rate++;
    payee->pay(10L, ++fee);
  }
  CHECK(first.balance == 60 - 6 && second.balance == 30 - 9);
  CHECK(statements == EITHER(1, 5));
}

static void lambdas() {
  int sums[2] = {};
  for (int round = 0; round < 6; round++) {
    int &sum = sums[round / 3];
    [&sum, round] {
#pragma omp taskgraph
#pragma omp task shared(sum)
      sum += round;
    }();
  }
  CHECK(sums[0] == 3 && sums[1] == 12);
}

template <bool Replayable> static int loop_total(int base, int step) {
  static int total;
  total = 0;
#pragma omp taskgraph nogroup(false)
#pragma omp taskloop nogroup(true) replayable(Replayable) firstprivate(saved : base) num_tasks(2)
  for (int i = 0; i < 4; i++)
    __atomic_fetch_add(&total, base + step, __ATOMIC_SEQ_CST);
  return total;
}

static void templates() {
  CHECK(loop_total<true>(1, 10) == 44 && loop_total<true>(2, 20) == EITHER(84, 88));
  CHECK(loop_total<false>(1, 10) == 44 && loop_total<false>(2, 20) == 88);
}

static void attributes() {
  int seen = 0;
  for (int round = 1; round <= 2; round++) {
    [[omp::directive(taskgraph)]] {
      [[omp::directive(task, firstprivate(saved : round), shared(seen))]] seen = round;
    }
    CHECK(seen == EITHER(1, round));
  }
}

static void copies() {
  counted original;
  int seen = 0;
  for (original.value = 1; original.value <= 3; original.value++) {
#pragma omp taskgraph
#pragma omp task firstprivate(original) shared(seen)
    seen = original.value;
    CHECK(seen == original.value && alive == 1);
  }
}

static void may_throw(bool throws) {
  if (throws)
    throw 1;
}

// Half a graph is none.
static void interrupted() {
  static int ran;
  for (int round = 0; round < 3; round++) {
    try {
#pragma omp taskgraph
      for (int i = 0; i < 4; i++) {
        may_throw(round == 0 && i == 2);
#pragma omp task
        bump(&ran);
      }
    } catch (int) {
    }
  }
  CHECK(ran == 10);
}

int main() {
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    members();
    lambdas();
    templates();
    attributes();
    copies();
    interrupted();
  }
}
