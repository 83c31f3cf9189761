// SPDX-License-Identifier: GPL-3.0-or-later
// Which of a function's statements may run before which, while its closures are still in place and
// there is no control-flow graph. Statements are numbered in the order of the text.
#ifndef OMP_LITE_OUTLINE_ORDER_H
#define OMP_LITE_OUTLINE_ORDER_H

struct index_range {
  unsigned first, end;
};

void number_statements(gimple_seq body);
void forget_statements(void);
const vec<gimple *> &numbered_statements(void);
index_range range_of_closure(tree closure);

// The first statement that may run after, or at the same time as, the one at `position`.
unsigned earliest_after(unsigned position);

// A scalar is in memory if the function takes its address anywhere. But until that has happened it
// is as good as a register: nothing else can read or change it. These are the ones that start so.
const vec<tree> &late_exposed_variables(void);
// The first statement at which something else may reach it. For any other variable, that is 0.
unsigned exposed_from(tree decl);

#endif
