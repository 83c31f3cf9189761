// Variables that are declared for the device, with storage there or only a link to it.

#include "gpu.h"

static int table[4] = {1, 2, 3, 4};
static int linked[FEW];
#pragma omp declare target to(table) link(linked)

static int look_up(int i) {
  return table[i % 4] + linked[i];
}

int main(void) {
  int sum = 0;
  for (int i = 0; i < FEW; i++)
    linked[i] = i;
  table[0] = 5;
#pragma omp target update to(table[:1])
#pragma omp target teams distribute parallel for map(to : linked) reduction(+ : sum)
  for (int i = 0; i < 1000; i++)
    sum += look_up(i);
  CHECK(sum == 250 * 14 + 499500);
#pragma omp target
  table[3] = 9;
#pragma omp target update from(table)
  CHECK(table[3] == 9);
}
