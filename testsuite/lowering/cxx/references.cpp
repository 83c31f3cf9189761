// A clause on a reference applies to the object it refers to.
// { dg-do run }

#include "../check.h"

static void every_clause(int &scratch, int &input, int &last, long &sum, int (&bins)[3],
                         int *&cursor) {
#pragma omp parallel for num_threads(3) private(scratch) firstprivate(input) lastprivate(last)     \
    reduction(+ : sum, bins) linear(cursor)
  for (int i = 0; i < 3; i++) {
    scratch = input += i;
    sum += last = *cursor++ = scratch;
    bins[i]++;
  }
}

static void section_of_referenced_pointer(int *&cells, int &&temporary) {
#pragma omp parallel num_threads(3) reduction(+ : cells [1:2]) firstprivate(temporary)
  CHECK((cells[2] += temporary++) == 2);
}

int main() {
  int scratch = -1, input = 10, last = 0, bins[3] = {1, 1, 1}, cells[3], *cursor = cells;
  long sum = 100;
  every_clause(scratch, input, last, sum, bins, cursor);
  CHECK(scratch == -1 && input == 10 && last == 12 && sum == 133 && cursor == cells + 3);
  CHECK_EACH(k, 3, bins[k] == 2 && cells[k] == 10 + k);

  cursor = cells;
  section_of_referenced_pointer(cursor, 2);
  CHECK(cursor == cells && cells[1] == 11 && cells[2] == 18);

  int &alias = input;
#pragma omp parallel num_threads(3)
  {
    CHECK(&alias == &input);
    int own = 0, &own_alias = own;
#pragma omp single copyprivate(own_alias)
    own_alias = 8;
    CHECK(own == 8);
  }
#pragma omp target
  alias = 0;
#pragma omp target map(tofrom : alias)
  alias += 5;
  CHECK(input == 15);
}
