// The error and nothing directives, through the C++ front end.
// { dg-shouldfail "a fatal error directive" }
// { dg-output "low on fuel.*out of fuel" }
// { dg-do run }
// { dg-require-gcc 12 }

#include "../c/error-at-execution.c"
