// Allocator traits, from the program and from OMP_ALLOCATOR.
// { dg-set-target-env-var OMP_ALLOCATOR "omp_default_mem_space: alignment=256, pool_size=8 KB, fallback=null_fb" }
// { dg-require-gcc 12 }
#include "runtime.h"

#include <stdint.h>

static omp_allocator_handle_t with(omp_alloctrait_key_t key, omp_uintptr_t value) {
  omp_alloctrait_t traits[] = {{omp_atk_fallback, omp_atv_abort_fb}, {key, value}};
  return omp_init_allocator(omp_high_bw_mem_space, 2, traits);
}

static long locked_kilobytes(void) {
  char text[4000] = "";
  FILE *file = fopen("/proc/self/status", "r");
  CHECK(file && fread(text, 1, sizeof text - 1, file) && strstr(text, "VmLck:"));
  fclose(file);
  return strtol(strstr(text, "VmLck:") + 6, NULL, 10);
}

static void exhaust(void) {
  CHECK(omp_alloc(200, with(omp_atk_pool_size, 100)));
}

// No trait costs a small block a page, and its contents survive as it grows into pages and back.
static void check_small_blocks(omp_allocator_handle_t allocator) {
  enum { BLOCKS = 1000 };
  char *blocks[BLOCKS];
  int new_pages = 0;
  for (int i = 0; i < BLOCKS; i++) {
    blocks[i] = omp_calloc(24, 1, allocator);
    CHECK(!blocks[i][23]);
    new_pages += i && (uintptr_t)blocks[i] / 4096 != (uintptr_t)blocks[i - 1] / 4096;
  }
  CHECK(new_pages < BLOCKS / 4);
  blocks[0][23] = 42;
  size_t sizes[] = {5000, 200 << 10, 400 << 10, 24};
  for (int i = 0; i < 4; i++) {
    blocks[0] = omp_realloc(blocks[0], sizes[i], allocator, allocator);
    CHECK(blocks[0][23] == 42);
  }
  for (int i = 0; i < BLOCKS; i++)
    omp_free(blocks[i], allocator);
}

int main(void) {
  char *block = omp_calloc(1000, 5, omp_null_allocator);
  CHECK(block && (uintptr_t)block % 256 == 0 && !block[4999] &&
        !omp_alloc(5000, omp_null_allocator));
  block[0] = 42;
  block = omp_realloc(block, 7000, omp_null_allocator, omp_null_allocator);
  CHECK(block && block[0] == 42);
  omp_free(block, omp_null_allocator);
  CHECK(!omp_calloc((size_t)opaque(1) << 62, opaque(8), omp_default_mem_alloc));

  omp_allocator_handle_t pinned = with(omp_atk_pinned, true);
  block = omp_alloc(8192, pinned);
  CHECK(locked_kilobytes() >= 8);
  omp_free(block, pinned);
  CHECK(locked_kilobytes() == 0);
  omp_destroy_allocator(pinned);

  // GCC 16's own handles. Small pinned blocks share their pages.
  enum { PINNED_ALLOCATOR = 200, MANAGED_ALLOCATOR = 201, MANAGED_SPACE = 200, BLOCKS = 400 };
  int *small[BLOCKS];
  for (int i = 0; i < 2 * BLOCKS; i++) {
    if (i >= BLOCKS)
      omp_free(small[i % BLOCKS], omp_null_allocator);
    small[i % BLOCKS] = omp_alloc(sizeof(int), (omp_allocator_handle_t)PINNED_ALLOCATOR);
    *small[i % BLOCKS] = i;
  }
  CHECK_EACH(i, BLOCKS, *small[i] == BLOCKS + i);
  CHECK(locked_kilobytes() > 0 && locked_kilobytes() <= 64);
  CHECK(omp_alloc(100, (omp_allocator_handle_t)MANAGED_ALLOCATOR));
  CHECK(omp_alloc(100, omp_init_allocator((omp_memspace_handle_t)MANAGED_SPACE, 0, NULL)));
  CHECK(!omp_init_allocator((omp_memspace_handle_t)5, 0, NULL));

  CHECK(omp_alloc(1 << 20, with(omp_atk_partition, omp_atv_interleaved)));
  for (int partition = omp_atv_environment; partition <= omp_atv_interleaved; partition++)
    check_small_blocks(with(omp_atk_partition, partition));
  check_small_blocks(with(omp_atk_pool_size, 1 << 20));
  check_small_blocks(with(omp_atk_access, omp_atv_thread));
  omp_alloctrait_t both[] = {{omp_atk_pinned, true}, {omp_atk_partition, omp_atv_interleaved}};
  check_small_blocks(omp_init_allocator(omp_default_mem_space, 2, both));
  CHECK(!with(omp_atk_alignment, 48) && !with(omp_atk_access, omp_atv_null_fb));
  struct ending ending = in_child(exhaust);
  CHECK(ending.status == 1 << 8 && strstr(ending.errors, "200 bytes"));
}
