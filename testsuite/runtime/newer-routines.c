// The routines of OpenMP 5.1 to 6.0, and the calls that newer compilers make.
// { dg-set-target-env-var OMP_NUM_THREADS_ALL "5" }
// { dg-set-target-env-var OMP_NUM_THREADS_DEV "6" }
// { dg-set-target-env-var OMP_NUM_TEAMS_ALL "7" }
// { dg-set-target-env-var OMP_NUM_TEAMS "8" }
// { dg-set-target-env-var OMP_THREAD_LIMIT_DEV_0 "9" }
// { dg-set-target-env-var OMP_DEFAULT_DEVICE "Initial" }
// { dg-set-target-env-var OMP_ALLOCATOR_ALL "omp_large_cap_mem_space" }
#include "newer.h"

#include <limits.h>

NEWER(int, omp_in_explicit_task, void);
NEWER(const char *, omp_get_uid_from_device, int);
NEWER(int, omp_get_device_from_uid, const char *);
NEWER(void *, omp_get_mapped_ptr, const void *, int);
NEWER(int, omp_target_is_accessible, const void *, size_t, int);
NEWER(void *, omp_target_memset, void *, int, size_t, int);
NEWER(void *, omp_target_memset_async, void *, int, size_t, int, int, omp_depend_t *);
NEWER(int, omp_target_memcpy_async, void *, const void *, size_t, size_t, size_t, int, int, int,
      omp_depend_t *);
NEWER(int, omp_target_memcpy_rect_async, void *, const void *, size_t, int, const size_t *,
      const size_t *, const size_t *, const size_t *, const size_t *, int, int, int,
      omp_depend_t *);
NEWER(void, GOMP_interop, int, int, uintptr_t **, const int *, const char **, int, uintptr_t *, int,
      uintptr_t **, unsigned, void **);
NEWER(intptr_t, omp_get_interop_int, uintptr_t, int, int *);
NEWER(const char *, omp_get_interop_name, uintptr_t, int);
NEWER(const char *, omp_get_interop_rc_desc, uintptr_t, int);
NEWER(void, GOMP_add_alloc, void *);
NEWER(bool, GOMP_is_alloc, void *);
NEWER(int, omp_get_device_from_uid_, const char *, size_t);
NEWER(void, omp_get_uid_from_device_8_, const char **, size_t *, int64_t);

static void explicit_tasks(void) {
  CHECK(!new_omp_in_explicit_task());
#pragma omp parallel num_threads(2)
  for (int i = 0; i < 1000; i++) {
    CHECK(!new_omp_in_explicit_task());
#pragma omp task if (i % 2)
    CHECK(new_omp_in_explicit_task());
  }
#pragma omp task
#pragma omp parallel num_threads(1)
  CHECK(!new_omp_in_explicit_task());
}

static void use_invalid_device(void) {
  omp_set_default_device(INVALID_DEVICE);
#pragma omp target
  {}
}

static void device_numbers(void) {
  int x = 0;
  CHECK(omp_get_default_device() == INITIAL_DEVICE);
  const int hosts[] = {0, INITIAL_DEVICE, DEFAULT_DEVICE};
  for (const int *host = hosts; host < hosts + 3; host++) {
    CHECK(new_omp_get_device_from_uid(new_omp_get_uid_from_device(*host)) == INITIAL_DEVICE);
    CHECK(new_omp_get_mapped_ptr(&x, *host) == &x && omp_target_is_present(&x, *host));
    CHECK(new_omp_target_is_accessible(&x, 1, *host) &&
          !new_omp_target_is_accessible(&x, 0, *host));
    CHECK(omp_pause_resource(omp_pause_soft, *host) == 0);
  }
  CHECK(!omp_target_is_present(NULL, 0) && !omp_target_is_present(NULL, INVALID_DEVICE));
  CHECK(!new_omp_get_uid_from_device(1) && !new_omp_get_mapped_ptr(&x, 1));
  CHECK(new_omp_get_device_from_uid("GPU-0") == INVALID_DEVICE);
  struct ending ending = in_child(use_invalid_device);
  CHECK(ending.status == 1 << 8 && strstr(ending.errors, "omp_invalid_device"));

  const char *uid;
  size_t length;
  new_omp_get_uid_from_device_8_(&uid, &length, 0);
  CHECK(length == strlen(uid) && new_omp_get_device_from_uid_(uid, length) == INITIAL_DEVICE);
  CHECK(new_omp_get_device_from_uid_("OMP_INITIAL_DEVICE  x", 20) == INITIAL_DEVICE);
}

