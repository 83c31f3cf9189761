// The routines of omp.h, on a device.

#include "gpu.h"
#include <stdint.h>

// In a region: notes the line of a condition that fails.
#define EXPECT(...) note(&line, (__VA_ARGS__), __LINE__)

static void note(int *failed, bool holds, int line) {
  if (!holds)
#pragma omp atomic write
    *failed = line;
}

static int check_levels(int threads) {
  int line = 0;
  omp_set_max_active_levels(1);
  EXPECT(omp_get_level() == 0 && !omp_in_parallel() && omp_get_num_threads() == 1);
  EXPECT(omp_get_team_size(0) == 1 && omp_get_ancestor_thread_num(1) == -1);
#pragma omp parallel if (0)
#pragma omp parallel num_threads(threads)
  {
    int me = omp_get_thread_num(), size = omp_get_num_threads();
    EXPECT(size == threads && omp_get_level() == 2 && omp_get_active_level() == (size > 1));
#pragma omp parallel num_threads(size > 1 ? 2 : 1)
    {
      EXPECT(omp_get_level() == 3 && omp_get_thread_num() == 0 && omp_get_num_threads() == 1);
      EXPECT(omp_get_ancestor_thread_num(2) == me && omp_get_team_size(2) == size);
      EXPECT(omp_get_ancestor_thread_num(1) == 0 && omp_get_team_size(3) == 1);
      EXPECT(omp_get_team_size(4) == -1 && omp_in_parallel() == (size > 1));
    }
    EXPECT(omp_get_thread_num() == me && omp_get_level() == 2);
  }
  omp_set_max_active_levels(0);
#pragma omp parallel num_threads(threads)
  EXPECT(omp_get_num_threads() == 1);
  return line;
}

static void levels(int threads) {
  int line = 0;
#pragma omp target map(line)
  line = check_levels(threads);
  CHECK(line == 0);
}

static bool has_schedule(omp_sched_t kind, int chunk) {
  omp_sched_t actual_kind;
  int actual_chunk;
  omp_get_schedule(&actual_kind, &actual_chunk);
  return actual_kind == kind && actual_chunk == chunk;
}

// A region's threads inherit the ICVs, and what they set stays with them.
static void icvs(void) {
  int line = 0;
#pragma omp target map(line)
  for (int round = 1; round <= 2; round++) {
    omp_set_num_threads(3 * round);
    omp_set_dynamic(false);
    omp_set_schedule(omp_sched_guided, round);
    omp_set_default_allocator(omp_large_cap_mem_alloc);
#pragma omp parallel
    {
      EXPECT(omp_get_num_threads() == 3 * round && omp_get_max_threads() == 3 * round);
      EXPECT(has_schedule(omp_sched_guided, round) && !omp_get_dynamic());
      EXPECT(omp_get_default_allocator() == omp_large_cap_mem_alloc);
      omp_set_schedule(omp_sched_dynamic, omp_get_thread_num() + 1);
      omp_set_dynamic(true);
#pragma omp barrier
      EXPECT(has_schedule(omp_sched_dynamic, omp_get_thread_num() + 1) && omp_get_dynamic());
    }
    EXPECT(has_schedule(omp_sched_guided, round) && !omp_get_dynamic());
  }
  CHECK(line == 0);
}

static void limits(void) {
  int line = 0;
#pragma omp target teams num_teams(2) thread_limit(35) map(line)
#pragma omp parallel num_threads(50)
  EXPECT(omp_get_thread_limit() <= 35 && omp_get_num_threads() <= omp_get_thread_limit());
#pragma omp target thread_limit(5) map(line)
  for (int round = 0; round < 2; round++)
#pragma omp parallel num_threads(50)
    EXPECT(omp_get_thread_limit() <= 5 && omp_get_num_threads() <= omp_get_thread_limit());
  CHECK(line == 0);
}

