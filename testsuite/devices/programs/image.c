// A library with a region, a `declare target` variable and a `link` one, and their device's side.
// It is what the compiler would make, written out.
#include "../../maps/maps.h"
#include "plugin.h"

void GOMP_target_ext(int device, void (*fn)(void *), size_t count, void **addresses, size_t *sizes,
                     unsigned short *kinds, unsigned flags, void **depend, void **hints);

static int declared = 1, linked[4];
static int device_declared = 1, *device_linked, device_number = -1;

static void host_region(void *addresses) {
  **(int **)addresses = -1;
}

static void device_region(void *addresses) {
  **(int **)addresses = device_linked[2] += device_declared++ + 100 * device_number;
}

static const void *const functions[] = {(void *)host_region};
static const void *const variables[] = {&declared, (void *)sizeof declared, linked,
                                        (void *)(sizeof linked | 1UL << 63)};
static const void *const table[] = {functions, functions + 1, variables, variables + 4};
static const struct mock_image image = {4,
                                        {{(void *)device_region, (char *)device_region + 1},
                                         {&device_declared, &device_declared + 1},
                                         {&device_linked, &device_linked + 1},
                                         {&device_number, &device_number + 1}}};

__attribute__((constructor)) static void register_image(void) {
  GOMP_offload_register_ver(VERSION_1, table, NVPTX, &image);
}

__attribute__((destructor)) static void unregister_image(void) {
  GOMP_offload_unregister_ver(VERSION_1, table, NVPTX, &image);
}

// Returns the address of a variable that is on the device for as long as the library is loaded.
int *use_image(void) {
  enum { FROM = 2 | 2 << 8, TOFROM = 3 | 2 << 8 };
  int result = 0;
  CHECK(PRESENT(&declared) && !PRESENT(&linked[2]));
  declared = 20;
  linked[2] = 3;
#pragma omp target update to(declared)
  GOMP_target_ext(-1, host_region, 2, (void *[]){&result, &linked[2]},
                  (size_t[]){sizeof result, 2 * sizeof(int)}, (unsigned short[]){FROM, TOFROM}, 0,
                  NULL, NULL);
  CHECK(result == 23 + 100 * DEVICE && linked[2] == result && declared == 20);
#pragma omp target exit data map(always, from : declared)
  CHECK(declared == 21 && PRESENT(&declared));
  return &declared;
}
