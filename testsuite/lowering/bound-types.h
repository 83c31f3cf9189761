// Loops whose bound is wider than their variable, or of another signedness. Each runs once with a
// directive and once without, and must see the same values.

#include <limits.h>
#include <stddef.h>

#include "check.h"

static unsigned long seen;

#pragma omp declare simd
static inline unsigned long digest(long value) {
  return (unsigned long)value * 2654435761U + 1000003;
}

#define COMPARE(directive, loops, value)                                                           \
  do {                                                                                             \
    unsigned long serial = 0, sum = 0;                                                             \
    loops serial += digest(value);                                                                 \
    OMP(directive reduction(+ : sum))                                                              \
    loops sum += digest(value);                                                                    \
    CHECK(sum == serial);                                                                          \
  } while (0)

#define TRANSFORMED(directive, loops, value)                                                       \
  do {                                                                                             \
    seen = 0;                                                                                      \
    loops seen += digest(value);                                                                   \
    OMP(directive)                                                                                 \
    loops seen -= digest(value);                                                                   \
    CHECK(seen == 0);                                                                              \
  } while (0)

#define EACH_CONSTRUCT(loop)                                                                       \
  COMPARE(parallel for, loop, i);                                                                  \
  COMPARE(parallel for schedule(dynamic, 3), loop, i);                                             \
  COMPARE(simd, loop, i);                                                                          \
  COMPARE(parallel master taskloop, loop, i);                                                      \
  COMPARE(teams distribute, loop, i);                                                              \
  TRANSFORMED(tile sizes(4), loop, i);                                                             \
  TRANSFORMED(unroll partial(2), loop, i);                                                         \
  TRANSFORMED(reverse, loop, i)

#define EACH_TEST(type, first, low, high)                                                          \
  COMPARE(parallel for, for (type i = first; i < high; i++), i);                                   \
  COMPARE(parallel for, for (type i = first; i <= high; i += 2), i);                               \
  COMPARE(parallel for, for (type i = first; high > i; i++), i);                                   \
  COMPARE(parallel for, for (type i = first; (high) >= i; i++), i);                                \
  COMPARE(parallel for, for (type i = first; i > low; i--), i);                                    \
  COMPARE(parallel for, for (type i = first; low <= i; i--), i)

static void constructs(int n) {
  EACH_CONSTRUCT(for (unsigned short i = 0; i < n - 1; i++));
  EACH_CONSTRUCT(for (unsigned i = 0; i <= n - 1L; i++));
  EACH_CONSTRUCT(for (int i = n - 3; i < (size_t)n; i++));
}

static void operators(int n) {
  long far = n ? 0 : 1L << 32;
  EACH_TEST(unsigned char, 5, (n ? 2 : 258), n - 1);
  EACH_TEST(short, 5, (n ? 2 : 65538), (n ? n : -65530));
  EACH_TEST(int, 5, far + 2, n + 7 - far);
}

static void constants(void) {
  COMPARE(parallel for, for (unsigned short i = 0; i < -1; i++), i);
  COMPARE(parallel for, for (int i = -2; i < 10U; i++), i);
  COMPARE(parallel for, for (int i = 9; i > 4294967298; i--), i);
  COMPARE(parallel for, for (int i = -9; i < ULONG_MAX - 3; i++), i);
}

// These conversions are the user's own.
static void casts(int n) {
  COMPARE(parallel for, for (unsigned char i = 0; i < (unsigned char)(n - 1); i++), i);
  COMPARE(parallel for, for (int i = -3; i < (int)(size_t)n; i++), i);
}

enum { DEPTH = 2 };

// These promote to `int`, although they have no negative values.
static void promotions(unsigned n) {
  struct {
    unsigned field : 5;
  } s = {n & 31};
  unsigned char small = (unsigned char)n;
  COMPARE(parallel for, for (int i = -3; i < s.field; i++), i);
  COMPARE(parallel for, for (int i = -3; i < small; i++), i);
  COMPARE(parallel for, for (int i = -3; i < DEPTH; i++), i);
}

#define OUTER for (unsigned short i = 0; i < 9; i++)

// With code between its loops.
#define IMPERFECT(depth, test)                                                                     \
  do {                                                                                             \
    unsigned long serial = 0, sum = 0;                                                             \
    OUTER for (unsigned short j = 0; test; j++) serial += digest(i * 99 + j);                      \
    OMP(parallel for collapse(depth) reduction(+ : sum))                                           \
    OUTER {                                                                                        \
      int row = i * 99;                                                                            \
      for (unsigned short j = 0; test; j++)                                                        \
        sum += digest(row + j);                                                                    \
    }                                                                                              \
    CHECK(sum == serial);                                                                          \
  } while (0)

static void nests(int n) {
  COMPARE(parallel for collapse(2), OUTER for (unsigned char j = 0; j < n - 1; j++), i * 99 + j);
  COMPARE(parallel for collapse(DEPTH), OUTER for (unsigned j = 0; j < n - 1L; j++), i * 99 + j);
  COMPARE(parallel for collapse(DEPTH - 1), OUTER for (short j = 0; j < n - 1; j++), i * 99 + j);
  COMPARE(parallel for collapse(2), OUTER for (unsigned short j = 0; j < i - 2; j++), i * 99 + j);
  COMPARE(parallel master taskloop collapse(2),
          OUTER for (unsigned short j = 0; j <= n - 2 * i; j++), i * 99 + j);
  IMPERFECT(2, j < n - 1);
  IMPERFECT(2, j < i - 2);
  TRANSFORMED(interchange, OUTER for (unsigned char j = 0; j < n - 1; j++), i * 99 + j);
}

static long counted_bound(void) {
  seen++;
  return -1;
}

static void bound_is_evaluated_once(void) {
  seen = 0;
#pragma omp simd
  for (unsigned i = 0; i < counted_bound(); i++)
    CHECK(false);
  CHECK(seen == 1);
}

static void compare_bounds(void) {
  for (int n = 0; n < 20; n += 9) {
    constructs(opaque(n));
    operators(opaque(n));
    casts(opaque(n));
    promotions(opaque(n));
    nests(opaque(n));
  }
  constants();
  bound_is_evaluated_once();
}
