// A team's own memory in kernels that are not bare, and ompx_attribute.

#include "gpu.h"
#include <stdint.h>

enum { TEAMS = 6, SIZE = 40 };

static int global_tile[SIZE];
#pragma omp allocate(global_tile) allocator(omp_cgroup_mem_alloc) align(128)

static void check_reversed(int got[TEAMS][SIZE]) {
  CHECK_EACH(k, TEAMS * SIZE, got[k / SIZE][k % SIZE] == k / SIZE * 100 + SIZE - 1 - k % SIZE);
}

// For all the threads of a team.
static void reverse(int *tile, int *out, int team) {
#pragma omp for
  for (int i = 0; i < SIZE; i++)
    tile[i] = 100 * team + i;
#pragma omp for
  for (int i = 0; i < SIZE; i++)
    out[i] = tile[SIZE - 1 - i];
}

static void in_teams(void) {
  int got[TEAMS][SIZE] = {0};
#pragma omp target teams num_teams(TEAMS) thread_limit(8)
  {
    int tile[SIZE];
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
#pragma omp parallel
    reverse(tile, got[omp_get_team_num()], omp_get_team_num());
  }
  check_reversed(got);
}

static void in_distribute(void) {
  int got[TEAMS][SIZE] = {0};
#pragma omp target teams distribute num_teams(4) thread_limit(8)
  for (int row = 0; row < TEAMS; row++) {
    int tile[SIZE];
#pragma omp allocate(tile) allocator(omp_low_lat_mem_alloc)
#pragma omp parallel
    reverse(tile, got[row], row);
  }
  check_reversed(got);
}

static void scalars(void) {
  int got[TEAMS] = {0};
#pragma omp target teams num_teams(TEAMS) thread_limit(8)
  {
    int sum = 5, count = 1;
#pragma omp allocate(sum, count) allocator(omp_cgroup_mem_alloc)
#pragma omp parallel
    {
#pragma omp for reduction(+ : sum)
      for (int i = 0; i < SIZE; i++) {
        sum += omp_get_team_num();
#pragma omp atomic
        count++;
      }
#pragma omp master
      got[omp_get_team_num()] = 100 * sum + count;
    }
  }
  CHECK_EACH(k, TEAMS, got[k] == 100 * (5 + SIZE * k) + SIZE + 1);
}

static void static_scalar(void) {
  static int sum;
#pragma omp allocate(sum) allocator(omp_pteam_mem_alloc)
  int got[TEAMS] = {0};
  sum = -1;
#pragma omp target teams num_teams(TEAMS) thread_limit(8)
#pragma omp parallel
  {
#pragma omp single
    sum = 0;
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < SIZE; i++)
      sum += omp_get_team_num();
#pragma omp master
    got[omp_get_team_num()] = sum;
  }
  CHECK_EACH(k, TEAMS, got[k] == SIZE * k);
  CHECK(sum == -1);
}

static void statics(void) {
  int got[2][TEAMS][SIZE] = {0}, misaligned = 0;
#pragma omp target teams num_teams(TEAMS) thread_limit(8) map(misaligned)
#pragma omp parallel
  {
    static int tile[SIZE];
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
    reverse(tile, got[0][omp_get_team_num()], omp_get_team_num());
    reverse(global_tile, got[1][omp_get_team_num()], omp_get_team_num());
    volatile uintptr_t address = (uintptr_t)global_tile;
    if (address % 128)
      misaligned = 1;
  }
  check_reversed(got[0]);
  check_reversed(got[1]);
  CHECK(!misaligned);
  CHECK_EACH(k, SIZE, global_tile[k] == 0);
}

static int own_in_function(int value) {
  int own[2] = {value, value};
#pragma omp allocate(own) allocator(omp_pteam_mem_alloc)
#pragma omp barrier
  return own[value % 2];
}

// An allocator does not change which threads have a variable to themselves.
static void still_private(void) {
  int wrong = 0, copy[200];
#pragma omp target teams num_teams(2) thread_limit(40) map(wrong)
#pragma omp parallel private(copy) allocate(omp_pteam_mem_alloc : copy)
  {
    int thread = omp_get_thread_num(), own[2];
#pragma omp allocate(own) allocator(omp_pteam_mem_alloc)
    own[thread % 2] = copy[0] = copy[199] = thread;
    if (own_in_function(thread) + own[thread % 2] + copy[0] + copy[199] != 4 * thread)
      wrong = 1;
  }
  CHECK(!wrong);
}

// The last is too large for a GPU's pool.
static void routines(void) {
  for (int count = SIZE; count < 5000; count *= 10) {
    int got[TEAMS][SIZE] = {0};
#pragma omp target teams num_teams(TEAMS) thread_limit(8)
    {
      int team = omp_get_team_num();
      int *tile = omp_alloc(count * sizeof(int), omp_pteam_mem_alloc);
      int *other = omp_calloc(count, sizeof(int), omp_cgroup_mem_alloc);
      other[count - 1] += 3;
#pragma omp parallel
      reverse(tile + count - SIZE, got[team], team);
      omp_free(tile, omp_pteam_mem_alloc);
      other = omp_realloc(other, 2 * count * sizeof(int), omp_pteam_mem_alloc, omp_null_allocator);
      got[team][0] += other[0] + other[count - 1] - 3;
      omp_free(other, omp_null_allocator);
    }
    check_reversed(got);
  }
}

static void dynamic_memory(size_t bytes) {
  int got[TEAMS][SIZE] = {0};
#pragma omp target teams num_teams(TEAMS) thread_limit(8) ompx_dyn_cgroup_mem(bytes)
#pragma omp parallel
  reverse(llvm_omp_target_dynamic_shared_alloc(), got[omp_get_team_num()], omp_get_team_num());
  check_reversed(got);
  int last = 0;
#pragma omp target ompx_dyn_cgroup_mem(bytes) map(last)
  {
    ((int *)llvm_omp_get_dynamic_shared())[SIZE - 1] = 9;
    last = ((int *)llvm_omp_get_dynamic_shared())[SIZE - 1];
  }
  CHECK(last == 9);
}

static void bounds(void) {
  int threads[3] = {0};
#pragma omp target teams num_teams(1) thread_limit(64)                                             \
    ompx_attribute(__attribute__((launch_bounds(5))))
#pragma omp parallel num_threads(64)
#pragma omp master
  threads[0] = omp_get_num_threads();
#pragma omp target ompx_attribute([[clang::amdgpu_flat_work_group_size(1, 2)]],                    \
                                  __attribute__((launch_bounds(3, 1))))
  {
    threads[2] = 1;
#pragma omp parallel num_threads(64)
#pragma omp master
    threads[1] = omp_get_num_threads();
  }
  CHECK(threads[0] == 5 && threads[1] == 3);
}

int main(void) {
  in_teams();
  in_distribute();
  scalars();
  static_scalar();
  statics();
  still_private();
  routines();
  dynamic_memory(SIZE * sizeof(int));
  bounds();
}
