// Stands in for GOMP_interop, whose objects are all null on a host without devices. Each object
// that this makes is a number that says how it was asked for.

#ifndef INTEROP_RECORDER_H
#define INTEROP_RECORDER_H

#include <stdint.h>

#include "check.h"

enum { TARGET = 1, TARGETSYNC = 2, PREFERS = 4, DEFAULT_DEVICE = -5 };

static struct {
  int device, alive;
  unsigned flags;
  uintptr_t used;
  bool has_dependences;
} interop;

#ifdef __cplusplus
extern "C" {
#endif

void GOMP_interop(int device, int init_count, uintptr_t **init, const int *types,
                  const char **preferences, int use_count, const uintptr_t *use, int destroy_count,
                  uintptr_t **destroy, unsigned flags, void **depend) {
  interop.device = device, interop.flags = flags, interop.has_dependences = depend;
  interop.alive += init_count - destroy_count;
  for (int i = 0; i < init_count; i++)
    *init[i] = types[i] | (preferences && preferences[i] ? PREFERS : 0);
  for (int i = 0; i < use_count; i++)
    interop.used += use[i];
  for (int i = 0; i < destroy_count; i++)
    *destroy[i] = 0;
}

#ifdef __cplusplus
}
#endif

#endif
