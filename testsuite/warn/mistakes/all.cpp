// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
#include <algorithm>
#include <vector>

void use(int);

struct Matrix {
  double &operator()(int row, int column);
};

struct Body {
  std::vector<double> mass;
  double total;
  int steps;

  void weigh() {
#pragma omp parallel for
    for (size_t i = 0; i < mass.size(); i++)
      total += mass[i]; // { dg-warning "'total' is shared" }
  }

  void run() {
#pragma omp parallel private(steps)
    use(steps); // { dg-warning "'steps' is read before" }
  }
};

void members(Body &b) {
  b.weigh();
  b.run();
}

// One warning, however many instances.
template <typename T> T largest(const std::vector<T> &v) {
  T best = 0;
#pragma omp parallel for
  for (size_t i = 0; i < v.size(); i++)
    best = std::max(best, v[i]); // { dg-warning "'best' is shared" }
  return best;
}
template int largest(const std::vector<int> &);
template float largest(const std::vector<float> &);

void references(const std::vector<int> &v, long &sum, bool &ok) {
#pragma omp parallel for
  for (int x : v) {
    std::vector<int> scratch(4);
    sum += x;    // { dg-warning "'sum' is shared" }
    ok &= x > 0; // { dg-warning "'ok' is shared" }
  }
}

int captured(const std::vector<int> &v) {
  int sum = 0, t;
  [&] {
#pragma omp parallel for
    for (auto at = v.begin(); at < v.end(); ++at) {
      t = *at;      // { dg-warning "'t' is shared" }
      sum += t * t; // { dg-warning "'sum' is shared" }
    }
  }();
  return sum;
}

void containers(std::vector<double> &v, std::vector<std::vector<double>> &rows, Matrix &m, int n) {
#pragma omp parallel for
  for (size_t i = 1; i < v.size(); i++)
    v[i] += v[i - 1]; // { dg-warning "reads the 'v.\.\.\..' that the iteration before" }
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j++) {
      rows[i][j] = rows[i - 1][j]; // { dg-warning "loop-carried" }
      m(i, j) = m(i + 1, j);       // { dg-warning "loop-carried" }
    }
}

void temporary_object() {
  std::vector<int> v(8);
#pragma omp task shared(v) // { dg-warning "shares 'v'" }
  use(v[0]);
}
