// A class that counts its constructions and catches the use of an object that is not alive,
// or that was copied bit by bit.

#ifndef TRACKED_H
#define TRACKED_H

#include "../check.h"

struct Tracked {
  static inline int defaults, copies, assignments, destructions;

  int value = -1;
  const Tracked *self = this;

  Tracked() {
    bump(&defaults);
  }
  Tracked(const Tracked &other, int increment = 0) : value(other.get() + increment) {
    bump(&copies);
  }
  Tracked &operator=(const Tracked &other) {
    CHECK(self == this);
    value = other.get();
    bump(&assignments);
    return *this;
  }
  ~Tracked() {
    CHECK(self == this);
    *const_cast<const Tracked *volatile *>(&self) = nullptr;
    bump(&destructions);
  }

  int get() const {
    CHECK(self == this);
    return value;
  }
  static int alive() {
    return peek(&defaults) + peek(&copies) - peek(&destructions);
  }
};

#endif
