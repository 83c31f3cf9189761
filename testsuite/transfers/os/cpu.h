// Stands in for the runtime's os/cpu.h on the simulated machine.
#ifndef OMP_LITE_OS_CPU_H
#define OMP_LITE_OS_CPU_H

#include <stdint.h>
#include <time.h>

#define CACHE_LINE 128

void cpu_relax(void);
uint64_t rough_ns(void);

static inline void prefetch_for_write(const void *address) {
  (void)address;
}

static inline uint64_t float_mode(void) {
  return 0;
}

static inline void set_float_mode(uint64_t mode) {
  (void)mode;
}

static inline void guard_tls_access(void) {}

#endif
