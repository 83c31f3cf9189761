// A loop's bound is read twice, to keep its type, but not if that would define a label twice.
#include "../check.h"

int main() {
  int ran = 0;
#pragma omp parallel for reduction(+ : ran)
  for (int i = 0; i < ({
                    long count = opaque(3);
                  counted:
                    __attribute__((unused));
                    count;
                  });
       i++)
    ran++;
  CHECK(ran == 3);
}
