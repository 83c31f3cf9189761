// Mapping and the device memory routines.
#include "scenes.h"

#include <dlfcn.h>

enum { MB = 1 << 20 };

static unsigned char *pattern(size_t size, int salt) {
  unsigned char *bytes = malloc(size);
  for (size_t i = 0; i < size; i++)
    bytes[i] = (i + salt) % 251;
  return bytes;
}

// Each side of every size at which the method changes.
static void sizes(void) {
  const size_t all[] = {1,         32 << 10,        (32 << 10) + 1, 64 << 10,    (64 << 10) + 1,
                        256 << 10, (256 << 10) + 1, MB + 3,         11 * MB + 5, 700};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
    size_t n = all[i];
    unsigned char *bytes = pattern(n, i), *expected = pattern(n, i);
    expected[n - 1]++;
#pragma omp target data map(tofrom : bytes[:n])
    {
      memset(bytes, 0, n);
#pragma omp target
      bytes[n - 1]++;
    }
    CHECK(memcmp(bytes, expected, n) == 0);
    free(bytes), free(expected);
  }
}

static void large(void) {
  unsigned char *bytes = pattern(16 * MB, 0);
#pragma omp target map(tofrom : bytes[:16 * MB])
  bytes[5] = 99;
  CHECK(bytes[5] == 99 && bytes[16 * MB - 1] == (16 * MB - 1) % 251);
  free(bytes);
}

static void pinned(void) {
  int (*allocate)(void **, size_t) = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemAllocHost_v2");
  int on_stack = 0;
  unsigned char *bytes;
  CHECK(!omp_target_is_accessible(&on_stack, sizeof on_stack, DEVICE));
  CHECK(allocate((void **)&bytes, 16 * MB) == 0);
  CHECK(omp_target_is_accessible(bytes, 16 * MB, DEVICE));
  memset(bytes, 1, 16 * MB);
#pragma omp target map(tofrom : bytes[:16 * MB])
  bytes[5]++;
  CHECK(bytes[5] == 2 && bytes[6] == 1);
}

static void reductions(void) {
  enum { N = 500 };
  int *values = malloc(N * sizeof *values);
  for (int i = 0; i < N; i++)
    values[i] = i;
#pragma omp target enter data map(to : values[:N])
  for (int round = 0; round < 10; round++) {
    long sum = round;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(tofrom : sum)
    for (int i = 0; i < N; i++)
      sum += values[i];
    CHECK(sum == round + N * (N - 1) / 2);
  }
#pragma omp target exit data map(delete : values[:N])
  free(values);
}

// The pointer must be set after the copy of the structure around it.
static void attached(void) {
  static struct {
    char padding[MB];
    int *items;
  } holder;
  int items[] = {1, 2};
  holder.items = items;
#pragma omp target enter data map(to : holder, holder.items[:2])
#pragma omp target
  holder.items[1] = 5;
#pragma omp target exit data map(from : holder, holder.items[:2])
  CHECK(holder.items == items && items[1] == 5);
}

// One thread's mapping of the table may be the next one's, before its copy has arrived.
static void threads(void) {
  unsigned char *table = pattern(MB, 0), few[] = {1, 2, 3};
#pragma omp parallel num_threads(4)
  for (int round = 0; round < 20; round++) {
    int result = 0, at = MB - 1 - round;
#pragma omp target map(to : table[:MB], few) map(from : result)
    result = table[at] + few[round % 3];
    CHECK(result == table[at] + few[round % 3]);
  }
  CHECK(!PRESENT(table) && !PRESENT(few));
  free(table);
}

// The last to unmap it copies back what all have written.
static void shared_results(void) {
  static int small[4], big[MB];
#pragma omp parallel num_threads(4)
  for (int round = 0, me = omp_get_thread_num(); round < 20; round++) {
#pragma omp target map(tofrom : small, big)
    small[me]++, big[me * 1000]++;
  }
  for (int i = 0; i < 4; i++)
    CHECK(small[i] == 20 && big[i * 1000] == 20);
}

static void routines(void) {
  unsigned char *first = omp_target_alloc(MB, 0), *second = omp_target_alloc(MB, 1);
  unsigned char *bytes = pattern(MB, 0), *expected = pattern(MB, 0);
  CHECK(omp_target_is_accessible(first, MB, 0) && !omp_target_alloc((size_t)1 << 50, 0));
  CHECK(omp_target_memcpy(first, bytes, MB, 0, 0, 0, HOST) == 0);
  CHECK(omp_target_memset(first + 10, 7, 1000, 0) == first + 10);
  CHECK(omp_target_memcpy(first, first, 100, 5000, 0, 0, 0) == 0);
  CHECK(omp_target_memcpy(second, first, MB, 0, 0, 1, 0) == 0);
  CHECK(omp_target_memcpy(bytes, second, MB, 0, 0, HOST, 1) == 0);
  memcpy(expected + 5000, (char *)memset(expected + 10, 7, 1000) - 10, 100);
  CHECK(memcmp(bytes, expected, MB) == 0);
  omp_target_free(first, 0), omp_target_free(second, 1);
  free(bytes), free(expected);
  for (int device = 0; device < 2; device++) {
    const char *uid = omp_get_uid_from_device(device);
    CHECK(strlen(uid) == 40 && memcmp(uid, "GPU-", 4) == 0 && uid[12] == '-' && uid[27] == '-');
    CHECK(omp_get_device_from_uid(uid) == device);
  }
}

// The same copies on the host say what to expect.
static void copy_boxes(int rank, int device, unsigned char *result) {
  enum { SIZE = 5 * 6 * 7 * 8 * 2 };
  const size_t all_volume[] = {2, 3, 4, 5}, all_extents[] = {5, 6, 7, 8}, other[] = {4, 5, 6, 7};
  const size_t *volume = all_volume + 4 - rank, *extents = all_extents + 4 - rank;
  const size_t ones[] = {1, 1, 1, 1}, twos[] = {2, 2, 2, 2}, *narrow = other + 4 - rank;
  unsigned char *source = pattern(SIZE, 1);
  void *a = omp_target_alloc(SIZE, device), *b = omp_target_alloc(SIZE, device);
  memset(result, 0, SIZE);
  CHECK(!omp_target_memcpy_rect(a, source, 2, rank, volume, ones, twos, narrow, extents, device,
                                HOST));
  CHECK(
      !omp_target_memcpy_rect(b, a, 2, rank, volume, twos, ones, extents, narrow, device, device));
  CHECK(!omp_target_memcpy_rect(result, b, 2, rank, volume, ones, twos, extents, extents, HOST,
                                device));
  omp_target_free(a, device), omp_target_free(b, device);
  free(source);
}

static void boxes(void) {
  static unsigned char result[4096], expected[4096];
  for (int rank = 2; rank <= 4; rank++) {
    copy_boxes(rank, HOST, expected);
    copy_boxes(rank, DEVICE, result);
    CHECK(memcmp(result, expected, sizeof result) == 0);
  }
}

SCENES(SCENE(sizes), SCENE(large), SCENE(pinned), SCENE(reductions), SCENE(attached),
       SCENE(threads), SCENE(shared_results), SCENE(routines), SCENE(boxes))
