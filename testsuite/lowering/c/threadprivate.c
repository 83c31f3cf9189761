// threadprivate data lasts from region to region, and copyin overwrites it with the primary's.
// { dg-do run }

#include "../check.h"

static int counter = 10;
static struct { double weights[4]; } model;
#pragma omp threadprivate(counter, model)

static int next_ticket(void) {
  static int ticket;
#pragma omp threadprivate(ticket)
  return ++ticket;
}

int main(void) {
  omp_set_dynamic(0);
#pragma omp parallel num_threads(4)
  counter += me() + next_ticket();
#pragma omp parallel num_threads(4)
  CHECK(counter == 11 + me() && next_ticket() == 2);

  // The primary thread changes its copy at once, so the others must have read it by then.
  for (int round = 0; round < 20; round++) {
    model.weights[3] = counter = round;
#pragma omp parallel num_threads(4) copyin(counter, model)
    {
      CHECK(counter == round && model.weights[3] == round);
      model.weights[3] = counter = -1;
    }
  }

  // copyin holds even where the region itself never names the variable.
  int *copies[4];
#pragma omp parallel num_threads(4)
  copies[me()] = &counter;
  counter = 77;
#pragma omp parallel for num_threads(4) copyin(counter)
  for (int i = 0; i < 4; i++)
    CHECK(*copies[i] == 77);
}
