// omp_calloc leaves fresh pages alone, and omp_realloc does not copy what it can remap.
// { dg-require-gcc 12 }
#include "runtime.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>

enum { LARGE = 64 << 20 };

static omp_allocator_handle_t with(omp_alloctrait_key_t key, omp_uintptr_t value) {
  omp_alloctrait_t traits[] = {{omp_atk_fallback, omp_atv_null_fb}, {key, value}};
  return omp_init_allocator(omp_default_mem_space, 2, traits);
}

static bool is_resident(const char *address) {
  unsigned char state;
  CHECK(mincore((void *)((uintptr_t)address & -(uintptr_t)getpagesize()), 1, &state) == 0);
  return state & 1;
}

static void stays_sparse(omp_allocator_handle_t from, omp_allocator_handle_t to, size_t alignment) {
  char *block = omp_aligned_calloc(alignment, LARGE, 1, from);
  CHECK(block && (uintptr_t)block % alignment == 0 && !is_resident(block + LARGE / 2));
  block[0] = 1, block[LARGE - 1] = 2;
  block = omp_realloc(block, 2 * (size_t)LARGE, to, from);
  CHECK(block && (uintptr_t)block % alignment == 0 && !is_resident(block + LARGE / 2));
  CHECK(block[0] == 1 && block[LARGE / 4] == 0 && block[LARGE - 1] == 2);
  omp_free(block, to);
}

// From every allocator to every other, growing and shrinking.
static void keeps_contents(const omp_allocator_handle_t *allocators, int count) {
  const size_t sizes[] = {10, 900, 5000, 3, 300000, 2000};
  for (int from = 0; from < count; from++)
    for (int to = 0; to < count; to++) {
      unsigned char *block = NULL;
      size_t filled = 0;
      for (int step = 0; step < 6; step++) {
        omp_allocator_handle_t next = allocators[step % 2 ? to : from];
        block = omp_realloc(block, sizes[step], next, omp_null_allocator);
        CHECK(block);
        for (size_t i = 0; i < sizes[step]; i++) {
          CHECK(i >= filled || block[i] == (unsigned char)(i * 7 + step - 1));
          block[i] = i * 7 + step;
        }
        filled = sizes[step];
      }
      omp_free(block, omp_null_allocator);
    }
}

// A block that is used again must be cleared again.
static void clears_old_blocks(omp_allocator_handle_t allocator) {
  for (int round = 0; round < 2; round++) {
    char *block = omp_calloc(200, 1, allocator);
    CHECK(block && !block[0] && !block[199]);
    omp_free(memset(block, 1, 200), allocator);
  }
}

static void counts_its_pool(void) {
  omp_allocator_handle_t pool = with(omp_atk_pool_size, 10000);
  char *block = omp_calloc(6000, 1, pool);
  CHECK(block && (block = omp_realloc(block, 9000, pool, pool)) && !omp_alloc(2000, pool));
  CHECK(!omp_realloc(block, 11000, pool, pool) && block[5999] == 0);
  block = omp_realloc(block, 20000, omp_default_mem_alloc, pool);
  CHECK(block && omp_alloc(9000, pool));
}

int main(void) {
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  omp_allocator_handle_t all[] = {omp_default_mem_alloc, with(omp_atk_alignment, 1024),
                                  with(omp_atk_pool_size, 3 * (size_t)LARGE),
                                  with(omp_atk_partition, omp_atv_interleaved),
                                  with(omp_atk_pinned, true)};
  for (int i = 0; i < 4; i++)
    stays_sparse(all[i], all[i], i == 1 ? 1024 : 8);
  stays_sparse(all[2], omp_high_bw_mem_alloc, 8);
  keeps_contents(all, 5);
  for (int i = 0; i < 5; i++)
    clears_old_blocks(all[i]);
  counts_its_pool();
}
