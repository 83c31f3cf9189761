// A program that needs the GPU to reach the host's own memory.
#include "../../maps/maps.h"

#include <stdio.h>

#pragma omp requires unified_address, atomic_default_mem_order(relaxed) unified_shared_memory

struct node {
  struct node *next;
  int value;
};

static int declared = 1, linked = 2;
#pragma omp declare target to(declared) link(linked)

int main(void) {
  struct node last = {NULL, 2}, first = {&last, 1}, *list = &first;
  int on_host = 1, copied[3] = {5}, *heap = calloc(100000, sizeof *heap);
  declared = 10, linked = 20;
#pragma omp target update to(declared)
#pragma omp target data map(to : heap[:100000]) use_device_ptr(list)
#pragma omp target map(from : on_host) firstprivate(copied) nowait
  {
    for (struct node *node = list; node; node = node->next)
      heap[99999] += node->value++;
    heap[0] = declared++ + linked++ + copied[0]++;
    on_host = omp_is_initial_device();
  }
#pragma omp taskwait
#pragma omp target update from(declared)
  CHECK(heap[99999] == 3 && last.value == 3 && heap[0] == 35 && copied[0] == 5);
  CHECK(declared == 11 && linked == 21 && omp_target_is_accessible(&last, sizeof last, DEVICE));
  puts(on_host ? "on the host" : "on the device");
  free(heap);
}
