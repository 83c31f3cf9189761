// Inside member functions, data members take clauses like variables.
// { dg-do run }

#include "tracked.h"

struct Base {
  long sum = 100;
  virtual int weight() const {
    return 1;
  }
};

class Worker : public virtual Base {
  int scratch = -1, input = 10, last = 0, position = 0, bins[2] = {0, 0};
  int &external;
  Tracked object;
  int weights = 0;

public:
  explicit Worker(int &target) : external(target) {
#pragma omp parallel num_threads(2) reduction(+ : weights)
    weights += weight();
  }
  ~Worker() {
#pragma omp parallel num_threads(2) firstprivate(input)
    CHECK(input++ == 10 && weights == 4);
  }
  int weight() const override {
    return 2;
  }

  void loop() {
#pragma omp parallel for num_threads(3) private(scratch) firstprivate(input, object)               \
    lastprivate(last) linear(position : 2) reduction(+ : sum, bins, external)
    for (int i = 0; i < 3; i++) {
      scratch = input += i;
      sum += last = scratch + position;
      position += 2, bins[1] += weight(), external++, object.value++;
    }
    CHECK(scratch == -1 && input == 10 && last == 16 && position == 6 && sum == 139);
    CHECK(bins[1] == 6 && object.get() == -1);
  }

  // Tasks and target regions copy `this`, not the members.
  void through_this() {
#pragma omp task
    last = 1;
#pragma omp taskwait
#pragma omp target
    last += 2;
#pragma omp taskloop firstprivate(input) lastprivate(scratch) num_tasks(2)
    for (int i = 0; i < 2; i++)
      scratch = ++input;
    CHECK(last == 3 && scratch == 11 && input == 10);
  }
};

int main() {
  int count = 0;
  Worker worker(count);
  worker.loop();
  worker.through_this();
  CHECK(count == 3);
}
