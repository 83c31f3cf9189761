// Members, references, templates, lambdas and objects with constructors, on the device.

#include "gpu.h"

template <typename T> class Vector {
public:
  explicit Vector(int size)
      : size(size), items(new T[size]()){
#pragma omp target enter data map(to : items[:size])
                    } Vector(const Vector &) = delete;
  Vector &operator=(const Vector &) = delete;
  ~Vector() {
#pragma omp target exit data map(delete : items[:size])
    delete[] items;
  }

  template <typename Function> void fill(Function function) {
#pragma omp target teams distribute parallel for firstprivate(function)
    for (int i = 0; i < size; i++)
      items[i] = function(i);
  }

  T sum() const {
    T total = 0;
#pragma omp target teams distribute parallel for simd reduction(+ : total)
    for (int i = 0; i < size; i++)
      total += items[i];
    return total;
  }

  T at(int i) {
#pragma omp target update from(items [i:1])
    return items[i];
  }

private:
  int size;
  T *items;
};

template <typename T> static void members_and_lambdas(T scale) {
  Vector<T> vector(FEW);
  vector.fill([scale](int i) { return scale * i; });
  CHECK(2 * vector.sum() == scale * FEW * (FEW - 1));
  CHECK(vector.at(7) == 7 * scale);
}

static void references(int &total, int (&values)[FEW], const int &step) {
#pragma omp target teams distribute parallel for reduction(+ : total) map(from : values)
  for (int i = 0; i < FEW; i++) {
    values[i] = i * step;
    total += step;
  }
  CHECK(total == FEW * step);
#pragma omp target parallel for
  for (int &value : values)
    value++;
  CHECK_EACH(i, FEW, values[i] == i * step + 1);
}

#pragma omp declare target
static int made, alive;

struct Counted {
  int value = 0;
  Counted() {
    count(1);
  }
  Counted(const Counted &other) : value(other.value) {
    count(1);
  }
  Counted &operator=(const Counted &) = default;
  ~Counted() {
    count(-1);
  }

  static void count(int change) {
#pragma omp atomic
    alive += change;
#pragma omp atomic
    made += change > 0;
  }
};
#pragma omp end declare target

#pragma omp declare reduction(+ : Counted : omp_out.value += omp_in.value)

static void constructors(void) {
  int result = 0;
#pragma omp target map(from : result)
  {
    Counted step, sum, last;
    step.value = 2;
#pragma omp parallel for firstprivate(step) lastprivate(last) reduction(+ : sum)
    for (int i = 0; i < 100; i++) {
      sum.value += step.value;
      last.value = i;
    }
    result = sum.value + last.value;
  }
#pragma omp target update from(made, alive)
  CHECK(result == 299 && made >= 6 && alive == 0);
}

int main() {
  members_and_lambdas(3);
  members_and_lambdas(0.5);
  int total = 0, values[FEW];
  references(total, values, 3);
  constructors();
}
