// error at(execution) prints its message when reached; a fatal one ends the program.
// { dg-shouldfail "a fatal error directive" }
// { dg-output "low on fuel.*out of fuel" }
// { dg-do run }
// { dg-require-gcc 12 }

#include "../check.h"

int main(void) {
  const char *message = "low on fuel";
#pragma omp nothing
#pragma omp parallel masked num_threads(2)
  {
#pragma omp error at(execution) severity(warning) message(message)
  }
#pragma omp error at(execution) message("out of fuel")
}
