// Writes down the order in which one thread visits a nest's points, as in "00 01 10".
#ifndef TRACE_H
#define TRACE_H

#include "../lowering/check.h"

#include <stdio.h>
#include <string.h>

// For what the loops leave in their variables, which in Clang is the last iteration's value.
#ifdef PEER_CLANG
#define LEAVES(condition) true
#else
#define LEAVES(condition) (condition)
#endif

static char trace[400];

static inline void visit(int i, int j) {
  size_t used = strlen(trace);
  snprintf(trace + used, sizeof trace - used, "%s%d%d", used ? " " : "", i, j);
}

// Also starts a new trace.
static inline bool visited(const char *expected) {
  bool same = strcmp(trace, expected) == 0;
  if (!same)
    fprintf(stderr, "visited %s\n", trace);
  trace[0] = '\0';
  return same;
}

#endif
