// SPDX-License-Identifier: GPL-3.0-or-later
// The loops that a construct applies to, as they were written.
#ifndef OMP_LITE_IR_LOOP_H
#define OMP_LITE_IR_LOOP_H

#include "emit/trips.h"

// for (variable = lower; variable test upper; variable += step)
struct loop_header {
  tree variable;
  loop_bound lower, upper;
  tree_code test;
  tree step;
  bool subtracts;
  location_t start_location, test_location;
};

// A front end steps a counter of its own in the place of a C++ iterator, and of some Fortran
// variables. The body then starts by setting the user's variable from it.
struct iteration_variable {
  tree stepped, written;
  tree position;       // For a C++ iterator: the count that it has been moved to.
  tree range_variable; // Of a range-based loop.
};

struct loop_nest {
  tree pre_body;            // What the front end computes for the headers.
  vec<loop_header> headers; // The outermost first.
  // One for each header, and then those of any loops that a transformation has put in the body.
  vec<iteration_variable> variables;
  unsigned generated; // How many more headers a transformation in the body has yet to supply.
};

// The name of the variable in `flag = is_full, loops`, where `loops` are those of a tile. That
// means the same if lowering makes a version of them for each value.
#define FULL_TILE_FLAG "tile.is_full"

loop_nest *new_loop_nest(void);
bool is_rectangular(const loop_nest *nest);

#endif
