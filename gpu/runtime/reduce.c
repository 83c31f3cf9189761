// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// How the threads of a team exchange their partial results.
#include "state.h"

SHARED uint64_t omp_lite_shared_words[GPU_WARP];

static inline uint32_t shuffle_half(uint32_t half, unsigned distance, unsigned mask) {
  ORDERED("shfl.sync.down.b32 %0, %1, %2, 31, %3;"
          : "=r"(half)
          : "r"(half), "r"(distance), "r"(mask));
  return half;
}

static inline uint64_t shuffle_down(uint64_t word, unsigned distance, unsigned mask) {
  uint64_t low = shuffle_half(word, distance, mask),
           high = shuffle_half(word >> 32, distance, mask);
  return high << 32 | low;
}

// A mask may name lanes that a block does not have. One that is not a constant costs three more
// instructions, to see that the lanes agree on it. A thread that is alone may be any lane.
inline unsigned long omp_lite_gpu_shuffle(unsigned long word, unsigned distance, unsigned thread,
                                          unsigned threads, unsigned is_block) {
  if (is_block || likely(threads % GPU_WARP == 0))
    return shuffle_down(word, distance, ~0U);
  return threads == 1 ? word : shuffle_down(word, distance, lane_mask(thread, threads));
}

static inline uint32_t word_address(unsigned warp) {
  uint32_t first;
  __asm__("mov.u32 %0, omp_lite_shared_words;" : "=r"(first));
  return first + warp * sizeof *omp_lite_shared_words;
}

// The second barrier keeps the words until all have read them.
inline unsigned long omp_lite_gpu_gather(unsigned long word, unsigned thread, unsigned threads,
                                         unsigned is_block) {
  if (threads <= GPU_WARP)
    return word;
  unsigned lane = thread % GPU_WARP;
  if (lane == 0)
    ORDERED("st.shared.b64 [%0], %1;" : : "r"(word_address(thread / GPU_WARP)), "r"(word));
  wait_for_team(threads, is_block);
  if (lane * GPU_WARP < threads)
    ORDERED("ld.shared.b64 %0, [%1];" : "=r"(word) : "r"(word_address(lane)));
  wait_for_team(threads, is_block);
  return word;
}

inline unsigned long omp_lite_gpu_select(unsigned condition, unsigned long if_true,
                                         unsigned long if_false) {
  __asm__("{\n.reg.pred %%holds;\nsetp.ne.u32 %%holds, %1, 0;\nselp.b64 %0, %2, %3, %%holds;\n}"
          : "=r"(if_true)
          : "r"(condition), "r"(if_true), "r"(if_false));
  return if_true;
}
