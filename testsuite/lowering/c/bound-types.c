// A loop runs the serial loop's iterations, whatever the type of its bound.
// { dg-set-target-env-var OMP_WAIT_POLICY "passive" }
#include "../bound-types.h"

int main(void) {
  compare_bounds();
}
