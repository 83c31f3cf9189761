// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The interop construct and its routines. The host has no foreign runtime, so every interop object
// is omp_interop_none, which has the standard properties' names but none of their values.
#include "api/device.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

// The numbers are those of omp.h and gomp-constants.h.
enum { INTEROP_NONE = 0, INTEROP_NOWAIT = 1 };
enum { RC_NO_VALUE = 1, RC_EMPTY = -1, RC_OUT_OF_RANGE = -2 };

// They are numbered down from -1.
static const char *const properties[] = {"fr_id",       "fr_name",        "vendor",
                                         "vendor_name", "device_num",     "platform",
                                         "device",      "device_context", "targetsync"};

// They are numbered down from RC_NO_VALUE. The next, omp_irc_other, is a foreign runtime's to tell.
static const char *const outcomes[] = {"the property has no value",
                                       "success",
                                       "the interop object is omp_interop_none",
                                       "there is no such property",
                                       "the property is an integer: call omp_get_interop_int",
                                       "the property is a pointer: call omp_get_interop_ptr",
                                       "the property is a string: call omp_get_interop_str"};

void GOMP_interop(int device, int init_count, uintptr_t **init, const int *init_types,
                  const char **preferences, int use_count, const uintptr_t *use, int destroy_count,
                  uintptr_t **destroy, unsigned flags, void **depend) {
  if (init_count)
    device_check_construct(device);
  target_keep_dependences(depend, flags & INTEROP_NOWAIT);
  for (int i = 0; i < init_count; i++)
    *init[i] = INTEROP_NONE;
  for (int i = 0; i < destroy_count; i++)
    *destroy[i] = INTEROP_NONE;
}

// This counts only those beyond the standard ones.
int omp_get_num_interop_properties(uintptr_t interop) {
  return 0;
}

const char *omp_get_interop_name(uintptr_t interop, int property) {
  unsigned index = -1 - property;
  return index < COUNT_OF(properties) ? properties[index] : NULL;
}

const char *omp_get_interop_type_desc(uintptr_t interop, int property) {
  return NULL;
}

const char *omp_get_interop_rc_desc(uintptr_t interop, int outcome) {
  unsigned index = RC_NO_VALUE - (unsigned)outcome;
  return index < COUNT_OF(outcomes) ? outcomes[index] : NULL;
}

void *omp_get_interop_ptr(uintptr_t interop, int property, int *outcome) {
  if (outcome)
    *outcome = omp_get_interop_name(interop, property) ? RC_EMPTY : RC_OUT_OF_RANGE;
  return NULL;
}

long omp_get_interop_int(uintptr_t interop, int property, int *outcome) {
  return (intptr_t)omp_get_interop_ptr(interop, property, outcome);
}

const char *omp_get_interop_str(uintptr_t interop, int property, int *outcome) {
  return omp_get_interop_ptr(interop, property, outcome);
}
