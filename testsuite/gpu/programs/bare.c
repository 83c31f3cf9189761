// Kernels with ompx_bare: their shapes, barriers, shared memory and warps.

#include "gpu.h"
#include <ompx.h>

#define ALL_LANES 0xffffffffU

static int thread_in_block(void) {
  return (ompx_thread_id_z() * ompx_block_dim_y() + ompx_thread_id_y()) * ompx_block_dim_x() +
         ompx_thread_id_x();
}

static int block_in_grid(void) {
  return (ompx_block_id_z() * ompx_grid_dim_y() + ompx_block_id_y()) * ompx_grid_dim_x() +
         ompx_block_id_x();
}

static void shape(int x, int y, int z) {
  enum { BLOCKS = 2 * 3 * 4, THREADS = 5 * 3 * 3 };
  int seen[BLOCKS][THREADS] = {0}, sizes[2][3] = {0}, own = 7, evaluations = 0;
#pragma omp target teams ompx_bare num_teams(x + evaluations++, y, z) thread_limit(5, y, 3)
  {
    int mine = thread_in_block();
    own += mine; // Each thread has its own.
    ompx_sync_block_acq_rel();
    seen[block_in_grid()][mine] += own - mine;
    for (int i = 0; i < 3 && mine + block_in_grid() == 0; i++) {
      sizes[0][i] = ompx_grid_dim(i);
      sizes[1][i] = ompx_block_dim(i);
    }
  }
  CHECK_EACH(k, BLOCKS * THREADS, seen[k / THREADS][k % THREADS] == 7);
  CHECK(memcmp(sizes, (int[]){2, 3, 4, 5, 3, 3}, sizeof sizes) == 0);
  CHECK(own == 7 && evaluations == 1);
}

static void many_blocks(void) {
  enum { THREADS = 3, BLOCKS = 5003 };
  long sum = 0;
#pragma omp target teams ompx_bare num_teams(BLOCKS) thread_limit(THREADS) map(sum)
#pragma omp atomic
  sum += ompx_block_id_x() * THREADS + ompx_thread_id_x();
  CHECK(sum == THREADS * BLOCKS * (THREADS * BLOCKS - 1L) / 2);
}

static void private_copies(void) {
  int first[2] = {1, 2}, scratch = 0, got[40] = {0};
#pragma omp target teams ompx_bare num_teams(1) thread_limit(40)                                   \
    firstprivate(first) private(scratch)
  {
    scratch = first[0] += ompx_thread_id_x();
    ompx_sync_block(ompx_seq_cst);
    got[ompx_thread_id_x()] = first[0] + first[1] + scratch;
  }
  CHECK_EACH(k, 40, got[k] == 2 * k + 4);
}

// To OpenMP's routines, each thread is alone.
static void openmp_routines(void) {
  int got[3][8] = {0};
#pragma omp target teams ompx_bare num_teams(3) thread_limit(4, 2)
  got[ompx_block_id_x()][thread_in_block()] = 1000 * omp_get_num_teams() +
                                              100 * omp_get_team_num() +
                                              10 * omp_get_num_threads() + omp_get_thread_num();
  CHECK_EACH(k, 24, got[k / 8][k % 8] == 3010 + k / 8 * 100);
}

// ---- Shared memory ----

static void tiled_product(void) {
  enum { TILE = 8, N = 3 * TILE };
  float a[N][N], b[N][N], c[N][N];
  for (int k = 0; k < N * N; k++) {
    a[k / N][k % N] = (float)(k % 7);
    b[k / N][k % N] = (float)(k % 5);
  }
#pragma omp target teams ompx_bare num_teams(N / TILE, N / TILE) thread_limit(TILE, TILE)          \
    map(to                                                                                         \
        : a, b) map(from                                                                           \
                    : c)
  {
    static float left[TILE][TILE];
#pragma omp allocate(left) allocator(omp_pteam_mem_alloc)
    float right[TILE][TILE], sum = 0;
#pragma omp allocate(right) allocator(omp_cgroup_mem_alloc) align(64)
    int x = ompx_thread_id_x(), column = ompx_block_id_x() * TILE + x;
    int y = ompx_thread_id_y(), row = ompx_block_id_y() * TILE + y;
    for (int start = 0; start < N; start += TILE) {
      left[y][x] = a[row][start + x];
      right[y][x] = b[start + y][column];
      ompx_sync_block_acq_rel();
      for (int k = 0; k < TILE; k++)
        sum += left[y][k] * right[k][x];
      ompx_sync_block_acq_rel();
    }
    c[row][column] = sum;
  }
  for (int k = 0; k < N * N; k++) {
    float sum = 0;
    for (int i = 0; i < N; i++)
      sum += a[k / N][i] * b[i][k % N];
    CHECK(c[k / N][k % N] == sum);
  }
}

static long block_sum(long value) {
  long partial[32];
#pragma omp allocate(partial) allocator(omp_pteam_mem_alloc)
  int thread = ompx_thread_id_x();
  for (unsigned distance = 16; distance; distance /= 2)
    value += ompx_shfl_down_sync_l(ALL_LANES, value, distance, 32);
  if (thread % 32 == 0)
    partial[thread / 32] = value;
  ompx_sync_block_acq_rel();
  value = 0;
  for (int warp = 0; warp < ompx_block_dim_x() / 32; warp++)
    value += partial[warp];
  return value;
}

