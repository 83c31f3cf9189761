// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Small things used everywhere: compiler hints, atomics with their order in the name, messages
// and memory that is never NULL.
#ifndef OMP_LITE_BASE_BASE_H
#define OMP_LITE_BASE_BASE_H

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "os/os.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define OWN_LINE _Alignas(CACHE_LINE)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define CONTAINER_OF(pointer, type, field) ((type *)((char *)(pointer)-offsetof(type, field)))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define load_relaxed(atomic) atomic_load_explicit(atomic, memory_order_relaxed)
#define load_acquire(atomic) atomic_load_explicit(atomic, memory_order_acquire)
#define store_relaxed(atomic, value) atomic_store_explicit(atomic, value, memory_order_relaxed)
#define store_release(atomic, value) atomic_store_explicit(atomic, value, memory_order_release)
// Orders earlier stores before later loads. All else is said by acquire and release, which is
// what lets ThreadSanitizer, blind to fences, check the runtime.
#define full_fence() atomic_thread_fence(memory_order_seq_cst)

typedef _Atomic uint64_t atomic_u64;

static inline void atomic_raise(atomic_u64 *word, uint64_t least) {
  uint64_t seen = atomic_load(word);
  while (!atomic_compare_exchange_weak(word, &seen, MAX(seen, least))) {
  }
}

static inline uint64_t divide_up(uint64_t dividend, uint64_t divisor) {
  return dividend ? (dividend - 1) / divisor + 1 : 0;
}

// For a few words that were just written, where memcpy's call and its wide loads would dominate.
static inline void copy_small(void *to, const void *from, size_t size) {
  size_t done = 0;
  for (uint64_t word; done + sizeof word <= size; done += sizeof word) {
    memcpy(&word, (const char *)from + done, sizeof word);
    __asm__("" : "+r"(word)); // Or the compiler would make this loop a memcpy.
    memcpy((char *)to + done, &word, sizeof word);
  }
  for (size_t piece = 4; size % 8 && piece; piece /= 2)
    if (size & piece) {
      memcpy((char *)to + done, (const char *)from + done, piece);
      done += piece;
    }
}

// The high bits are the best mixed.
static inline uint64_t hash_address(const void *address) {
  return (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15);
}

// `alignment` is a power of two.
static inline uintptr_t align_up(uintptr_t value, size_t alignment) {
  return (value + alignment - 1) & -alignment;
}

// With `total` items cut into `parts` runs, the longer ones first: where run `part` starts.
static inline uint64_t part_start(uint64_t total, uint64_t parts, uint64_t part) {
  return total / parts * part + MIN(part, total % parts);
}

// The inverse: which run holds `item`.
static inline uint64_t part_holding(uint64_t total, uint64_t parts, uint64_t item) {
  uint64_t length = total / parts, longer = total % parts;
  return item < longer * (length + 1) ? item / (length + 1) : (item - longer) / length;
}

__attribute__((cold, format(printf, 1, 2))) void warn(const char *format, ...);
__attribute__((cold, format(printf, 1, 2))) _Noreturn void fatal(const char *format, ...);

// An invariant. It is tested only in a build with -DOMP_LITE_CHECKING, but always compiled.
#ifdef OMP_LITE_CHECKING
enum { IS_CHECKING = true };
#else
enum { IS_CHECKING = false };
#endif
#define ASSERT(condition)                                                                          \
  (IS_CHECKING && unlikely(!(condition)) ? assertion_failed(__FILE__, __LINE__, #condition)        \
                                         : (void)0)
__attribute__((cold)) _Noreturn void assertion_failed(const char *file, int line, const char *text);

// These end the program if memory runs out, naming `what`.
__attribute__((returns_nonnull)) void *allocate(size_t size, size_t alignment, const char *what);
__attribute__((returns_nonnull)) void *allocate_zeroed(size_t size, size_t alignment,
                                                       const char *what);
__attribute__((returns_nonnull)) void *resize(void *array, size_t count, size_t element,
                                              const char *what);

// Memory that a worker keeps from one region to the next. It is mapped directly, because a thread's
// first malloc reserves an arena of 64 MB.
struct buffer {
  void *memory;
  size_t size;
  bool is_mapped;
};

enum { LARGEST_MAPPED_BUFFER = 4 << 20 };

// Replaces the buffer's memory, and so loses its contents, if that is too small or ill aligned.
__attribute__((returns_nonnull)) void *buffer_reserve(struct buffer *buffer, size_t size,
                                                      size_t alignment, const char *what);
void buffer_free(struct buffer *buffer);

#endif
