// SPDX-License-Identifier: GPL-3.0-or-later
// -fplugin-arg-omp-explain. Each stage says here what it has decided about a construct, and it is
// all printed when the file has been compiled. Without the option every call returns at once.
#ifndef OMP_LITE_EXPLAIN_H
#define OMP_LITE_EXPLAIN_H

struct region;

// Stands for a leaf construct until the file is finished, so also after its region is gone. Zero
// stands for none, and what is said of it is dropped.
typedef unsigned construct_id;

enum passed {
  PASSED_BY_VALUE,
  PASSED_BY_ADDRESS,
  PASSED_BY_ADDRESS_OF_COPY,
  PASSED_AS_RESTRICT, // By value, and still `restrict` inside.
  PASSED_AS_CONSTANT,
  PASSED_AS_STATIC, // It has a fixed address, so need not be.
};

void start_explaining(const char *plugin_name);
// Records the current function's regions, once they have been analysed.
void explain_function(void);
construct_id construct_of(const region *r);

// How the construct's closure gets `decl`, which may be a variable of the compiler's: those are
// left out. A later call overrides an earlier one.
void explain_passing(construct_id construct, tree decl, enum passed how);

// For what is found when the variable is no longer known: `field` is where `decl` travels.
void explain_field(construct_id construct, tree decl, tree field);
// The closure now has `constant` for the field: if `in_clone`, only in one of its versions.
void explain_constant(tree field, tree constant, bool in_clone);

// These take printf's formats, not GCC's. Write a phrase, with no capital or full stop.
// Follows "schedule: ", as in "static, one block for each thread".
void explain_schedule(construct_id construct, const char *format, ...) ATTRIBUTE_PRINTF_2;
// Follows "optimised: ", as in "no barrier at the end, because the region ends there".
void explain_optimised(construct_id construct, const char *format, ...) ATTRIBUTE_PRINTF_2;
// Follows "not optimised: ", as in "'a' loses 'restrict', because 'p' may point into it".
void explain_missed(construct_id construct, const char *format, ...) ATTRIBUTE_PRINTF_2;

// What the user calls `decl`, or NULL if it is the compiler's own.
const char *user_name(tree decl);

#endif
