// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The memory management routines and the allocate clause.
#include "core/allocator.h"
#include "api/api.h"

uintptr_t omp_init_allocator(uintptr_t space, int count, const void *traits) {
  return allocator_create(space, count, traits);
}

void omp_destroy_allocator(uintptr_t allocator) {
  allocator_destroy(allocator);
}

void omp_set_default_allocator(uintptr_t allocator) {
  current_task(this_member())->controls.allocator = allocator ? allocator : DEFAULT_ALLOCATOR;
}

uintptr_t omp_get_default_allocator(void) {
  return this_member()->task->controls.allocator;
}

void *omp_aligned_alloc(size_t align, size_t size, uintptr_t allocator) {
  return allocator_get(allocator ? allocator : omp_get_default_allocator(), align, size);
}

void *omp_alloc(size_t size, uintptr_t allocator) {
  return omp_aligned_alloc(1, size, allocator);
}

void *omp_aligned_calloc(size_t align, size_t count, size_t size, uintptr_t allocator) {
  if (__builtin_mul_overflow(count, size, &size))
    size = SIZE_MAX; // Which fails in the way that the allocator's traits ask for.
  void *memory = omp_aligned_alloc(align, size, allocator);
  return memory ? memset(memory, 0, size) : NULL;
}

void *omp_calloc(size_t count, size_t size, uintptr_t allocator) {
  return omp_aligned_calloc(1, count, size, allocator);
}

void *omp_realloc(void *memory, size_t size, uintptr_t allocator, uintptr_t old_allocator) {
  (void)old_allocator;
  return memory ? allocator_resize(allocator, memory, size) : omp_alloc(size, allocator);
}

void omp_free(void *memory, uintptr_t allocator) {
  (void)allocator;
  allocator_put(memory);
}

void *GOMP_alloc(size_t align, size_t size, uintptr_t allocator) {
  void *memory = omp_aligned_alloc(align, size, allocator);
  if (!memory && size)
    fatal("out of memory: could not allocate %zu bytes for a variable in an allocate clause", size);
  return memory;
}

void GOMP_free(void *memory, uintptr_t allocator) {
  omp_free(memory, allocator);
}
