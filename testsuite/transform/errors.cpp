// What the front ends let through, and a transformation cannot do.
// { dg-do compile }
// { dg-additional-options "-std=c++20" }
#include <coroutine>
#include <vector>

void use(int);

void wrong(int n, std::vector<int> &values) {
#pragma omp unroll full // { dg-error "number of iterations is a constant" }
  for (int i = 0; i < n; i++)
    use(i);

#pragma omp tile sizes(2, 2) // { dg-error "needs a rectangular nest" }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      use(j);

#pragma omp for ordered // { dg-error "'ordered' cannot be used on loops that a transformation" }
#pragma omp tile sizes(2)
  for (int i = 0; i < n; i++)
    use(i);

  int k = 0;
#pragma omp parallel for firstprivate(k) // { dg-error "'firstprivate'" }
#pragma omp tile sizes(2)
  for (k = 0; k < n; k++)
    use(k);

#if __GNUC__ >= 15
#pragma omp for collapse(1 + 1) // { dg-message "sorry, .* range-based loop" "" { target gcc>=15 } }
  for (int value : values)
#pragma omp tile sizes(2)
    for (int i = 0; i < n; i++)
      use(value);
#endif

#pragma omp simd // { dg-message "sorry, .* of class type" }
#pragma omp tile sizes(2)
  for (int value : values)
    use(value);
}

struct job {
  struct promise_type {
    job get_return_object();
    std::suspend_never initial_suspend(), final_suspend() noexcept;
    void return_void(), unhandled_exception();
  };
};

job suspending(int n) {
#pragma omp tile sizes(2)
  for (int i = 0; i < n; i++)
    use(i);
#pragma omp tile sizes(2) // { dg-message "sorry, .* cannot suspend" }
  for (int i = 0; i < n; i++)
    co_await std::suspend_always();
}
