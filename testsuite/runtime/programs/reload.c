// Uses a library, and loads it again at the same address once libgomp has come before our runtime.
// { dg-do compile }
#include <dlfcn.h>
#include <stddef.h>

static int use(const char *name) {
  void *library = dlopen(name, RTLD_LAZY);
  int (*work)(void) = library ? (int (*)(void))dlsym(library, "work") : NULL;
  return work && work() && !dlclose(library);
}

int main(int argc, char **argv) {
  // Both runtimes are mapped first, so that neither takes the library's place.
  return argc != 3 || !dlopen(argv[1], RTLD_LAZY) || !dlopen("libgomp.so.1", RTLD_LAZY) ||
         !use(argv[2]) || !dlopen("libgomp.so.1", RTLD_LAZY | RTLD_GLOBAL) || !use(argv[2]);
}
