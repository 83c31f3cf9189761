// Prints which variants the host and the device get.
#include <stdio.h>

int nowhere(void);

static int away(void) {
  return 2;
}

#pragma omp declare variant(away) match(device = {kind(nohost)})
static int plain(void) {
  return 1;
}

static int at_home(void) {
  return 3;
}

#pragma omp declare variant(at_home) match(device = {kind(host)})
static int general(void) {
  return 4;
}

#pragma omp declare variant(nowhere) match(device = {kind(nohost)})
static int only_one(void) {
  return 5;
}

int main(void) {
  for (int offloads = 0; offloads < 2; offloads++) {
#pragma omp target if (offloads)
    printf("%d%d%d;", plain(), general(), only_one());
  }
  return 0;
}
