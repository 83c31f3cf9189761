// Directives as attributes, which an older GCC would ignore.
#include "../lowering/check.h"

#include <stdint.h>

[[omp::decl(threadprivate)]] static int first = 1 < 2, second[2] = {3, 4}, *third;
static int fourth [[omp::decl(threadprivate)]], common;
static int fifth;
[[omp::directive(threadprivate(fifth))]];
[[omp::decl(declare target, link)]] int linked = 5;
[[omp::decl(declare target)]] int entered;
static char aligned [[omp::decl(allocate, allocator(omp_default_mem_alloc), align(4096))]] [3];

static int in_team(void) {
  return 1;
}
[[omp::decl(declare variant(in_team), match(construct = {parallel}))]] static int chosen(void) {
  return 0;
}

int main(void) {
  int *of_primary[] = {&first, second, (int *)&third, &fourth, &fifth, &common};
  int own = 0, sum = 0, sums[4];
  [[omp::directive(parallel, num_threads(3), reduction(+ : own))]] {
    int *mine[] = {&first, second, (int *)&third, &fourth, &fifth, &common};
    for (int i = 0; i < 6; i++)
      own += (mine[i] != of_primary[i]) << (4 * i);
    [[omp::directive(barrier)]];
    if (chosen())
      [[omp::directive(atomic)]] sum++;
  }
  CHECK(own == 0x022222 && sum == 3 && !chosen());

  [[omp::sequence(directive(parallel num_threads(2)), directive(for reduction(inscan, + : sum)))]]
  for (int i = 0; i < 4; i++) {
    sum += i;
    [[omp::directive(scan inclusive(sum))]];
    sums[i] = sum;
  }
  CHECK(sums[0] == 3 && sums[3] == 9);

  [[omp::directive(parallel sections, num_threads(2), reduction(+ : sum))]] {
    sum += omp_get_num_threads();
    [[omp::directive(section)]] sum += 10;
  }
  CHECK(sum == 21);

  [[omp::directive(target map(sum, linked))]] sum = linked + entered;
  char *volatile address = aligned;
  CHECK(sum == 5 && (uintptr_t)address % 4096 == 0);
  return 0;
}
