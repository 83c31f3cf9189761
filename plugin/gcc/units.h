// SPDX-License-Identifier: GPL-3.0-or-later
// The vector units that a processor may have beyond those that a file is compiled for.
#ifndef OMP_LITE_GCC_UNITS_H
#define OMP_LITE_GCC_UNITS_H

struct vector_unit {
  const char *name;
  const char *suffix; // Of a version's symbol.
  const char *target; // As the attribute of that name takes it.
  unsigned bytes;
  HOST_WIDE_INT isa_flags; // GCC's bits for what `target` lists.
  unsigned features;       // The same, as processor_features has them.
};

// Narrowest first, and then one with no name.
extern const vector_unit vector_units[];

// The widest vector that is passed and aligned in the same way with every unit.
enum { COMMON_VECTOR_BYTES = 16 };

// Whether the current function's options leave the unit out, but neither forbid it nor would
// round differently with it.
bool may_add_unit(const vector_unit *unit);

// A variable with the processor's features. It is zero until the module's first constructors run.
tree processor_features(void);

// While this is on, GCC gives no warning and uses no gather instruction.
void compile_as_version(bool is_on);

#endif
