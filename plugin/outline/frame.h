// SPDX-License-Identifier: GPL-3.0-or-later
// What the parts of the outliner share. outline.h says what it does.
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
  tree record_type;
  tree debug_variables;
  hash_set<tree> *written;
  hash_map<tree, unsigned> *index_of;
  vec<capture> captures;
};

// function.c
tree declare_child(tree closure, tree named_after, location_t location);
void enter_child(tree child, location_t location);

// record.c
void lay_out_record(frame *f);
gbind *unpack_record(const frame *f);
// Replaces the closure's tuple with the code that fills its record.
void complete_launch(const frame *f, gimple_stmt_iterator *tuple);

#endif
