// A construct may stand in the size of a type.
// { dg-do run }

#include "../check.h"

int main(void) {
  int threads = 0;
  struct {
    char cells[({
      OMP(parallel num_threads(3))
      bump(&threads);
      threads;
    })];
  } sized;
  CHECK(sizeof sized == 3);
}
