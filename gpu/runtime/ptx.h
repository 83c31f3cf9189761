// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The PTX instructions that GCC has no builtin for, or one too weak: its volatile and atomic
// accesses are plain ones, which the driver's compiler may move or merge.
#ifndef OMP_LITE_GPU_PTX_H
#define OMP_LITE_GPU_PTX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gpu_image.h"

// An instruction that keeps its place among the accesses to memory. The operands are as for asm.
#define ORDERED(...) __asm__ volatile inline(__VA_ARGS__ : "memory")

// After a cast of its bits, GCC may give an operand a register of the wrong type. So an instruction
// that minds works on copies: %a of operand 1, %b of `second`, and %d for operand 0.
#define UNTYPED(bits, second, instruction)                                                         \
  "{\n\t.reg .b" bits " %%a, %%b, %%d;\n\tmov.b" bits " %%a, %1;\n\tmov.b" bits " %%b, " second    \
  ";\n\t" instruction "\n\tmov.b" bits " %0, %%d;\n\t}"

#define UNARY(instruction, x)                                                                      \
  ({                                                                                               \
    __typeof__(x) result;                                                                          \
    __asm__ inline(UNTYPED("%2", "%1", instruction " %%d, %%a;")                                   \
                   : "=r"(result)                                                                  \
                   : "r"(x), "n"(8 * sizeof result));                                              \
    result;                                                                                        \
  })

#define BINARY(instruction, x, y)                                                                  \
  ({                                                                                               \
    __typeof__(x) result;                                                                          \
    __asm__ inline(UNTYPED("%3", "%2", instruction " %%d, %%a, %%b;")                              \
                   : "=r"(result)                                                                  \
                   : "r"(x), "r"(y), "n"(8 * sizeof result));                                      \
    result;                                                                                        \
  })

// GCC would make a branch of `condition ? x : y`, and move the work for each side into it.
#define SELECT(condition, x, y)                                                                    \
  ({                                                                                               \
    __typeof__(x) result;                                                                          \
    __asm__ inline("{\n\t.reg .pred %%holds;\n\tsetp.ne.b32 %%holds, %1, 0;\n\tselp.b%4 %0, %2, "  \
                   "%3, %%holds;\n\t}"                                                             \
                   : "=r"(result)                                                                  \
                   : "r"((unsigned)(condition)), "r"(x), "r"(y), "n"(8 * sizeof result));          \
    result;                                                                                        \
  })

#define SPECIAL_REGISTER(name, text)                                                               \
  static inline unsigned name(void) {                                                              \
    unsigned value;                                                                                \
    __asm__("mov.u32 %0, %%" text ";" : "=r"(value));                                              \
    return value;                                                                                  \
  }

SPECIAL_REGISTER(tid, "tid.x")
SPECIAL_REGISTER(ntid, "ntid.x")
SPECIAL_REGISTER(ctaid, "ctaid.x")
SPECIAL_REGISTER(nctaid, "nctaid.x")

// ---- Shared memory ----

// For the variables named omp_lite_shared_*. GCC does not see the uses below.
#define SHARED __attribute__((used))

// GCC would reach a member through a generic address, which costs two more registers and is slower.
#define LOAD_SHARED(variable, member)                                                              \
  ({                                                                                               \
    __typeof__(variable.member) loaded;                                                            \
    ORDERED("ld.shared.b%2 %0, [" #variable "+%1];"                                                \
            : "=r"(loaded)                                                                         \
            : "n"(offsetof(__typeof__(variable), member)), "n"(8 * sizeof loaded));                \
    loaded;                                                                                        \
  })

#define STORE_SHARED(variable, member, value)                                                      \
  ORDERED("st.shared.b%2 [" #variable "+%1], %0;"                                                  \
          :                                                                                        \
          : "r"((__typeof__(variable.member))(value)),                                             \
            "n"(offsetof(__typeof__(variable), member)), "n"(8 * sizeof variable.member))

// ---- Atomic operations, on 32 or 64 bits. The scope is cta for a block, or gpu. ----

#define LOAD(order, scope, address)                                                                \
  ({                                                                                               \
    __typeof__(*(address)) loaded;                                                                 \
    ORDERED("ld." #order "." #scope ".b%2 %0, [%1];"                                               \
            : "=r"(loaded)                                                                         \
            : "r"(address), "n"(8 * sizeof loaded));                                               \
    loaded;                                                                                        \
  })

#define STORE(order, scope, address, value)                                                        \
  ORDERED("st." #order "." #scope ".b%2 [%0], %1;"                                                 \
          :                                                                                        \
          : "r"(address), "r"((__typeof__(*(address)))(value)), "n"(8 * sizeof *(address)))

// `operation` ends with the letter of its type, as in "add.u". The result is the old value.
#define ATOM(order, scope, operation, address, value)                                              \
  ({                                                                                               \
    __typeof__(*(address)) old, operand = (value);                                                 \
    ORDERED(UNTYPED("%3", "%1", "atom." #order "." #scope "." operation "%3 %%d, [%2], %%a;")      \
            : "=r"(old)                                                                            \
            : "r"(operand), "r"(address), "n"(8 * sizeof old));                                    \
    old;                                                                                           \
  })

static inline uint32_t compare_and_swap(void *address, uint32_t expected, uint32_t desired) {
  uint32_t old;
  ORDERED("atom.relaxed.gpu.cas.b32 %0, [%1], %2, %3;"
          : "=r"(old)
          : "r"(address), "r"(expected), "r"(desired));
  return old;
}

// Local memory takes only plain accesses, and needs no others.
static inline bool is_local(const void *address) {
  unsigned answer;
  __asm__ inline("{\n\t.reg .pred %%is_local;\n\tisspacep.local %%is_local, %1;\n"
                 "\tselp.u32 %0, 1, 0, %%is_local;\n\t}"
                 : "=r"(answer)
                 : "r"(address));
  return answer;
}

// ---- Waiting ----

// For every thread of the block that has not exited.
static inline void sync_block(void) {
  ORDERED("barrier.sync 0;" : :);
}

static inline void sync_warps(unsigned threads) {
  ORDERED("barrier.sync 1, %0;" : : "r"(threads));
}

static inline void sync_lanes(unsigned mask) {
  ORDERED("bar.warp.sync %0;" : : "r"(mask));
}

// In nanoseconds. Sleeping leaves the warp to its other lanes, one of which may be the one awaited.
enum { SHORTEST_SLEEP = 32, LONGEST_BLOCK_SLEEP = 256, LONGEST_DEVICE_SLEEP = 16384 };

static inline unsigned back_off(unsigned sleep, unsigned longest) {
  ORDERED("nanosleep.u32 %0;" : : "r"(sleep));
  return sleep < longest ? 2 * sleep : sleep;
}

// `whom` is BLOCK or DEVICE: where the thread is that will make the condition true.
#define WAIT_UNTIL(whom, condition)                                                                \
  for (unsigned sleep = SHORTEST_SLEEP; !(condition);)                                             \
  sleep = back_off(sleep, LONGEST_##whom##_SLEEP)

#endif
