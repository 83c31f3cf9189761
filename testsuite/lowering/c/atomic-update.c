// Atomic updates lose nothing, on types with and without a matching machine instruction.
// { dg-do run }

#include "../check.h"

enum { THREADS = 4, ROUNDS = 20000, UPDATES = THREADS * ROUNDS };

#define CHECK_UPDATE(type, initial, update, expected)                                              \
  do {                                                                                             \
    type x = (initial);                                                                            \
    OMP(parallel num_threads(THREADS))                                                             \
    for (int i = 0; i < ROUNDS; i++) {                                                             \
      OMP(atomic)                                                                                  \
      update;                                                                                      \
    }                                                                                              \
    CHECK(x == (type)(expected));                                                                  \
  } while (0)

static void bit_fields_keep_their_neighbours(void) {
  struct {
    unsigned low : 3, count : 20, high : 9;
  } bits = {5, 0, 300};
#pragma omp parallel for num_threads(THREADS)
  for (int i = 0; i < UPDATES; i++) {
#pragma omp atomic
    bits.count++;
  }
  CHECK(bits.low == 5 && bits.count == UPDATES && bits.high == 300);
}

static void operands_are_evaluated_once(void) {
  double cells[2] = {0};
  int calls = 0;
#pragma omp parallel for num_threads(THREADS)
  for (int i = 0; i < UPDATES; i++) {
#pragma omp atomic update hint(omp_sync_hint_contended)
    cells[i % 2] += bump(&calls) >= 0;
  }
  CHECK(calls == UPDATES && cells[0] == cells[1] && cells[0] + cells[1] == UPDATES);
}

int main(void) {
  CHECK_UPDATE(int, 0, x++, UPDATES);
  CHECK_UPDATE(long, 0, --x, -UPDATES);
  CHECK_UPDATE(unsigned char, 1, x += 3, 1 + 3 * UPDATES);
  CHECK_UPDATE(unsigned short, 0, x = x - 1, -UPDATES);
  CHECK_UPDATE(int, 3, x = 10 - x, 3);
  CHECK_UPDATE(int, 7, x *= -1, 7);
  CHECK_UPDATE(unsigned, 9, x ^= i, 9);
  CHECK_UPDATE(unsigned, 0, x |= 1U << me(), 15);
  CHECK_UPDATE(unsigned, 255, x &= ~(1U << me()), 240);
  CHECK_UPDATE(unsigned, 1, x <<= i == 0, 16);
  CHECK_UPDATE(int, -256, x >>= i == 0, -16);
  CHECK_UPDATE(int, 810, x /= i == 0 ? 3 : 1, 10);
  CHECK_UPDATE(int, 0, x += 1.75, UPDATES);
  CHECK_UPDATE(bool, false, x += 2, true);
  CHECK_UPDATE(float, 0, x += 1, UPDATES);
  CHECK_UPDATE(double, 2, x = 8 / x, 2);
  CHECK_UPDATE(long double, 0, x += 0.5, UPDATES * 0.5);
  CHECK_UPDATE(__int128, 0, x += (__int128)1 << 63, (__int128)UPDATES << 63);
  static short text[UPDATES];
  CHECK_UPDATE(short *, text, x++, text + UPDATES);
  bit_fields_keep_their_neighbours();
  operands_are_evaluated_once();

  // A compare-and-swap loop that compared values instead of bits would never end here.
  double not_a_number = __builtin_nan("");
#pragma omp atomic
  not_a_number += 1;
  CHECK(__builtin_isnan(not_a_number));
}
