// A function hands every kind of argument and result, and its exceptions, on to its version.
// { dg-additional-options "-fplugin-arg-omp-force -fno-ipa-sra -fno-ipa-cp -fdump-tree-all" }

#include "wide.h"

#include <vector>

#define APART __attribute__((noinline))

struct small {
  float a;
  int b;
};
struct large {
  long values[9];
};

APART static small scaled(small s, char times, bool negate) {
  for (int i = 0; i < times; i++)
    s.a *= 2, s.b += i;
  return {negate ? -s.a : s.a, s.b};
}

APART static large summed(large l, int n) {
  for (int i = 1; i < n; i++)
    l.values[i] += l.values[i - 1];
  return l;
}

APART static std::vector<int> doubled(std::vector<int> v) {
  for (int &x : v)
    x *= 2;
  return v;
}

APART static _Complex double raised(_Complex double z, long double step, int n) {
  for (int i = 0; i < n; i++)
    z += z + static_cast<double>(step);
  return z;
}

APART static void add_to(int *sum, int value) {
  *sum += value;
}

APART static int many(int a, int b, int c, int d, int e, int f, int g, int h) {
  for (int i = 0; i < a; i++)
    add_to(&h, b + c + d + e + f + g);
  return h;
}

APART static int counted(int n) {
  static int calls;
  for (int i = 0; i < n; i++)
    if (opaque(i) == 5)
      throw ++calls;
  return calls;
}

APART static int recursive(int n) {
  int sum = 1;
  for (int i = 0; i < n; i++)
    sum += recursive(i);
  return sum;
}

template <typename T> APART T in_comdat(const T *a, int n) {
  T sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}
template long in_comdat(const long *, int);

static int thrown;

static void run() {
#pragma omp parallel num_threads(1)
  {
    small s = scaled({1.5F, 2}, static_cast<char>(opaque(3)), opaque(1));
    CHECK(s.a == -12 && s.b == 5);
    large l = summed({{1, 2, 3, 4, 5, 6, 7, 8, 9}}, opaque(9));
    CHECK(l.values[8] == 45 && in_comdat(l.values, opaque(3)) == 10);
    CHECK(doubled({1, 2, opaque(3)}) == std::vector<int>{2, 4, 6});
    CHECK(raised(opaque(1), 1, opaque(3)) == 15);
    CHECK(many(opaque(2), 1, 2, 3, 4, 5, opaque(6), opaque(7)) == 49);
    CHECK(recursive(opaque(5)) == 32);
    try {
      counted(opaque(9));
    } catch (int calls) {
      CHECK(calls == ++thrown);
    }
  }
}

int main() {
  char nothing;
  check_same_bits(run, &nothing, sizeof nothing);
  CHECK(thrown == 2);
}

// { dg-final { scan-tree-dump {scaled[^\n]*: has a version} omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {summed[^\n]*: has a version} omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {doubled[^\n]*: has a version} omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {raised[^\n]*: has a version} omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {many[^\n]*: has a version} omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {counted[^\n]*: has a version} omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {recursive[^\n]*: has a version} omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {in_comdat[^\n]*: has a version} omp_lite_wide_calls } }
