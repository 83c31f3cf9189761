// As lanes.c, for what C++ adds: inlined accessors and lambdas, references, and private objects.
#include <cassert>

namespace {

constexpr int N = 500;

struct View {
  double *data;
  double &operator[](int i) const {
    return data[i];
  }
};

template <typename Body> void for_each(int count, Body body) {
  // expect: spread over
#pragma omp target teams distribute parallel for simd num_teams(2) firstprivate(body)
  for (int i = 0; i < count; i++)
    body(i);
}

// Nothing but the private clause leads the device to its constructor and destructor.
struct Counted {
  int value;
  __attribute__((noinline)) Counted() : value(7) {}
  __attribute__((noinline)) ~Counted() {
    value = 0;
  }
};

void add_up(double *data, double &sum) {
  // expect: spread over
#pragma omp target teams distribute parallel for simd num_teams(2) reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += View{data}[i];
}

} // namespace

int main() {
  double data[N], sum = 0, *pointer = data;
#pragma omp target data map(data) use_device_ptr(pointer)
  {
    View view{pointer};
    for_each(N, [=](int i) { view[i] = i; });
    add_up(data, sum);
  }
  assert(2 * sum == N * (N - 1) && data[N - 1] == N - 1);

  Counted counted;
  // expect: copies of 'counted'
#pragma omp target parallel for simd private(counted)
  for (int i = 0; i < N; i++)
    data[i] = counted.value;
  assert(data[0] == 7 && data[N - 1] == 7);

  struct {
    int value = 5;
  } preset;
  // expect: copies of 'preset'
#pragma omp target simd private(preset)
  for (int i = 0; i < N; i++)
    data[i] = preset.value;
  assert(data[0] == 5 && data[N - 1] == 5);
}
