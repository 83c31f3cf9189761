// SPDX-License-Identifier: GPL-3.0-or-later
// A note is how Fortran text carries a marker of front/marker.h past the parser:
//
//   SCOPE(omp_lite_note_7 => 0)
//     SCOPE(omp_lite_operand => (n + 1))
//     END
//   END
//
// Each SCOPE is an ASSOCIATE construct inside another, which gets its variable a BIND_EXPR of its
// own. That needs no declaration, takes any type, and may stand in a pure procedure. What the
// parser need not see stays in a table, under the number in the name. The user's statements stay
// outside: gfortran would take a variable that is first named in there to be local.
#ifndef OMP_LITE_FORTRAN_FRONT_NOTE_H
#define OMP_LITE_FORTRAN_FRONT_NOTE_H

#include "front/marker.h"

#define NOTE_PREFIX "omp_lite_note_"
#define SCOPE_NAME "omp_lite_scope"
#define OPERAND_NAME "omp_lite_operand"
#define TRAITS_NAME "omp_lite_traits"
#define TEXT_NAME "omp_lite_text"
// In the closed form of an induction.
#define FIRST_NAME "omp_lite_first"
#define STEP_NAME "omp_lite_step"
#define NUMBER_NAME "omp_lite_number"

enum note_role {
  NOTE_STATEMENT, // The marker takes its place. A `name` is its first operand, and the `variables`
                  // its last.
  NOTE_LOOPS,     // First in the body of a nest: a transformation, or the `collapse` above one.
  NOTE_BOUNDS,    // Likewise: the variable, bounds and step of loop number `index`.
  NOTE_DECLARED,  // The allocator and the alignment of the local variable `name`.
  NOTE_ALLOCATED, // The same, for an object of the ALLOCATE statement that follows.
  NOTE_ALLOCATED_END,
  NOTE_BRANCH, // The statements up to the next are a variant of a metadirective, or a fused body.
  NOTE_LAST_BRANCH_END,
  NOTE_INDUCTION,   // The first value and the step of induction number `index`. It has a `count` if
                    // the program declares it.
  NOTE_CLOSED_FORM, // It sets the variable of that. Its `count` is a closed_form_use.
  NOTE_TEAM_SIZE,   // For the next `parallel`. Any message is apart from the other operands.
  NOTE_TEAMS_IF,    // For the next `teams`. With no operand, the condition is that of its `target`.
  NOTE_ORDERING,    // The `max` or `min` of the next `atomic` was written as a comparison.

  // These are about the next directive.
  NOTE_CLAUSE,    // It gets the marker as an item of `depend`.
  NOTE_ALLOCATOR, // Its operands are the variable and the memory space. A BLOCK may have traits.
  NOTE_PRESENT,   // It holds a directive with just the items that are `present`. Those come first.
  NOTE_INOUTSET,  // Its first `count` dependences are of that kind.
  NOTE_ALIGNMENT, // For `name` in the `allocate` clauses of its `count` leaves.
  NOTE_MAPPER,    // The type `name` has a default mapper, which all but the `variables` lack.
  NOTE_UPDATE,    // It is a `target update`.
  NOTE_DEVICE_ADDRESSES, // The first `count` items of its `is_device_ptr` have device addresses.
  NOTE_REPEATED,         // Its loops go over the items of a clause called `name`.
  NOTE_DEPENDENCE,       // It has one more, of the kind `name`, on the item of a twin directive.
  NOTE_SECTION,          // Its `count` leaves reduce only this part of the array `name`.
  NOTE_NO_ITEMS,         // Those that it is written with are only for the parser.
  NOTE_FIRST_TEAM,       // No other team runs it.
};

enum closed_form_use { AT_START_OF_CHUNK, IN_EACH_ITERATION, AFTER_LAST_ITERATION };

// A row of a context selector. A score, and a property that is null, are the next operands.
struct noted_trait {
  const char *set, *name, *property;
  bool has_score;
};

struct note {
  note_role role;
  marker_tag tag;
  location_t location;
  // NOTE_LOOPS: it applies to `count` loops, from this one of the nest as written.
  // NOTE_BRANCH: which variant it is, and how many variables the statements save.
  int index, count;
  vec<noted_trait> traits;
  const char *name; // For `dispatch`, it is that of the procedure called.
  vec<const char *> variables;
  gomp_map_kind map_kind; // These are for NOTE_REPEATED.
  bool is_present, may_be_one_run;
};

// An `allocate` directive for a module's variable or, with no module, for a common block.
struct static_allocation {
  const char *module, *name;
  unsigned alignment;
};
const vec<static_allocation> &static_allocations(void);

// One that is `groupprivate`. The name of its module or procedure is empty for the main program.
struct group_variable {
  const char *unit, *name;
  location_t location;
};
const vec<group_variable> &group_variables(void);

// An external one has a symbol, and no module.
struct named_procedure {
  const char *module, *name, *symbol;
};
struct named_variant {
  named_procedure base, variant;
  location_t location;
  vec<noted_trait> traits;
  vec<long> operands; // Of the traits.
  long pointers;      // A bit for each argument that needs a device pointer.
  int kept;           // How many arguments the base has.
  vec<int> appended;  // The interop types of each.
  long by_value;      // A bit for each of those that the variant takes so.
};
const vec<named_variant> &named_variants(void);

// Whether the planner has chosen a runtime that has more than libgomp's entry points.
extern bool fortran_has_extensions;

// Null unless this is the name of a note's variable.
const note *find_note(const char *name);

#endif
