// Has no OpenMP of its own. Opens each library that it is given, or closes the last one at "-".
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  void *library = NULL;
  for (int i = 1; i < argc; i++) {
    if (*argv[i] == '-' && library) {
      dlclose(library);
      continue;
    }
    library = dlopen(argv[i], RTLD_NOW);
    if (!library)
      return puts(dlerror());
    printf("%d;", ((int (*)(void))dlsym(library, "step"))());
  }
  return 0;
}
