// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What we rely on of glibc's allocator. A block is the inside of a chunk, which is a mapping of its
// own, or part of the main heap (the one that brk moves), or part of a heap of a thread's arena.
#ifndef OMP_LITE_HEAP_CHUNK_H
#define OMP_LITE_HEAP_CHUNK_H

#include "base/base.h"

// glibc starts with this for both its thresholds, so maps no smaller chunk while it has room.
enum { FIRST_THRESHOLD = 128 << 10 };

// An arena's heap has this size and alignment.
enum { ARENA_HEAP = 64 << 20 };

// The word before a block holds the chunk's size, and flags.
enum { CHUNK_IS_MAPPED = 2, CHUNK_IN_ARENA = 4, CHUNK_FLAGS = 7 };

ALWAYS_INLINE size_t chunk_header(const void *block) {
  // glibc changes another flag in it whenever the chunk before is allocated or freed.
  return __atomic_load_n((const size_t *)block - 1, __ATOMIC_RELAXED);
}

ALWAYS_INLINE size_t chunk_size(size_t header) {
  return header & ~(size_t)CHUNK_FLAGS;
}

// The chunk starts two words before the block.
ALWAYS_INLINE uintptr_t chunk_end(const void *block, size_t header) {
  return (uintptr_t)block - 2 * sizeof(size_t) + chunk_size(header);
}

// One that is not mapped is followed by another, if only by the free top of its heap.
static inline const void *next_block(const void *block) {
  return (const char *)block + chunk_size(chunk_header(block));
}

// A mapped chunk's first word is the padding before it, which an alignment may have needed.
static inline uintptr_t mapping_start(const void *block) {
  const size_t *chunk = (const size_t *)block - 2;
  return (uintptr_t)chunk - *chunk;
}

#endif
