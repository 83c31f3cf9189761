// As versions.c, with temporaries, members and lambdas.
#include <cassert>

struct counted {
  int *alive, value;
  counted(int *count, int first) : alive(count), value(first) {
#pragma omp atomic
    ++*alive;
  }
  counted(const counted &other) : counted(other.alive, other.value) {}
  ~counted() {
#pragma omp atomic
    --*alive;
  }
};

struct scaler {
  int factor = 3, total = 0;

  int run(int &alive) {
    int result = 0;
#pragma omp target map(result, alive)
    {
      counted start(&alive, counted(&alive, 4).value);
      auto scaled = [&](int x) { return x * factor + start.value; };
      int numbers[] = {1, 2, 3};
#pragma omp parallel for firstprivate(start) reduction(+ : result)
      for (int &number : numbers)
        result += scaled(number) + start.value;
    }
    return result;
  }
};

int main() {
  int alive = 0;
  assert(scaler().run(alive) == 42 && alive == 0);
}
