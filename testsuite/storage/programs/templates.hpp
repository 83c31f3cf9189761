// Regions that are instantiated long after they are parsed.
#pragma once

template <class T, int chunk> struct series {
  T total{};

  void add_to(T n) {
    T sum = 0;
#pragma omp parallel for schedule(static, chunk) reduction(+ : sum)
    for (T i = 1; i <= n; i++)
      sum += i;
    total += sum;
  }
};

template <class Body> void on_each_thread(Body body) {
#pragma omp parallel firstprivate(body)
  body();
}

inline int team_size() {
  int threads = 0;
  on_each_thread([&threads] {
#pragma omp atomic
    threads++;
  });
  return threads;
}
