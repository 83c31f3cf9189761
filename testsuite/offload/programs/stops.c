// Each way in which the device's runtime stops a kernel. The argument chooses one.

#undef NDEBUG
#include <assert.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

static int descend(int depth) {
  volatile char room[1000] = {1};
  return depth ? descend(depth - 1) + room[0] : 0;
}

static void update(int *value) {
#pragma omp target update to(value [0:1])
}

static void add_in_task(int *sum) {
#pragma omp task in_reduction(+ : sum [0:1])
  ++*sum;
}

static void exhaust_pool(void) {
  omp_alloctrait_t traits[] = {{omp_atk_pool_size, 64}, {omp_atk_fallback, omp_atv_abort_fb}};
  omp_allocator_handle_t pool = omp_init_allocator(omp_default_mem_space, 2, traits);
  void *volatile memory = omp_alloc(65, pool);
  omp_free(memory, pool);
}

static void unset_free_lock(void) {
  omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
  omp_unset_nest_lock(&lock);
}

static void report_errors(void) {
#pragma omp error at(execution) severity(warning) message("first")
#pragma omp error at(execution) message("second")
}

static void exit_from_worker(void) {
#pragma omp parallel
  if (omp_get_thread_num() == 1)
    exit(3);
}

int main(int argc, char **argv) {
  char name[16] = "";
  strncat(name, argv[1], sizeof name - 1);
#pragma omp target map(argc)
  {
    if (strcmp(name, "error") == 0)
      report_errors();
    assert(strcmp(name, "assert") != 0);
    if (strcmp(name, "exit") == 0)
      exit_from_worker();
    if (strcmp(name, "stack") == 0)
      argc = descend(1000 * argc);
    if (strcmp(name, "construct") == 0)
      update(&argc);
    if (strcmp(name, "reduction") == 0)
      add_in_task(&argc);
    if (strcmp(name, "pool") == 0)
      exhaust_pool();
    if (strcmp(name, "lock") == 0)
      unset_free_lock();
  }
}
