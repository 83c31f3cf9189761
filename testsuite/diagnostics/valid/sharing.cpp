// default(none) does not ask for the variables that the C++ front end makes up.
// { dg-do compile }
// { dg-additional-options "-std=c++17" }
#include <initializer_list>
#include <typeinfo>
struct text {
  text(const char *);
  ~text();
};
void use(const text &);
void use(int);

struct shape {
  static constexpr int sides = 4;
  int area;
  virtual void measure();
};

void shape::measure() {
#pragma omp parallel default(none)
  {
    static text once(__PRETTY_FUNCTION__);
    use(typeid(*this).name());
    use(area + sides);
    for (int size : {1, 2, 3})
      [size] { use(size); }();
    try {
      throw shape();
    } catch (const shape &) {
    }
  }
}

struct point {
  int x, y;
};

void ranges(point (&points)[4], int &sum) {
#pragma omp parallel for default(none) shared(points) reduction(+ : sum)
  for (auto [x, y] : points)
    sum += x * y;
  // What a reference refers to may be shared.
#pragma omp for reduction(+ : sum)
  for (int i = 0; i < 8; i++)
    sum += i;
}

namespace mine {
int omp_get_level();
}

void namesake(int *out) {
#pragma omp teams
  *out = mine::omp_get_level();
}
