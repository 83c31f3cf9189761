// For programs whose argument names one of their scenes.
#ifndef SCENES_H
#define SCENES_H

#include "../../maps/maps.h"

#include <stdio.h>

struct scene {
  const char *name;
  void (*play)(void);
};

#define SCENE(name)                                                                                \
  { #name, name }

#define SCENES(...)                                                                                \
  int main(int argc, char **argv) {                                                                \
    const struct scene scenes[] = {__VA_ARGS__};                                                   \
    size_t i = 0;                                                                                  \
    CHECK(argc == 2 && omp_get_num_devices() > 0);                                                 \
    while (strcmp(scenes[i].name, argv[1]) != 0)                                                   \
      CHECK(++i < sizeof scenes / sizeof *scenes);                                                 \
    scenes[i].play();                                                                              \
  }

#endif
