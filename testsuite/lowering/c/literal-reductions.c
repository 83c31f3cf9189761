// Compound literals in a user-defined reduction.
// { dg-do run }

#include <assert.h>

struct pair {
  int sum, scale;
};
#pragma omp declare reduction(                                                                     \
    add                                                                                            \
    : struct pair                                                                                  \
    : omp_out = (struct pair){((int[]){omp_in.sum})[0] + omp_out.sum, omp_out.scale})              \
    initializer(omp_priv = (struct pair){0, omp_orig.scale})

int main(void) {
  struct pair a = {1, 2}, b = {0, 3}, row[2] = {{0, 4}, {0, 5}};
#pragma omp parallel for reduction(add : a, b, row)
  for (int i = 0; i < 10; i++) {
    a.sum += a.scale;
    b.sum += b.scale;
    row[i % 2].sum += row[i % 2].scale;
  }
  assert(a.sum == 21 && b.sum == 30 && row[0].sum == 20 && row[1].sum == 25);
}