static void largest_blocks(void) {
  long sums[3] = {0};
#pragma omp target teams ompx_bare num_teams(3) thread_limit(1024)
  {
    long sum = block_sum(((long)ompx_block_id_x() << 32) + ompx_thread_id_x());
    if (ompx_thread_id_x() == 1000)
      sums[ompx_block_id_x()] = sum;
  }
  CHECK_EACH(k, 3, sums[k] == ((long)k << 42) + 1023 * 512);
}

static void dynamic_memory(int threads) {
  int got[4][50] = {0};
#pragma omp target teams ompx_bare num_teams(4) thread_limit(threads)                              \
    ompx_dyn_cgroup_mem(threads * sizeof(int))                                                     \
        ompx_attribute(__attribute__((launch_bounds(64, 2))))
  {
    int *words = llvm_omp_target_dynamic_shared_alloc(), thread = ompx_thread_id_x();
    words[thread] = 100 * ompx_block_id_x() + thread;
    ompx_sync_block_acq_rel();
    got[ompx_block_id_x()][thread] = ((int *)llvm_omp_get_dynamic_shared())[threads - 1 - thread];
  }
  CHECK_EACH(k, 200, got[k / 50][k % 50] == k / 50 * 100 + 49 - k % 50);
}

// Some threads have finished, and the others wait in two places.
static void divergent_barriers(void) {
  int got[70] = {0};
#pragma omp target teams ompx_bare num_teams(1) thread_limit(100)
  {
    int words[70], thread = ompx_thread_id_x();
#pragma omp allocate(words) allocator(omp_pteam_mem_alloc)
    if (thread < 70 && thread % 2) {
      words[thread] = -thread;
      ompx_sync_block_divergent(ompx_acq_rel);
      got[thread] = words[69 - thread];
    } else if (thread < 70) {
      words[thread] = thread;
      ompx_sync_block_divergent(ompx_acq_rel);
      got[thread] = 2 * words[69 - thread];
    }
  }
  CHECK_EACH(k, 70, got[k] == (k % 2 ? 69 - k : 2 * (k - 69)));
}

// ---- Warps ----

static void shuffles(void) {
  int whole[64];
  float groups[64];
  double halves[64];
#pragma omp target teams ompx_bare num_teams(1) thread_limit(16, 4) map(from                       \
                                                                        : whole, groups, halves)
  {
    int t = thread_in_block();
    whole[t] = ompx_shfl_down_sync_i(ALL_LANES, -t, 5, 32);
    groups[t] = ompx_shfl_down_sync_f(ALL_LANES, (float)t + 0.5F, 3, 8);
    if (t & 16)
      halves[t] = ompx_shfl_down_sync_d(0xffff0000, t + 0.1, 1, 16);
    else
      halves[t] = ompx_shfl_down_sync_d(0xffff, t + 0.1, 2, 16);
  }
  CHECK_EACH(k, 64, whole[k] == -(k % 32 < 27 ? k + 5 : k));
  CHECK_EACH(k, 64, groups[k] == (float)(k % 8 < 5 ? k + 3 : k) + 0.5F);
  CHECK_EACH(k, 64, halves[k] == (k & 16 ? k + (k % 16 < 15) : k + 2 * (k % 16 < 14)) + 0.1);
}

// The second warp has only eight lanes.
static void ballots(void) {
  uint64_t thirds[40], odd[40] = {0};
#pragma omp target teams ompx_bare num_teams(1) thread_limit(40) map(from : thirds)
  {
    int t = ompx_thread_id_x();
    thirds[t] = ompx_ballot_sync(ALL_LANES, t % 3 == 0);
    if (t % 2)
      odd[t] = ompx_ballot_sync(0xaaaaaaaa, t % 32 < 6);
  }
  CHECK_EACH(k, 40, thirds[k] == (k < 32 ? 0x49249249 : 0x92));
  CHECK_EACH(k, 40, odd[k] == (k % 2 ? 0x2a : 0));
}

// ---- With other constructs ----

static void deferred_or_on_host(int offloads) {
  int got[2][6] = {0};
  for (int i = 0; i < 2; i++) {
#pragma omp target teams ompx_bare num_teams(2) thread_limit(3) nowait if (offloads) map(got[i])
    got[i][ompx_block_id_x() * 3 + ompx_thread_id_x()] = i + 1;
  }
#pragma omp taskwait
  CHECK_EACH(k, 12, got[k / 6][k % 6] == k / 6 + 1);
}

// The same routines, in a kernel that is not bare.
static void not_bare(void) {
  int wrong = 0;
#pragma omp target teams num_teams(3) thread_limit(5) map(wrong)
  {
    int words[5], team = block_in_grid();
    if (ompx_block_dim_x() != 1 || thread_in_block() != 0 || ompx_grid_dim_x() != 3)
      wrong = 1;
#pragma omp parallel num_threads(5)
    {
      int thread = thread_in_block(), next = (thread + 1) % ompx_block_dim_x();
      words[thread] = thread;
      ompx_sync_block_acq_rel();
      if (thread != omp_get_thread_num() || team != omp_get_team_num() || words[next] != next ||
          ompx_block_dim_x() != omp_get_num_threads())
        wrong = 1;
    }
  }
  CHECK(!wrong);
}

int main(void) {
  shape(2, 3, 4);
  many_blocks();
  private_copies();
  openmp_routines();
  tiled_product();
  largest_blocks();
  dynamic_memory(50);
  divergent_barriers();
  shuffles();
  ballots();
  deferred_or_on_host(0);
  deferred_or_on_host(1);
  not_bare();
}
