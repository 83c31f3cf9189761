// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The relaxed atomic operations of primitives.def.
#include "state.h"

#define ONE_INSTRUCTION(name, T, operation)                                                        \
  inline T omp_lite_gpu_##name(T *x, T value) {                                                    \
    return ATOM(relaxed, gpu, operation, x, value);                                                \
  }

ONE_INSTRUCTION(min_s32, int, "min.s")
ONE_INSTRUCTION(max_s32, int, "max.s")
ONE_INSTRUCTION(min_u32, unsigned, "min.u")
ONE_INSTRUCTION(max_u32, unsigned, "max.u")
ONE_INSTRUCTION(min_s64, long, "min.s")
ONE_INSTRUCTION(max_s64, long, "max.s")
ONE_INSTRUCTION(min_u64, unsigned long, "min.u")
ONE_INSTRUCTION(max_u64, unsigned long, "max.u")

#define ADD_AS_FLOAT(bits, x, value)                                                               \
  ORDERED("{\n.reg.f" #bits " %%number;\nmov.b" #bits " %%number, %0;\n"                           \
          "atom.relaxed.gpu.add.f" #bits " %%number, [%1], %%number;\n"                            \
          "mov.b" #bits " %0, %%number;\n}"                                                        \
          : "+r"(value)                                                                            \
          : "r"(x))

inline unsigned long omp_lite_gpu_add_f64(void *x, unsigned long value) {
  ADD_AS_FLOAT(64, x, value);
  return value;
}

static inline unsigned add_by_swapping(void *x, unsigned value) {
  unsigned old, sum, seen = omp_lite_gpu_load(x, sizeof value);
  do {
    old = seen;
    __asm__("{\n.reg.f32 %%a, %%b;\nmov.b32 %%a, %1;\nmov.b32 %%b, %2;\n"
            "add.rn.f32 %%a, %%a, %%b;\nmov.b32 %0, %%a;\n}"
            : "=r"(sum)
            : "r"(old), "r"(value));
  } while (sum != old && (seen = compare_and_swap(x, old, sum)) != old);
  return old;
}

// The instruction takes subnormal numbers for zero. Next to 2^-100 or more they round away, and no
// sum with such a number is subnormal.
inline unsigned omp_lite_gpu_add_f32(void *x, unsigned value) {
  enum { MAGNITUDE = 0x7fffffff, FAR_FROM_SUBNORMAL = (127 - 100) << 23 };
  if (unlikely((value & MAGNITUDE) < FAR_FROM_SUBNORMAL))
    return add_by_swapping(x, value);
  ADD_AS_FLOAT(32, x, value);
  return value;
}

// PTX loads and stores a narrow value through a wide register.
#define ACCESS_BY_SIZE(ACCESS, qualifiers)                                                         \
  switch (size) {                                                                                  \
  case 1: ACCESS(qualifiers ".b8"); break;                                                         \
  case 2: ACCESS(qualifiers ".b16"); break;                                                        \
  case 4: ACCESS(qualifiers ".b32"); break;                                                        \
  default: ACCESS(qualifiers ".b64");                                                              \
  }
#define LOAD_WORD(qualifiers) ORDERED("ld" qualifiers " %0, [%1];" : "=r"(word) : "r"(x))
#define STORE_WORD(qualifiers) ORDERED("st" qualifiers " [%0], %1;" : : "r"(x), "r"(word))

inline unsigned long omp_lite_gpu_load(const void *x, unsigned size) {
  unsigned long word;
  if (is_local(x)) {
    ACCESS_BY_SIZE(LOAD_WORD, "")
  } else {
    ACCESS_BY_SIZE(LOAD_WORD, ".relaxed.gpu")
  }
  return word;
}

inline void omp_lite_gpu_store(void *x, unsigned long word, unsigned size) {
  if (is_local(x)) {
    ACCESS_BY_SIZE(STORE_WORD, "")
  } else {
    ACCESS_BY_SIZE(STORE_WORD, ".relaxed.gpu")
  }
}
