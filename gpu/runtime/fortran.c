// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The Fortran entry points. They take arguments by reference, and a string's length comes last.
#include "state.h"

static inline int narrowed(int64_t value) {
  return MAX(MIN(value, INT32_MAX), INT32_MIN);
}

// ---- The forms of fortran.def. T is the type of an integer argument. ----

#define GETTER(twin, name, T)                                                                      \
  __typeof__(name()) twin(void) {                                                                  \
    return name();                                                                                 \
  }
#define SETTER(twin, name, T)                                                                      \
  void twin(const T *value) {                                                                      \
    name(narrowed(*value));                                                                        \
  }
#define QUERY(twin, name, T)                                                                       \
  int twin(const T *value) {                                                                       \
    return name(narrowed(*value));                                                                 \
  }
#define HANDLE(twin, name, T)                                                                      \
  void twin(const uintptr_t *handle) {                                                             \
    name(*handle);                                                                                 \
  }
#define LOCK(twin, name, T)                                                                        \
  __typeof__(name(NULL)) twin(void *lock) {                                                        \
    return name(lock);                                                                             \
  }
// Fortran's nestable lock has only eight bytes, so holds a pointer to a real one.
#define NEST_LOCK(twin, name, T)                                                                   \
  __typeof__(name(NULL)) twin(void **lock) {                                                       \
    return name(*lock);                                                                            \
  }
#define SET_SCHEDULE(twin, name, T)                                                                \
  void twin(const int *kind, const T *chunk) {                                                     \
    name(*kind, narrowed(*chunk));                                                                 \
  }
// omp_lib has no constant for the monotonic modifier.
#define GET_SCHEDULE(twin, name, T)                                                                \
  void twin(int *kind, T *chunk) {                                                                 \
    int narrow;                                                                                    \
    name(kind, &narrow);                                                                           \
    *kind &= ~SCHEDULE_MONOTONIC;                                                                  \
    *chunk = narrow;                                                                               \
  }
#define INIT_ALLOCATOR(twin, name, T)                                                              \
  uintptr_t twin(const uintptr_t *space, const T *count, const void *traits) {                     \
    return name(*space, narrowed(*count), traits);                                                 \
  }
// There are no places to list.
#define PLACE_IDS(twin, name, T)                                                                   \
  void twin(const T *place, T *ids) {                                                              \
    (void)place, (void)ids;                                                                        \
  }
#define PARTITION(twin, name, T)                                                                   \
  void twin(T *places) {                                                                           \
    (void)places;                                                                                  \
  }
#define BY_HAND(twin, name, T)
// These are only for the host.
#define INTEROP_TEXT(twin, name, T)
#define DEVICE_TEXT(twin, name, T)

#define FORTRAN(version, FORM, name) FORM(name##_, name, int32_t)
#define FORTRAN_8(version, FORM, name) FORM(name##_, name, int32_t) FORM(name##_8_, name, int64_t)
#include "fortran.def"

// ---- Those written by hand ----

void omp_init_nest_lock_(void **lock) {
  enum { NEST_LOCK_SIZE = 16 };
  omp_init_nest_lock(*lock = allocate(NEST_LOCK_SIZE));
}

void omp_destroy_nest_lock_(void **lock) {
  __builtin_free(*lock);
  *lock = NULL;
}

void omp_init_lock_with_hint_(void *lock, const int *hint) {
  omp_init_lock_with_hint(lock, *hint);
}

void omp_init_nest_lock_with_hint_(void **lock, const int *hint) {
  (void)hint;
  omp_init_nest_lock_(lock);
}

void omp_fulfill_event_(uintptr_t event) {
  omp_fulfill_event(event);
}

int omp_control_tool_(const int *command, const int *modifier) {
  return omp_control_tool(*command, *modifier, NULL);
}

int omp_pause_resource_(const int *kind, const int *device) {
  return omp_pause_resource(*kind, *device);
}

static inline int pad(char *buffer, size_t size, size_t length) {
  if (length < size)
    __builtin_memset(buffer + length, ' ', size - length);
  return length;
}

void omp_set_affinity_format_(const char *format, size_t length) {
  set_affinity_format(format, length);
}

int omp_get_affinity_format_(char *buffer, size_t size) {
  return pad(buffer, size, get_affinity_format(buffer, size));
}

void omp_display_affinity_(const char *format, size_t length) {
  display_affinity(format, length);
}

int omp_capture_affinity_(char *buffer, const char *format, size_t size, size_t length) {
  return pad(buffer, size, capture_affinity(buffer, size, format, length));
}
