// Loads the libraries that are named, and then prints the size of the default team.
// { dg-do compile }
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    if (!dlopen(argv[i], RTLD_NOW))
      return 1;
  int team = 0;
#pragma omp parallel reduction(+ : team)
  team++;
  printf("%d\n", team);
}
