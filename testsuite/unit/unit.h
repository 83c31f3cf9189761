// For tests that call the runtime's own functions. Each is a program, linked with all its objects.
#ifndef UNIT_H
#define UNIT_H

#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "core/team.h"

#define CHECK(...) assert((__VA_ARGS__))

static inline struct cpus first_cpus(int count) {
  struct cpus set = {0};
  while (count--)
    cpus_add(&set, count);
  return set;
}

static inline bool places_are(struct places places, const char *expected) {
  char text[200] = "";
  FILE *out = fmemopen(text, sizeof text, "w");
  places_print(&places, out);
  fclose(out);
  free(places.sets);
  if (strcmp(text, expected) != 0)
    fprintf(stderr, "got %s, not %s\n", text, expected);
  return strcmp(text, expected) == 0;
}

#endif
