// Random numbers that depend on the seed alone (SplitMix64).

#include "generator.h"

static uint64_t state;

static uint64_t next(void) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

void seed_random(uint64_t seed) {
  state = seed;
}

u128 up_to(u128 most) {
  u128 bits = (u128)next() << 64;
  bits |= next();
  return most + 1 == 0 ? bits : bits % (most + 1);
}

int below(int limit) {
  return (int)up_to(limit - 1);
}

int between(int least, int most) {
  return least + below(most - least + 1);
}

bool chance(int percent) {
  return below(100) < percent;
}
