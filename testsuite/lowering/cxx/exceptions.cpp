// Exceptions may be thrown and caught within a region; one that would leave it ends the program.
// { dg-do run }

#include "tracked.h"
#include <cstdlib>
#include <exception>

static int thrown_and_caught(int value) {
  Tracked local;
  if (value % 3 == 0)
    throw value;
  return 0;
}

static void caught_inside() {
  int sum = 0;
#pragma omp parallel for num_threads(3) schedule(dynamic) reduction(+ : sum)
  for (int i = 0; i < 10; i++)
    try {
      Tracked local;
      sum += thrown_and_caught(i);
    } catch (int value) {
      sum += value;
    }
  CHECK(sum == 18 && Tracked::alive() == 0);
}

static bool may_terminate;

int main() {
  std::set_terminate([] { std::_Exit(may_terminate ? 0 : 1); });
  caught_inside();

  // A clause is evaluated outside the region, so it may throw.
  try {
#pragma omp parallel num_threads(thrown_and_caught(3))
    CHECK(!"the region started");
  } catch (int) {
    may_terminate = true;
  }

  try {
#pragma omp parallel num_threads(1)
#pragma omp critical
    thrown_and_caught(3);
  } catch (...) {
  }
  CHECK(!"the exception left the region");
}
