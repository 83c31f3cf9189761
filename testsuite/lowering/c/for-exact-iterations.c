// A loop runs exactly the serial loop's iterations, whatever its type, direction, bounds and chunk.
// { dg-do run }
// { dg-additional-options "-Wno-pointer-to-int-cast" }

#include "../check.h"
#include <limits.h>

typedef unsigned long long u64;
typedef unsigned __int128 u128;

struct tally {
  u64 count, hash;
};

static void visit(struct tally *tally, u128 value) {
  u64 mixed = ((u64)value ^ (u64)(value >> 61)) * 0x9e3779b97f4a7c15;
  CHECK(__atomic_add_fetch(&tally->count, 1, __ATOMIC_RELAXED) < 1000);
  __atomic_fetch_add(&tally->hash, mixed ^ mixed >> 29, __ATOMIC_RELAXED);
}

#define CHECK_UNDER(directive, ...)                                                                \
  actual = (struct tally){0};                                                                      \
  OMP(directive)                                                                                   \
  for (__VA_ARGS__)                                                                                \
    visit(result, (u128)i);                                                                        \
  CHECK(actual.count == serial.count && actual.hash == serial.hash)

#define CHECK_LOOP(name, ...)                                                                      \
  static void name(void) {                                                                         \
    struct tally serial = {0}, actual, *result = &actual;                                          \
    for (__VA_ARGS__)                                                                              \
      visit(&serial, (u128)i);                                                                     \
    CHECK_UNDER(parallel for num_threads(3), __VA_ARGS__);                                         \
    CHECK_UNDER(parallel for num_threads(3) schedule(static, INT_MAX), __VA_ARGS__);               \
    CHECK_UNDER(parallel for num_threads(3) schedule(runtime), __VA_ARGS__);                       \
    CHECK_UNDER(parallel master taskloop num_threads(3) grainsize(2), __VA_ARGS__);                \
    CHECK_UNDER(teams distribute num_teams(3) dist_schedule(static, 100), __VA_ARGS__);            \
  }

static short cells[50];

CHECK_LOOP(unsigned_down, unsigned i = opaque(30); i > 0; i -= 3)
CHECK_LOOP(unsigned_to_top, unsigned i = UINT_MAX - 20; i < UINT_MAX; i += opaque(5))
CHECK_LOOP(all_of_int, int i = INT_MIN; i < INT_MAX - (1 << 28); i += 1 << 28)
CHECK_LOOP(largest_step, int i = INT_MAX; i > -5; i -= INT_MAX)
CHECK_LOOP(all_of_long, long long i = LLONG_MAX; i >= LLONG_MIN + (1LL << 60); i -= 1LL << 60)
CHECK_LOOP(across_the_sign_bit, u64 i = (u64)LLONG_MAX - 9; i <= (u64)LLONG_MAX + 9; i++)
CHECK_LOOP(all_of_char, signed char i = -128; i != 127; i++)
CHECK_LOOP(byte_down, unsigned char i = 255; i >= 5; i -= 5)
CHECK_LOOP(wider_than_long, __int128 i = -((__int128)1 << 100); i < 7; i += (__int128)1 << 97)
CHECK_LOOP(negative_step, int i = 10; - 10 < i; i += opaque(-3))
CHECK_LOOP(pointer_down, short *i = cells + 49; i != cells; i--)
CHECK_LOOP(pointer_up, short *i = cells; i <= cells + 41; i = i + opaque(7))
CHECK_LOOP(empty_by_far, int i = INT_MAX; i < opaque(INT_MIN); i++)
CHECK_LOOP(empty_unsigned, unsigned i = 5; i < (unsigned)opaque(3); i += 4)

int main(void) {
  void (*const loops[])(void) = {
      unsigned_down,       unsigned_to_top, all_of_int,   largest_step,    all_of_long,
      across_the_sign_bit, all_of_char,     byte_down,    wider_than_long, negative_step,
      pointer_down,        pointer_up,      empty_by_far, empty_unsigned,
  };
  const int chunks[] = {1, 3, INT_MAX};
  for (omp_sched_t kind = omp_sched_static; kind <= omp_sched_guided; kind++)
    for (int chunk = 0; chunk < 3; chunk++) {
      omp_set_schedule(kind, chunks[chunk]);
      for (unsigned i = 0; i < sizeof loops / sizeof *loops; i++)
        loops[i]();
    }
}
