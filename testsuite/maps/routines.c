// The device memory routines, and the clauses that take device addresses.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

static void copies(void) {
  int from[4] = {1, 2, 3, 4}, to[4] = {0};
  int *a = omp_target_alloc(sizeof from, DEVICE), *b = omp_target_alloc(sizeof from, DEVICE);
  CHECK(!omp_target_memcpy(a, from, sizeof from, 0, 0, DEVICE, HOST));
#pragma omp target is_device_ptr(a)
  a[2] *= 10;
  omp_target_memset(b, 0, sizeof from, DEVICE);
  CHECK(!omp_target_memcpy(b, a, 2 * sizeof(int), sizeof(int), 2 * sizeof(int), DEVICE, DEVICE));
  omp_depend_t order;
#pragma omp depobj(order) depend(inout : to)
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    omp_target_memset_async(b, 0xff, sizeof(int), DEVICE, 1, &order);
    CHECK(!omp_target_memcpy_async(to, b, sizeof to, 0, 0, HOST, DEVICE, 1, &order));
  }
  CHECK(to[0] == -1 && to[1] == 30 && to[2] == 4 && to[3] == 0);
  CHECK(!omp_target_is_accessible(from, sizeof from, DEVICE));
  CHECK(!getenv("OMP_LITE_DEVICE") || omp_target_is_accessible(a, sizeof from, DEVICE));

  int last = omp_get_num_devices() - 1, *far = omp_target_alloc(sizeof from, last);
  CHECK(!omp_target_memcpy(far, a, sizeof from, 0, 0, last, DEVICE));
  CHECK(!omp_target_memcpy(to, far, sizeof from, 0, 0, HOST, last) && to[2] == 30);
  omp_target_free(far, last);
  omp_target_free(a, DEVICE);
  omp_target_free(b, DEVICE);
}

static void rectangles(void) {
  short from[3][4][5], to[2][2][3] = {0};
  for (int i = 0; i < 60; i++)
    from[i / 20][i / 5 % 4][i % 5] = (short)i;
  void *memory = omp_target_alloc(sizeof from, DEVICE);
  const size_t whole[] = {3, 4, 5}, part[] = {2, 2, 3}, zero[] = {0, 0, 0}, corner[] = {1, 2, 1};
  CHECK(!omp_target_memcpy_rect(memory, from, 2, 3, whole, zero, zero, whole, whole, DEVICE, HOST));
  CHECK(!omp_target_memcpy_rect(to, memory, 2, 3, part, zero, corner, part, whole, HOST, DEVICE));
  CHECK(to[0][0][0] == 31 && to[1][1][2] == 58);
  omp_target_free(memory, DEVICE);
}

static void associated(void) {
  int host[2] = {1, 2}, *memory = omp_target_alloc(3 * sizeof(int), DEVICE), *p = host;
  CHECK(!omp_target_associate_ptr(host, memory, sizeof host, sizeof(int), DEVICE));
  CHECK(!omp_target_associate_ptr(host, memory, sizeof host, sizeof(int), DEVICE));
  CHECK(omp_target_associate_ptr(host, memory, sizeof host, 0, DEVICE));
  CHECK(omp_get_mapped_ptr(&host[1], DEVICE) == memory + 2);
#pragma omp target data use_device_ptr(p)
  CHECK(p == memory + 1);
#pragma omp target update to(host)
#pragma omp target map(tofrom : host)
  host[1] += host[0];
#pragma omp target exit data map(delete : host)
  CHECK(host[1] == 2 && PRESENT(host));
#pragma omp target update from(host)
  CHECK(host[1] == 3 && omp_target_disassociate_ptr(&host[1], DEVICE));
  CHECK(!omp_target_disassociate_ptr(host, DEVICE) && !PRESENT(host));
  omp_target_free(memory, DEVICE);

  void *address = NULL;
#pragma omp target data map(to : host) use_device_addr(host)
  address = host;
  CHECK(address && address != host);
}

int main(void) {
  CHECK(HOST == omp_get_num_devices() && HOST > 0);
  copies();
  rectangles();
  associated();
  CHECK(!omp_pause_resource(omp_pause_soft, DEVICE));
}
