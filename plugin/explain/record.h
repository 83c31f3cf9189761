// SPDX-License-Identifier: GPL-3.0-or-later
// What is known of each construct. It holds no trees, so it outlives the functions.
#ifndef OMP_LITE_EXPLAIN_RECORD_H
#define OMP_LITE_EXPLAIN_RECORD_H

struct variable_record {
  const char *name;
  location_t declared;
  const char *sharing, *origin, *reason;
  bool is_passed;
  enum passed passed;
  const char *constant;
};

enum remark_kind { SCHEDULE, OPTIMISED_AWAY, MISSED };

struct remark {
  enum remark_kind kind;
  const char *text;
};

// A directive as the user wrote it: all the leaves of a combined one share a record.
struct directive_record {
  const char *spelling, *function;
  location_t location;
  unsigned number;
  directive_record *outer;
  vec<variable_record> variables;
  vec<remark> remarks;
};

#endif
