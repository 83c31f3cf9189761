// SPDX-License-Identifier: GPL-3.0-or-later
// Both ends of the way by which values reach a closure, as they look in SSA form.
#ifndef OMP_LITE_PASSES_RECORDS_H
#define OMP_LITE_PASSES_RECORDS_H

struct constant {
  HOST_WIDE_INT offset; // In what the closure's first parameter points to.
  tree value;
  bool is_worth_a_clone;
};

bool is_joined_closure(tree decl);
// The object, if `address` is written as the address of one.
tree pointee_of(tree address);
// Lists by offset what `record` is sure to hold at `call`, which is in the current function.
void read_stores(gimple *call, tree record, vec<constant> *stores);

// Which argument of `call` is the closure, if it hands that to the runtime. Otherwise -1.
int closure_argument(const gimple *call, tree closure);
// Lists by offset the constants that `call`, in the current function, gives to the closure.
void read_constants(gimple *call, tree closure, vec<constant> *constants);
tree constant_at(const vec<constant> &constants, HOST_WIDE_INT offset);
// Its first parameter, if it uses that.
tree record_of(cgraph_node *closure);
// Fails if the closure does anything with its record but load whole fields.
bool find_loads(cgraph_node *closure, HOST_WIDE_INT offset, vec<gimple *> *loads);
// The offset that a statement loads a whole field or word from, or -1.
HOST_WIDE_INT offset_loaded(gimple *stmt, tree closure, tree record);

// borrowed.c. `takers` are all the statements that take the variable's address.
bool is_only_lent(tree variable, const vec<gimple *> &takers, tree record);

#endif
