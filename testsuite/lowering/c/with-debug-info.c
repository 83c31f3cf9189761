// Outlined regions, and the variables and types moved into them, can be described to a debugger.
// { dg-additional-options "-g -fcompare-debug" }
// { dg-do run }

#include "../many-constructs.h"

int main(void) {
  check_many_constructs(opaque(12));
}
