// Preloaded into a benchmark, counts its calls to the C library's allocators.
#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>

// glibc's own entry points: dlsym, the portable way to the next allocator, itself allocates.
void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *old, size_t size) __asm__("__libc_realloc");
void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static atomic_long allocations;

long heap_allocations(void) {
  return allocations;
}

static void *counted(void *block) {
  allocations++;
  return block;
}

void *malloc(size_t size) {
  return counted(glibc_malloc(size));
}

void *calloc(size_t count, size_t size) {
  return counted(glibc_calloc(count, size));
}

void *realloc(void *old, size_t size) {
  return counted(glibc_realloc(old, size));
}

void *memalign(size_t alignment, size_t size) {
  return counted(glibc_memalign(alignment, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
  return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
  *block = memalign(alignment, size);
  return *block ? 0 : ENOMEM;
}
