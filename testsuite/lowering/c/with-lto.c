// Outlined regions survive link-time optimisation, each function in a partition of its own.
// { dg-additional-options "-g -flto -flto-partition=max" }
// { dg-prune-output "using serial compilation" }
// { dg-do run }

#include "../many-constructs.h"

int main(void) {
  check_many_constructs(opaque(12));
}
