// SPDX-License-Identifier: GPL-3.0-or-later
// Calls to GOMP_interop, for the interop directive and for the objects that dispatch makes.
#ifndef OMP_LITE_LOWER_CONSTRUCTS_INTEROP_H
#define OMP_LITE_LOWER_CONSTRUCTS_INTEROP_H

struct interop_call {
  tree device; // None for the default one.
  // The addresses of the objects to make, and for each its GOMP_INTEROP_* bits and preferences.
  auto_vec<tree> made, types, preferences;
  auto_vec<tree> used;      // Values.
  auto_vec<tree> destroyed; // Addresses.
  tree dependences;
  unsigned flags;
};

void add_interop_init(interop_call *call, tree object, bool target, bool targetsync,
                      tree preferences);
void emit_interop(const interop_call *call);
// The omp_interop_t that a clause names.
tree interop_object(struct clause *clause);

#endif
