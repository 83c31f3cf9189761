// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The OMP_1.0 versions of the lock routines, which programs built before GCC 4.4 are bound to. Only
// the shared library has symbol versions.
#include "api/api.h"

// An old nestable lock belongs to a thread, and has eight bytes, which hold a pointer to a new one.
static struct nest_lock *behind(void *lock) {
  struct nest_lock *nest;
  memcpy(&nest, lock, sizeof nest);
  return nest;
}

static void init_nest_lock(void *lock) {
  void *nest = allocate_zeroed(sizeof(struct nest_lock), 1, "a nestable lock");
  memcpy(lock, &nest, sizeof nest);
}

// The version script hides the old_ names.
#define OLD(result, name, body)                                                                    \
  EXPORT result old_##name(void *lock) {                                                           \
    body;                                                                                          \
  }                                                                                                \
  EXPORT result old_##name##_(void *lock) __attribute__((alias("old_" #name)));                    \
  __asm__(".symver old_" #name ", " #name "@OMP_1.0");                                             \
  __asm__(".symver old_" #name "_, " #name "_@OMP_1.0");

OLD(void, omp_init_lock, omp_init_lock(lock))
OLD(void, omp_destroy_lock, omp_destroy_lock(lock))
OLD(void, omp_set_lock, omp_set_lock(lock))
OLD(void, omp_unset_lock, omp_unset_lock(lock))
OLD(int, omp_test_lock, return omp_test_lock(lock))
OLD(void, omp_init_nest_lock, init_nest_lock(lock))
OLD(void, omp_destroy_nest_lock, free(behind(lock)))
OLD(void, omp_set_nest_lock, acquire_nest_lock(behind(lock), this_member()->thread, true))
OLD(void, omp_unset_nest_lock, omp_unset_nest_lock(behind(lock)))
OLD(int, omp_test_nest_lock, return acquire_nest_lock(behind(lock), this_member()->thread, false))
