// Opens each library that it is given twice, and closes it while its regions are in flight.
#include "../../maps/maps.h"

#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int cell = 0;
  for (int i = 2; i < 2 * argc; i++) {
    void *library = dlopen(argv[i / 2], RTLD_NOW);
    CHECK(library);
    void (*add)(int *) = dlsym(library, "add");
#pragma omp target enter data map(to : cell)
    add(&cell);
#pragma omp taskwait
    add(&cell);
    dlclose(library);
#pragma omp taskwait
#ifdef HAS_REGION
#pragma omp target map(alloc : cell)
    cell += 100;
#endif
#pragma omp target exit data map(from : cell)
  }
  printf("%d\n", cell);
}
