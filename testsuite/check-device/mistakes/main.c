// `program NAME wrong` runs a planted mistake, and `program NAME right` its corrected twin.
//
// Each case is a function, under a comment that gives its name and both of its values, or "stops"
// for a mistake that ends the program. A comment that gives the pattern for a report goes just
// above the directive that the report starts with. In it, @+2 is the place two lines further on.
// A "lite-report" needs -fopenmp-lite, and a case that ends with "since 12" needs that GCC.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  double (*planted)(int) = argc == 3 ? (double (*)(int))dlsym(RTLD_DEFAULT, argv[1]) : NULL;
  if (!planted)
    return 2;
  double value = planted(strcmp(argv[2], "wrong") == 0);
  printf(value == value ? "%g\n" : "nan\n", value);
  return 0;
}
