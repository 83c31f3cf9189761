// Each `declare simd` clone of a function calls the variant for its own instruction set.

#include "../check.h"

int with_avx2(int x) {
  return x + 200;
}

#pragma omp declare variant(with_avx2) match(device = {isa("avx2")})
int base(int x) {
  return x + 100;
}

#pragma omp declare simd notinbranch
int cloned(int x) {
  return base(x);
}

#if defined __x86_64__ && !defined __AVX2__
typedef int four __attribute__((vector_size(16)));
typedef int eight __attribute__((vector_size(32)));
four sse_clone(four) __asm__("_ZGVbN4v_cloned");
__attribute__((target("avx2"))) eight avx2_clone(eight) __asm__("_ZGVdN8v_cloned");

__attribute__((target("avx2"))) static int through_avx2_clone(int x) {
  return avx2_clone((eight){x})[0];
}

int main(void) {
  CHECK(cloned(opaque(1)) == 101 && sse_clone((four){2})[0] == 102);
  CHECK(!__builtin_cpu_supports("avx2") || through_avx2_clone(3) == 203);
}
#else
int main(void) {
  CHECK(cloned(1) == base(1));
}
#endif
