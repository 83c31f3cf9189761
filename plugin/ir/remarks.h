// SPDX-License-Identifier: GPL-3.0-or-later
// What the stages and passes have to say about a construct. It is kept, as text, until the file is
// finished, and explain/ then prints it. Unless that is wanted, every call here returns at once.
#ifndef OMP_LITE_IR_REMARKS_H
#define OMP_LITE_IR_REMARKS_H

// How a closure gets a variable.
enum passed {
  PASSED_BY_VALUE,
  PASSED_BY_ADDRESS,
  PASSED_BY_ADDRESS_OF_COPY,
  PASSED_AS_RESTRICT, // By value, and still `restrict` inside.
  PASSED_AS_CONSTANT,
  PASSED_AS_STATIC, // It has a fixed address, so need not be.
};

struct captured_variable {
  const char *name;
  bool is_temporary; // The compiler's own, and only named after the user's.
  bool is_pointer;
};

struct known_constant {
  const char *text;
  bool is_address;
  const char *referent; // The constant at that address, if there is one.
  bool is_literal;      // That is no variable, but how Fortran passes a number.
  bool is_in_clone;     // Only one version of the closure has it.
};

enum remark_kind { OPTIMISED_REMARK, MISSED_REMARK, PASSING_REMARK, CONSTANT_REMARK };

struct remark {
  construct_id construct;
  enum remark_kind kind;
  const char *text;
  captured_variable variable;
  enum passed passed;
  known_constant constant;
};

void start_keeping_remarks(void);
const vec<remark> &all_remarks(void);

// These take printf's formats, not GCC's. Write a phrase, with no capital or full stop.
// Follows "optimised: ", as in "no barrier at the end, because the region ends there".
void remark_optimised(construct_id construct, const char *format, ...) ATTRIBUTE_PRINTF_2;
// Follows "not optimised: ", as in "'a' loses 'restrict', because 'p' may point into it".
void remark_missed(construct_id construct, const char *format, ...) ATTRIBUTE_PRINTF_2;

// For the passes, which know only the function that a closure has become, or a clone of it.
void remark_function(construct_id construct, tree function);
construct_id construct_of_function(tree function); // 0 if there is none.

// A later one overrides an earlier one.
void remark_passing(construct_id construct, tree decl, enum passed how);
// For what is found when the variable is no longer known: `field` is where `decl` travels.
void remark_field(construct_id construct, tree decl, tree field);
// The closure now has `constant` for the field: if `in_clone`, only in one of its versions.
void remark_constant(tree field, tree constant, bool in_clone);

#endif
