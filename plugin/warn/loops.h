// SPDX-License-Identifier: GPL-3.0-or-later
// What the checks know of loop constructs, and of the addresses that their iterations use.
#ifndef OMP_LITE_WARN_LOOPS_H
#define OMP_LITE_WARN_LOOPS_H

// loops.c
// Zero if it is not a constant.
HOST_WIDE_INT step_of(tree loop, int level);
// Negative if it is not known.
HOST_WIDE_INT trips_of(tree loop, int level);
// Whether `r` is a loop that one thread runs by itself, in the lanes of vectors.
bool runs_in_lanes(const region *r);
// Whether no two iterations can run at once, or the program orders them itself.
bool is_sequential(const region *r);

// address.c
enum { MOST_TERMS = 6 };

// An address as a constant plus multiples of the variables that change in a loop. What does not
// change there stands as a pseudo-random number, and arithmetic wraps: so two expressions have the
// same form if they are the same polynomial, however they are written.
struct form {
  uint64_t constant;
  unsigned count;
  struct {
    const cell *index;
    uint64_t factor;
  } terms[MOST_TERMS];
};

// Fails if the address has no such form. `array` gets the variable that it starts from.
bool address_in_loop(const step *access, const region *loop, form *address, const cell **array);
uint64_t factor_of(const form *f, const cell *index);

#endif
