// A function in the form in which it runs.
#pragma once

#include "ptx/program.h"

enum { WARP_SIZE = 32 };

// One register of a warp. Bits beyond the register's width mean nothing. A predicate is a mask of
// lanes in the first element.
typedef uint64_t row[WARP_SIZE];

// The offset in bytes of a row in a frame, or 1 more than that of a row of constants.
typedef uint32_t operand;
#define ROW(index) ((operand)((index) * sizeof(row)))

// Every frame starts with these rows. Those of its results follow, then those of its parameters.
enum {
  SINK = ROW(0),
  CARRY = ROW(1),
  LOCAL_BASE = ROW(2),
  CALLERS_STACK = ROW(3),
  FIXED_ROWS = 4,
};

struct instruction;
// Executes an instruction for the lanes in a mask, which is not empty.
typedef void operation(struct warp *, const struct instruction *, uint32_t lanes);

enum flow { FALLS_THROUGH, BRANCHES, LEAVES };
enum rounding { NEAREST, TO_ZERO, DOWN, UP };

struct call {
  // NULL if the call is indirect.
  struct symbol *callee;
  LIST(operand) arguments, results;
};

struct instruction {
  operation *run;
  // The guard is SINK if there is none. `negated` is all ones for `@!p`.
  operand guard;
  uint32_t negated;
  // Of the lanes of a warp that have diverged, those at the lowest rank run first.
  uint32_t rank;
  // False for the helpers that decoding adds, which the counters ignore.
  bool counted;
  struct type type, from;
  int8_t space;
  // Their meanings are the operation's own.
  uint8_t mode, submode;
  operand destination[4], source[5];
  uint8_t vector, rounding, flow;
  bool ftz, saturate, narrow_address, polls;
  int line;
  // Where the last search of the allocations from here ended.
  uint32_t hint;
  union {
    int64_t offset;
    // Of a branch, in instructions from this one.
    int64_t distance;
    // What `run` calls, if it only sets the rounding mode and the like.
    operation *inner;
    struct call *call;
    char *message;
  };
};

struct code {
  LIST(struct instruction) instructions;
  row *constants;
  uint32_t rows, result_rows, parameter_rows;
  // The registers that might be read before they are written, which a call must poison.
  LIST(operand) unwritten;
  uint64_t local_bytes, local_align;
  bool uses_stack;
  struct frame *spare_frames;
  // What the instructions point to.
  LIST(struct call *) calls;
  LIST(char *) messages;
};

// Decodes the function if this is its first use.
struct code *code_of(struct symbol *function);
void free_code(struct code *);

static inline uint64_t mask_of(struct type type) {
  return UINT64_MAX >> (64 - type.bits);
}

static inline uint64_t sign_of(struct type type) {
  return (uint64_t)(type.kind == SIGNED) << (type.bits - 1);
}

// To 64 bits, with zeros or the sign as the type says.
static inline uint64_t extend(struct type type, uint64_t value) {
  return ((value & mask_of(type)) ^ sign_of(type)) - sign_of(type);
}

// Values of an integer type compare as these do without a sign.
static inline uint64_t order_of(struct type type, uint64_t value) {
  return (value & mask_of(type)) ^ sign_of(type);
}
