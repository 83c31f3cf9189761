// Loads the libraries that its arguments name, in order, and after each runs `work` in all so far.
// A name that starts with "+" is loaded globally, and one with "-" is unloaded again.
// { dg-do compile }
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int (*works[argc])(void), count = 0;
  for (char **name = argv + 1; *name; name++) {
    char mark = **name;
    void *library =
        dlopen(*name + (mark == '+' || mark == '-'), RTLD_LAZY | (mark == '+' ? RTLD_GLOBAL : 0));
    if (!library || !(works[count++] = dlsym(library, "work"))) {
      puts(dlerror());
      return 2;
    }
    for (int i = 0; i < count; i++)
      if (!works[i]())
        return 1;
    if (mark == '-') {
      dlclose(library);
      count--;
    }
  }
}
