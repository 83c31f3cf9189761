// SPDX-License-Identifier: GPL-3.0-or-later
// What the parts of the outliner share. emit/closure.h says what it does.
#ifndef OMP_LITE_FRAME_H
#define OMP_LITE_FRAME_H

enum passing {
  BY_VALUE,
  BY_ADDRESS,
  BY_ADDRESS_OF_COPY, // The variable stays in a register outside the region.
};

struct capture {
  tree decl;
  tree outside; // What the enclosing function has for it: a variable, or a pointer's target.
  tree inside;  // Likewise in the closure.
  tree local;   // The variable that is loaded from the record.
  tree field;
  enum passing passing;
  bool stays_in_record; // If so, `local` points to its field.
};

// A closure on its way to being a function.
struct frame {
  tree closure;
  frame *outer;
  tree function;
  tree host_version; // The function for its CLOSURE_HOST_VERSION.
  tree record_type;
  tree scope; // The innermost BLOCK around the closure.
  tree debug_variables;
  vec<tree> shown; // All the function's variables that a debugger may show.
  hash_set<tree> *written;
  hash_map<tree, unsigned> *index_of;
  vec<capture> captures;
};

// move.c
bool is_local(tree t);
// Whether it is a parameter, or a variable of a scope that has been met, of the user's function.
bool is_declared(tree decl);
frame *owner_of(tree decl);
// What stands for `decl` in the function that `f` becomes.
tree resolve(frame *f, tree decl);
// A variable of the closure that a debugger shows in the place of `decl`.
tree add_debug_local(frame *f, tree decl);

// debug.c
tree readable_name(tree symbol, tree named_after);
void nest_in_scope(const frame *f);
void note_value_exprs(tree variables);
void forget_value_exprs(void);
void show_variables(frame *f);

// function.c
tree declare_child(tree closure, tree named_after, location_t location);
void enter_child(tree child, location_t location);
// Notes a statement of the function being made.
void extend_child(location_t location);

// nested.c
void separate_nested_frames(gimple_seq body);
// For the closure being moved, which has a label that a nested function jumps to.
void receive_non_local_jumps(const frame *f, const function *host);

// pointers.c, restrict.c. A function's pointers are traced before anything is moved.
void trace_pointers(void);
void keep_restrict(const frame *f);
void forget_pointers(void);

// record.c
bool is_host_version(const frame *f);
void lay_out_record(frame *f);
gbind *unpack_record(const frame *f);
// Replaces the closure's tuple with the code that fills its record.
void complete_launch(const frame *f, gimple_stmt_iterator *tuple);

#endif
