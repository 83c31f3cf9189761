// Functions whose regions are the same as that of `base`, or differ from it in one clause. Each
// returns what the clauses decide, and the program fails if one gets the result of another.
#include <omp.h>

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

// Which thread runs iteration 1, and what becomes of `x`.
#define LOOP(name, ...)                                                                            \
  __attribute__((noinline)) int name(int n) {                                                      \
    int x = 2, owner = 0;                                                                          \
    PRAGMA(omp parallel for __VA_ARGS__)                                                           \
    for (int i = 0; i < n; i++)                                                                    \
      if (i == 1) {                                                                                \
        owner = omp_get_thread_num() + 10 * omp_get_num_threads();                                 \
        x += 3;                                                                                    \
      }                                                                                            \
    return 100 * x + owner;                                                                        \
  }

LOOP(base, num_threads(2) schedule(static, 1) shared(x))
LOOP(same, num_threads(2) schedule(static, 1) shared(x))
LOOP(other_threads, num_threads(3) schedule(static, 1) shared(x))
LOOP(other_chunk, num_threads(2) schedule(static, 2) shared(x))
LOOP(other_sharing, num_threads(2) schedule(static, 1) firstprivate(x))
LOOP(with_if, num_threads(2) schedule(static, 1) shared(x) if (n < 0))
LOOP(with_product, num_threads(2) schedule(static, 1) reduction(* : x))
LOOP(with_or, num_threads(2) schedule(static, 1) reduction(| : x))

int main(int argc, char **argv) {
  int n = 7 + argc;
  (void)argv;
  return !(base(n) == 521 && same(n) == 521 && other_threads(n) == 531 && other_chunk(n) == 520 &&
           other_sharing(n) == 221 && with_if(n) == 510 && with_product(n) == 821 &&
           with_or(n) == 321);
}
