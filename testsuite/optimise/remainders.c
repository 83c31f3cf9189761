// The iterations after a vector loop start in the right place, although the distance to it does not
// fit the variable's type.
// { dg-do run }
#undef NDEBUG
#include <assert.h>

#define SCRAMBLED(i) ((unsigned long)(i)*0x9e3779b97f4a7c15 >> 7)

#define SUM(name, type, first, step)                                                               \
  __attribute__((noipa, target("avx2"))) static unsigned long name(__int128 bound) {               \
    unsigned long sum = 0;                                                                         \
    _Pragma("omp simd reduction(+ : sum)") for (type i = first; i < bound; i += step) sum +=       \
        SCRAMBLED(i);                                                                              \
    for (volatile long i = first; i < bound; i += step)                                            \
      sum -= SCRAMBLED(i);                                                                         \
    return sum;                                                                                    \
  }

SUM(over_chars, signed char, -126, 2)
SUM(over_shorts, short, -32000, 600)
SUM(over_ints, int, -2100000000, 40000000)

int main(void) {
  if (__builtin_cpu_supports("avx2"))
    assert(!over_chars(72) && !over_shorts(27000) && !over_ints(1850000000));
}
