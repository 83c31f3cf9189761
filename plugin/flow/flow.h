// SPDX-License-Identifier: GPL-3.0-or-later
// A function's accesses and dependences: the accesses in order (steps), how control moves between
// them (blocks), the objects that they touch (cells), and what each value depends on. Any stage can
// have a checked function traced, as the warnings do.
#ifndef OMP_LITE_FLOW_FLOW_H
#define OMP_LITE_FLOW_FLOW_H

// Why a value may not be the same for all the threads of a team, or all the iterations of a loop.
enum variation {
  ON_THREAD = 1 << 0,
  ON_INDEX = 1 << 1,    // That of a loop construct.
  ON_DATA = 1 << 2,     // Found by such an index, or random.
  SINGLES_OUT = 1 << 3, // Says whether such an index has some one value.
  OBSCURE = 1 << 4,
  LOADED = 1 << 5, // From shared memory, just now.
  COPIED = 1 << 6, // From there earlier, so perhaps under a lock.
};

// What stands between the start of a team's or loop's body and a block.
enum guard {
  IN_LOOP = 1 << 0,
  IN_BRANCH = 1 << 1,
  UNEVEN = 1 << 2,    // The test is not the same for all.
  RARE = 1 << 3,      // It looks for particular data.
  SELECTIVE = 1 << 4, // It may let only one thread or iteration through.
};

// What becomes of variation on its way from one value to another.
enum passage { UNCHANGED, AS_SUBSCRIPT, INTO_VARIABLE, AS_TEST, AS_LOOP_TEST };

// A node of the graph along which flags spread. NULL is a value that has none.
struct value {
  unsigned flags;
  struct use *uses;
};

enum step_effect {
  MAY_ACQUIRE = 1 << 0, // A lock.
  MAY_RELEASE = 1 << 1,
  WAITS_FOR_CHILDREN = 1 << 2,
  MAY_WAIT = 1 << 3,   // For any task.
  JOINS_TEAM = 1 << 4, // A barrier or worksharing construct, which all threads must meet.
  IF_UNIFORM = 1 << 5, // It is no lock if its arguments follow the index.
};

enum step_kind {
  READ,
  WRITE,
  MENTION, // May read.
  ESCAPE,  // May read or write, now or later.
  EVENT,   // Has only its effects.
};

struct step {
  enum step_kind kind;
  unsigned position;
  location_t location;
  region *in;
  struct block *within;
  tree expr;           // What is accessed, or the event's call or construct.
  struct cell *object; // The variable that `expr` is, or is a part of. NULL through a pointer.
  bool is_whole;
  tree stored;             // Or the increment itself.
  const clause *reduction; // If it is that which does the writing.
  value *address, *result;
  unsigned effects;
};

// A variable, in one of its lives: each construct that privatises it makes another.
struct cell {
  tree decl;
  region *owner;
  unsigned birth;
  unsigned *death;
  bool is_view;             // Stands, inside a team, for the variable that the team shares.
  bool is_behind;           // The object is what `decl` points to.
  bool is_counting_pointer; // A Fortran pointer that is a loop's variable. It has its own target.
  bool starts_unset;        // It is private or lastprivate, or declared here.
  bool is_iterator;
  bool escapes;
  unsigned writes;
  step *last_write;
  value *contents;
  value *bounds;             // Of an iterator.
  const region *surveyed_in; // The last question to reduces_into, and its answer.
  const char *reduced_by;
  vec<step *> accesses;
  vec<unsigned> changes; // The positions at which its own value is written, or may be.
};

struct block {
  unsigned number, first; // In the order of the source, and its first step's position.
  region *in;
  vec<block *> next, previous;
  tree test; // If true, control goes to next[0]. A switch has its statement here.
  value *tested;
  location_t location; // Of the test.
  // Set by order_blocks.
  bool is_live;
  unsigned rank;  // Rises along every path, except round a loop.
  block *joins;   // The immediate post-dominator.
  block *loop;    // The first block of the innermost loop around it.
  block *closing; // The last block of the loop that starts here.
  // Set by find_guards.
  value *control, *guards;
  vec<struct choice *> choices; // That decide whether it runs.
  vec<struct choice *> ways;    // Its own.
};

// One way out of a block that has several.
struct choice {
  block *from;
  unsigned way;
  step *meeting; // One that JOINS_TEAM, and is reached only this way.
};

struct extent {
  step *enter, *leave;
};

struct flow {
  vec<step *> steps;
  vec<block *> blocks; // The last is the function's end.
  vec<cell *> cells;
  vec<region *> constructs;
  bool is_unsure;       // Control can go where we cannot follow it.
  bool sets_one_thread; // With omp_set_num_threads.
};

extern flow traced;

// trace.c
void trace_function(tree body);
void forget_trace(void);
extent extent_of(const region *r);

// cells.c
cell *cell_of(tree decl, const region *in);
cell *declare_cell(tree decl, region *in, unsigned *death);
cell *bind_cell(region *r, const variable *v);
void forget_cells(void);
bool is_common_storage(const cell *c);
// Whether only teams run `r` at the same time, and each has its own copy of the variable.
bool is_own_to_each_racer(const cell *c, const region *r);
region *team_of(const region *r);
bool has_one_thread(const region *team);
// The index of the first access to `c` at or after `position`.
unsigned first_access_from(const cell *c, unsigned position);
unsigned count_changes(const cell *c, unsigned from, unsigned to);
// `expr` without conversions, and without what is done before its value is taken.
tree bare(tree expr);
enum { LONGEST_DEFINITION = 8 };
// The same, followed through private variables that are set only once. Updates `in` to match.
tree definition_of(tree expr, region **in);

// values.c
value *new_value(unsigned flags);
void add_flags(value *v, unsigned flags);
void connect(value *from, value *to, enum passage passage);
value *combine(value *a, value *b);
value *passed_on(value *v, enum passage passage);
unsigned flags_of(const value *v);

// calls.c
tree callee_of(tree call);
unsigned argument_count(tree call);
tree argument(tree call, unsigned index);
bool is_called(tree call, const char *name);
bool is_from_library(tree call);
// Whether it yields an element of its first argument, as operator[] does.
bool is_subscripting(tree call);
// What a call does with the object whose address is an argument.
enum step_kind use_of_argument(tree call, unsigned index);
bool asks_team_size(tree call);
unsigned variation_of_call(tree call);
unsigned effects_of_call(tree call, bool is_result_used);

// graph.c, guards.c
void order_blocks(void);
void find_guards(void);
bool is_counting_test(const block *b);
unsigned guards_of(const step *s);
// How many steps in [from, to) have the one effect.
unsigned count_effect(enum step_effect effect, unsigned from, unsigned to);
bool may_hold_lock(const step *s, const region *around);

// updates.c
bool is_update(const step *write);
// The operator of the reduction that `write` is a part of, in the user's language, if it is one.
const char *reduction_operator(const step *write);
// The test, if `write` is in `if (x > max) max = x`.
const block *extremum_test(const step *write);
// The operator, if all that `r` does with `c` is to reduce into it.
const char *reduces_into(cell *c, const region *r);

#endif
