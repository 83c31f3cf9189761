// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What differs between processors: the spin hint, a cheap clock and the floating-point mode.
#ifndef OMP_LITE_OS_CPU_H
#define OMP_LITE_OS_CPU_H

#include <stdint.h>
#include <time.h>

// Data written by different threads stays this far apart: processors fetch 64-byte lines in pairs.
#define CACHE_LINE 128

static inline uint64_t exact_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

#if defined __x86_64__

static inline void cpu_relax(void) {
  __builtin_ia32_pause();
}

static inline void prefetch_for_write(const void *address) {
  __asm__ volatile("prefetchw %0" : : "m"(*(const char *)address));
}

// Nanoseconds to within a factor of two, which is enough to tell short from long.
static inline uint64_t rough_ns(void) {
  return __builtin_ia32_rdtsc() / 3;
}

enum { MXCSR_STATUS = 0x3f };

// Rounding, denormal handling and trap masks, without the sticky exception flags.
static inline uint64_t float_mode(void) {
  uint16_t x87;
  __asm__ volatile("fnstcw %0" : "=m"(x87));
  return (uint64_t)x87 << 32 | (__builtin_ia32_stmxcsr() & ~MXCSR_STATUS);
}

static inline void set_float_mode(uint64_t mode) {
  uint16_t x87 = mode >> 32;
  // An old x87 flag would trap as soon as it was unmasked.
  __asm__ volatile("fnclex; fldcw %0" : : "m"(x87));
  __builtin_ia32_ldmxcsr((uint32_t)mode | (__builtin_ia32_stmxcsr() & MXCSR_STATUS));
}

// Goes beside a use of thread-local storage. Before glibc 2.40, a thread's first such use in a
// library loaded by dlopen may overwrite vector registers, which the compiler expects it to keep.
static inline void guard_tls_access(void) {
  __asm__ volatile(""
                   :
                   :
                   : "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                     "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
}

#elif defined __aarch64__

static inline void cpu_relax(void) {
  __asm__ volatile("isb"); // Most cores ignore "yield".
}

static inline void prefetch_for_write(const void *address) {
  __builtin_prefetch(address, 1);
}

static inline uint64_t rough_ns(void) {
  return exact_ns();
}

static inline uint64_t float_mode(void) {
  uint64_t mode;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}

static inline void set_float_mode(uint64_t mode) {
  __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

static inline void guard_tls_access(void) {}

#else
#error "the runtime supports x86-64 and aarch64"
#endif

#endif
