// An allocator of a program's own, which gives each block a mapping. The word before a block cannot
// be read, and the page before that holds its size.
// { dg-do compile }
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE = 4096, PREFIX = 2 * PAGE, MARK = 0x600d };

struct prefix {
  size_t mark, size;
};

static struct prefix *prefix_of(void *block) {
  struct prefix *prefix = (struct prefix *)((char *)block - PREFIX);
  if (prefix->mark != MARK)
    abort();
  return prefix;
}

void *malloc(size_t size) {
  char *start = mmap(NULL, PREFIX + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (start == MAP_FAILED || mprotect(start + PAGE, PAGE, PROT_NONE) != 0)
    abort();
  *(struct prefix *)start = (struct prefix){MARK, size};
  return start + PREFIX;
}

void free(void *block) {
  if (block)
    munmap(prefix_of(block), PREFIX + prefix_of(block)->size);
}

void *calloc(size_t count, size_t size) {
  return malloc(count * size);
}

void *realloc(void *block, size_t size) {
  void *copy = malloc(size);
  if (block)
    memcpy(copy, block, size < prefix_of(block)->size ? size : prefix_of(block)->size);
  free(block);
  return copy;
}

void *memalign(size_t alignment, size_t size) {
  return alignment <= PAGE ? malloc(size) : NULL;
}

void *aligned_alloc(size_t alignment, size_t size) {
  return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
  return !(*block = memalign(alignment, size));
}

int mallopt(int parameter, int value) {
  (void)parameter, (void)value;
  return 0;
}
