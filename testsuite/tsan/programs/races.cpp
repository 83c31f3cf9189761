// A reference and a member are shared with a task, whatever becomes of the pointer to them.
struct counter {
  long count = 0;

  void add_twice() {
    for (int i = 0; i < 2; i++)
#pragma omp task
      count++; // race: member
#pragma omp taskwait
  }
};

int main() {
  counter shared;
  shared.add_twice();
  static volatile long total;
  auto add = [&](int amount) {
    total = total + amount; // race: lambda
  };
#pragma omp taskloop num_tasks(2)
  for (int i = 0; i < 2; i++)
    add(i);
  return shared.count != 2;
}