// A program may ask in one region how many threads to allow for in the next.
static void max_threads(void) {
  int most = 0, threads = 0;
#pragma omp target map(most)
  most = omp_get_max_threads();
#pragma omp target map(threads)
  for (int round = 0; round < 2; round++)
#pragma omp parallel
#pragma omp masked
    threads = omp_get_num_threads();
  CHECK(threads >= 1 && threads <= most);
}

static void device_and_time(void) {
  int line = 0, number = has_device() ? omp_get_default_device() : omp_get_initial_device();
  bool is_host = !has_device();
#pragma omp target map(line)
  {
    EXPECT(omp_is_initial_device() == is_host && omp_get_device_num() == number);
    EXPECT(omp_get_num_procs() >= 1 && omp_get_wtick() > 0 && omp_get_wtick() < 0.1);
    double start = omp_get_wtime(), now;
    while ((now = omp_get_wtime()) == start) {
    }
    EXPECT(now > start && now < start + 60);
  }
  CHECK(line == 0);
}

static void affinity(void) {
  char texts[3][40], format[8];
  size_t length = 0, format_length = 0;
#pragma omp target map(from : texts, format) map(length, format_length)
  {
    omp_set_affinity_format("%0.3n of %{num_threads}|%3L|%.2a|100%%");
    format_length = omp_get_affinity_format(format, sizeof format);
    length = omp_capture_affinity(NULL, 0, "%0.4{ancestor_tnum}.");
    omp_capture_affinity(texts[2], 4, "%0.4{ancestor_tnum}.");
#pragma omp parallel num_threads(2)
    omp_capture_affinity(texts[omp_get_thread_num()], sizeof *texts, NULL);
  }
  CHECK(format_length == 38 && !strcmp(format, "%0.3n o"));
  CHECK(length == 5 && !strcmp(texts[2], "-00"));
  CHECK(!strcmp(texts[1], "001 of 2|1  | 0|100%"));
}

static int use_pools(void) {
  int line = 0;
  omp_alloctrait_t traits[] = {{omp_atk_alignment, 256},
                               {omp_atk_pool_size, 4096},
                               {omp_atk_fallback, omp_atv_null_fb},
                               {0}};
  omp_allocator_handle_t pool = omp_init_allocator(omp_default_mem_space, 3, traits);
  char *first = omp_calloc(3, 1000, pool);
  EXPECT(first && (uintptr_t)first % 256 == 0 && !first[0] && !first[2999]);
  EXPECT(!omp_alloc(3000, pool) && !omp_alloc(0, pool));

  traits[1].value = 16;
  traits[2].value = omp_atv_allocator_fb;
  traits[3] = (omp_alloctrait_t){omp_atk_fb_data, pool};
  omp_allocator_handle_t small = omp_init_allocator(omp_default_mem_space, 4, traits);
  EXPECT(!omp_alloc(3000, small));
  first[99] = 42;
  first = omp_realloc(first, 100, omp_null_allocator, omp_null_allocator);
  void *second = omp_alloc(3000, small);
  EXPECT(first[99] == 42 && second);
  omp_free(first, pool);
  omp_free(second, omp_null_allocator);
  omp_destroy_allocator(small);
  omp_destroy_allocator(pool);

  traits[0].value = 24;
  EXPECT(omp_init_allocator(omp_default_mem_space, 1, traits) == omp_null_allocator);
  return line;
}

static void allocators(void) {
  int line = 0, value = 7;
#pragma omp target map(line)
  line = use_pools();
  CHECK(line == 0);
#pragma omp target map(line)
#pragma omp parallel num_threads(37) firstprivate(value) allocate(value)
  {
    int *memory = omp_aligned_alloc(128, sizeof *memory, omp_default_mem_alloc);
    *memory = value += omp_get_thread_num();
#pragma omp barrier
    EXPECT((uintptr_t)memory % 128 == 0 && *memory == 7 + omp_get_thread_num() && value == *memory);
    omp_free(memory, omp_default_mem_alloc);
  }
  CHECK(line == 0);
}

int main(void) {
  levels(1);
  levels(37);
  icvs();
  limits();
  max_threads();
  device_and_time();
  affinity();
  allocators();
}