// Each call returns while its dependence is unmet, and its arguments may then change.
static void asynchronous_copies(void) {
  char a[12] = "", b[12] = "", c[7] = "------";
  int returned = 0;
  omp_depend_t chain[] = {depobj(b, IN), depobj(a, INOUT)};
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(out : a)
    await(&returned, 1), memcpy(a, "abcdefghijkl", sizeof a);
    CHECK(new_omp_target_memset_async(a + 6, '*', 1, 0, 2, chain) == a + 6);
    CHECK(!new_omp_target_memcpy_async(b, a, 11, 0, 1, 0, INITIAL_DEVICE, 2, chain));
    size_t shape[5][2] = {{2, 2}, {0, 1}, {1, 0}, {2, 3}, {3, 4}};
    CHECK(!new_omp_target_memcpy_rect_async(c, b, 1, 2, shape[0], shape[1], shape[2], shape[3],
                                            shape[4], 0, 0, 2, chain));
    shape[4][0] = -1; // The source would be larger than memory.
    CHECK(new_omp_target_memcpy_rect_async(c, b, 1, 2, shape[0], shape[1], shape[2], shape[3],
                                           shape[4], 0, 0, 0, NULL));
    bump(&returned);
  }
  CHECK(strcmp(c, "-f*-jk") == 0);
  CHECK(new_omp_target_memset(c, 'x', 2, 0) == c && strcmp(c, "xx*-jk") == 0);
  CHECK(new_omp_target_memcpy_async(b, a, 1, 0, 0, 0, 1, 0, NULL));
}

static void interop(void) {
  enum { TARGETSYNC = 2, FR_ID = -1, LAST_PROPERTY = -9, EMPTY = -1, OUT_OF_RANGE = -2 };
  uintptr_t object = 1;
  int x = 0, outcome;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(out : x)
    linger(), x = 1;
    new_GOMP_interop(DEFAULT_DEVICE, 1, &(uintptr_t *){&object}, &(int){TARGETSYNC}, NULL, 0, NULL,
                     0, NULL, 0, (void *[]){(void *)1, NULL, &x});
    CHECK(x == 1 && object == 0);
  }
  CHECK(!new_omp_get_interop_int(object, FR_ID, &outcome) && outcome == EMPTY);
  CHECK(strstr(new_omp_get_interop_rc_desc(object, outcome), "omp_interop_none"));
  CHECK(!new_omp_get_interop_int(object, 0, &outcome) && outcome == OUT_OF_RANGE);
  CHECK(strcmp(new_omp_get_interop_name(object, LAST_PROPERTY), "targetsync") == 0);
  CHECK(!new_omp_get_interop_name(object, LAST_PROPERTY - 1));
}

static void fortran_allocations(void) {
  static char memory[3000];
#pragma omp parallel for num_threads(3)
  for (int i = 0; i < 3000; i += 2)
    new_GOMP_add_alloc(&memory[i]);
  CHECK_EACH(i, 3000, new_GOMP_is_alloc(&memory[i]) == !(i % 2) && !new_GOMP_is_alloc(&memory[i]));
}

int main(void) {
  CHECK(omp_get_max_threads() == 5 && omp_get_thread_limit() == INT_MAX);
#if __GNUC__ >= 12
  CHECK(omp_get_max_teams() == 8);
#endif
  CHECK(omp_get_default_allocator() == omp_large_cap_mem_alloc);
  explicit_tasks();
  device_numbers();
  asynchronous_copies();
  interop();
  fortran_allocations();
}
