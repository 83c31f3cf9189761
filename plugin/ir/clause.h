// SPDX-License-Identifier: GPL-3.0-or-later
// Clauses. One with a list is read as a clause for each item.
#ifndef OMP_LITE_IR_CLAUSE_H
#define OMP_LITE_IR_CLAUSE_H

enum clause_kind {
#define CLAUSE(name, ...) CLAUSE_##name,
#include "ir/clauses.def"
#undef CLAUSE
};

// Which of `item`, `value` and `second` a kind of clause may have. An early one is evaluated once,
// before the construct and outside it.
enum operand {
  HAS_ITEM = 1 << 0,
  HAS_VALUE = 1 << 1,
  HAS_EARLY_VALUE = 1 << 2,
  HAS_SECOND = 1 << 3,
  HAS_EARLY_SECOND = 1 << 4,
};

enum modifier {
  MOD_CONDITIONAL = 1 << 0,
  MOD_INSCAN = 1 << 1,
  MOD_TASK = 1 << 2,
  MOD_ANCESTOR = 1 << 3,
  MOD_STRICT = 1 << 4,
  MOD_UNCONSTRAINED = 1 << 5,
  MOD_MONOTONIC = 1 << 6,
  MOD_NONMONOTONIC = 1 << 7,
  MOD_PRESENT = 1 << 8,
  MOD_TARGET = 1 << 9,
  MOD_TARGETSYNC = 1 << 10,
  MOD_SAVED = 1 << 24,
  // The user does not write these: they are what the front end knows.
  MOD_IMPLICIT = 1 << 11,       // No clause of the user's says this.
  MOD_FOR_ITERATOR = 1 << 12,   // The item is a C++ iterator of the construct's loops.
  MOD_NO_COPY_IN = 1 << 13,     // linear: the loop's header gives the first value.
  MOD_NO_COPY_OUT = 1 << 14,    // linear: the last value is of no use.
  MOD_USES_ORIGINAL = 1 << 15,  // reduction: the initialiser mentions omp_orig.
  MOD_MAY_BE_EMPTY = 1 << 16,   // map: a section that may have no elements.
  MOD_ONLY_FOR_HOOKS = 1 << 17, // map: it moves nothing itself.
  MOD_AS_DEPEND = 1 << 18,      // doacross: spelled, and with the rules, as before OpenMP 5.2.
  MOD_APPLIED = 1 << 19,        // sizes: the loops within a tile are transformed further.
  // Of a reduction. The user may say either, and checking finds the first where it is evident.
  MOD_PRIVATE_ORIGINAL = 1 << 20,
  MOD_SHARED_ORIGINAL = 1 << 21,
  MOD_FALLBACK = 1 << 22,   // dyn_groupprivate: the program is to go on without the memory.
  MOD_ONLY_WARNS = 1 << 23, // num_threads: it is strict, with severity(warning).
};

enum schedule_kind { STATIC_SCHEDULE, DYNAMIC_SCHEDULE, GUIDED_SCHEDULE, RUNTIME_SCHEDULE };

enum binding { BIND_THREAD, BIND_PARALLEL, BIND_TEAMS };

enum device_type { ANY_DEVICE, HOST_ONLY, NOT_HOST };

enum default_sharing {
  DEFAULT_UNSPECIFIED,
  DEFAULT_SHARED,
  DEFAULT_NONE,
  DEFAULT_PRIVATE,
  DEFAULT_FIRSTPRIVATE,
  DEFAULT_PRESENT,
};

enum default_map {
  DEFAULTMAP_DEFAULT,
  DEFAULTMAP_ALLOC,
  DEFAULTMAP_TO,
  DEFAULTMAP_FROM,
  DEFAULTMAP_TOFROM,
  DEFAULTMAP_PRESENT,
  DEFAULTMAP_PRIVATE,
  DEFAULTMAP_FIRSTPRIVATE,
  DEFAULTMAP_NONE,
};

enum variable_category {
  CATEGORY_ALL,
  CATEGORY_SCALAR,
  CATEGORY_AGGREGATE,
  CATEGORY_ALLOCATABLE,
  CATEGORY_POINTER,
};

enum dependence_type {
  DEPEND_IN,
  DEPEND_INOUT, // Also `out`, which means the same.
  DEPEND_MUTEXINOUTSET,
  DEPEND_INOUTSET,
  DEPEND_DEPOBJ,
};

// One variable of an `iterator` modifier. The items of one clause have the same variables.
struct clause_iterator {
  tree variable, begin, end, step;
  tree written_step; // Has the sign that `step` may have lost.
  clause_iterator *next;
};

// One element of a sink's vector. For a Fortran loop with a counter, the offset is a quotient.
struct sink_term {
  tree variable, offset;
  bool subtracts;
  sink_term *next;
};

struct reduction_operator {
  tree_code code; // ERROR_MARK if it has a name of the user's.
  // The front end supplies the code of a user-defined operator, and of any on a Fortran array. In
  // it `outer` is omp_out or omp_orig, and `inner` is omp_in or omp_priv.
  tree initialiser, combiner, outer, inner;
  gimple_seq lowered_initialiser, lowered_combiner;
};

struct clause {
  enum clause_kind kind;
  location_t location;
  clause *next;
  tree item, value, second;
  unsigned modifiers;
  clause_iterator *iterators;
  union {
    enum directive applies_to; // if: DIR_NONE unless it names one.
    schedule_kind schedule;
    enum binding binding;
    enum device_type device_type;
    enum default_sharing default_sharing;
    unsigned proc_bind; // An omp_proc_bind_t.
    gomp_map_kind map_kind;
    dependence_type dependence;
    reduction_operator *reduction;
    tree step_past_end; // lastprivate, linear: code that gives an iterator its final value.
    struct {
      default_map behaviour;
      variable_category category;
    } defaultmap;
    struct {
      doacross_kind kind;
      sink_term *terms;
    } doacross;
  };
  variable_category category; // Of the variables that a `default` is for.
  tree node; // GCC's own. The language's hooks find constructors and destructors on it.
};

#define FOR_EACH_CLAUSE(name, r)                                                                   \
  for (struct clause *name = (r)->clauses; name; (name) = (name)->next)

clause *new_clause(enum clause_kind kind, location_t location);
void add_clause(region *r, clause *added);
void remove_clauses(region *r, enum clause_kind kind);
clause *find_clause(const region *r, enum clause_kind kind);
// Null if there is no such clause, or it has no value.
tree clause_value(const region *r, enum clause_kind kind);
bool has_modifier(const clause *c, unsigned modifiers); // False if there is no clause.
const char *clause_name(enum clause_kind kind);
const char *clause_name(const clause *c);
unsigned clause_sharing(const clause *c);
bool has_operand(enum clause_kind kind, unsigned operands);
// Lists the slots of the operands that are evaluated before the construct.
void list_early_operands(const region *r, vec<tree *> *slots);
// The variable of a list item, which may be an array section.
tree clause_variable(const clause *c);
// How many elements the array section of a reduction has.
tree section_length(tree item);
// Whether `value` is a variable that the construct's uses_allocators clause sets.
bool is_own_allocator(const region *r, tree value);
bool names_all_memory(const clause *dependence);

#endif
