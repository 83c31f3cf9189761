// Critical regions of one name exclude each other, and those of different names do not.
// { dg-do run }

#include "../check.h"

static int unnamed, named;

static void slow_increment(int *counter) {
  int before = *counter;
  usleep(100);
  *counter = before + 1;
}

static void elsewhere(void) {
#pragma omp critical(tally)
  slow_increment(&named);
#pragma omp critical
  slow_increment(&unnamed);
}

int main(void) {
  int arrived = 0, hinted = 0;
#pragma omp parallel num_threads(4)
  for (int i = 0; i < 5; i++) {
    elsewhere();
#pragma omp critical
    slow_increment(&unnamed);
#pragma omp critical(tally)
    {
      slow_increment(&named);
#pragma omp critical(inner) hint(omp_sync_hint_contended)
      slow_increment(&hinted);
    }
  }
  CHECK(unnamed == 40 && named == 40 && hinted == 20);

#pragma omp parallel num_threads(2)
  if (me() == 0) {
#pragma omp critical(left)
    meet(&arrived, 2);
  } else {
#pragma omp critical(right)
    meet(&arrived, 2);
  }
}
