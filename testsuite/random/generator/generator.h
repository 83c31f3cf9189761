// A seeded generator of OpenMP programs that are valid, free of races, and compute what they
// compute with the directives ignored.
//
// A program is a few *regions*. A region is a chain of directives (chain.c), the loop nest that the
// last one may take (nest.c), variables that each play one role (variable.c), and a body, which may
// hold another region (region.c). Each run of a body hashes all it can see into a *key* and feeds
// that to the variables; after the region, the variables are hashed into the enclosing key. The
// outermost key is the program's result. Some programs are a few *kernels* instead (kernel.c).
//
// A seed names the same program everywhere, so no expression may draw two random numbers in an
// order that C leaves open.

#ifndef GENERATOR_H
#define GENERATOR_H

#include <stdbool.h>
#include <stdint.h>

extern bool only_openmp_5_0;   // What GCC 11 parses, and the loop transformations.
extern bool always_transforms; // Each outermost region has a transformed nest.

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))
#define PICK(array) ((array)[below(LENGTH(array))])
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

typedef unsigned __int128 u128;

// random.c

void seed_random(uint64_t seed);
u128 up_to(u128 most);
int below(int limit);
int between(int least, int most);
bool chance(int percent);

// text.c

// Strings from format() and fresh_name() last until the next reset_text().
void reset_text(void);
PRINTF_LIKE const char *format(const char *pattern, ...);
const char *fresh_name(const char *stem);
// An int for a clause, as a constant or hidden from the compiler.
const char *clause_number(int value);
PRINTF_LIKE void line(const char *pattern, ...);
PRINTF_LIKE void open_block(const char *pattern, ...);
void close_block(void);
void begin_directive(void);
PRINTF_LIKE void word(const char *pattern, ...);
void end_directive(void);

// nest.c

enum { MAX_DEPTH = 4, MAX_STACKED = 3 };

struct iterator_type {
  const char *name;
  int bits;
  bool is_signed;
  const char *array; // what a pointer points into; NULL for integers
};

// Values are held as *positions*: distances from the type's least value. One unsigned arithmetic
// then serves every type.
struct loop {
  const struct iterator_type *type;
  const char *name;
  u128 first, bound, step;
  bool descends, inclusive;
  int trips;                      // in a rectangular nest
  int outer;                      // in a non-rectangular nest, the loop that the bounds follow
  int first_factor, bound_factor; // how fast they follow it
  bool declared_before;
  const char *header;
  const char *transformations[MAX_STACKED]; // those above it, the nearest first
  int stacked;
};

struct nest_limits {
  int iterations;
  bool rectangular;
  bool room_before_first; // one step back from the first value stays in range
  bool local_iterators;
};

struct nest {
  struct loop loops[MAX_DEPTH];
  int depth;
  int collapsed; // how many loops the directive takes
  int iterations;
  bool rectangular;
  bool has_empty_loop;
  bool is_transformed, is_reversed;
};

void plan_nest(struct nest *nest, struct nest_limits limits);
void declare_nest(struct nest *nest);
void open_nest(const struct nest *nest);
void close_nest(const struct nest *nest);
void mix_iterator(const struct loop *loop, const char *key);
// An expression for the number of the loop's current iteration, in a rectangular nest.
const char *logical_index(const struct loop *loop);

// transform.c

// Also changes how many loops the directive takes.
void plan_transformations(struct nest *nest);
void write_transformations(const struct loop *loop);

// chain.c

enum leaf {
  TARGET = 1 << 0,
  TEAMS = 1 << 1,
  DISTRIBUTE = 1 << 2,
  PARALLEL = 1 << 3,
  SCOPE = 1 << 4,
  FOR = 1 << 5,
  SECTIONS = 1 << 6,
  SINGLE = 1 << 7,
  MASKED = 1 << 8,
  MASTER = 1 << 9,
  TASKGROUP = 1 << 10,
  TASKLOOP = 1 << 11,
  TASK = 1 << 12,
  LOOP = 1 << 13,
  SIMD = 1 << 14,
  LOOP_LEAVES = DISTRIBUTE | FOR | TASKLOOP | LOOP | SIMD,
};

enum { MAX_DIRECTIVES = 6 };

// Directives nested directly in one another. Each is a set of leaves: several if it is combined.
struct chain {
  unsigned directives[MAX_DIRECTIVES];
  int length;
  unsigned leaves;
};

// What surrounds a region, however far out.
struct surroundings {
  unsigned leaves;
  bool concurrent; // order(concurrent) or loop
};

void plan_chain(struct chain *chain, struct surroundings around);
void name_directive(unsigned leaves);

// variable.c

enum role {
  INPUT,       // only read; shared or firstprivate
  SCRATCH,     // private
  LAST,        // lastprivate
  ROUND_TRIP,  // firstprivate and lastprivate, only read
  CONDITIONAL, // lastprivate(conditional:)
  LINEAR,
  REDUCTION,
  ATOMIC,
  CRITICAL,
  SEQUENCE, // depends on the order of updates: ordered, or depend(inout:)
  ROLE_COUNT,
};

enum shape { SCALAR, ARRAY, VLA, SECTION, POINTER_SECTION };

struct variable {
  const char *name;
  enum role role;
  enum shape shape;
  const struct value_type *type;
  const struct operation *operation;
  int initial, step;
  bool inherited; // declared and observed by an enclosing region
  const char *clauses[MAX_DIRECTIVES];
};

enum { MAX_VARIABLES = 12 };

enum dependence { INDEPENDENT, ORDERED, DOACROSS, SCAN };

struct region {
  struct surroundings around;
  struct chain chain;
  struct nest nest; // of depth 0 where there is none
  enum dependence dependence;
  bool concurrent, nogroup, has_inner_region;
  struct variable variables[MAX_VARIABLES];
  int variable_count;
  const char *outer_key;
  const char *table; // the results of a scan or a doacross loop
};

void plan_variables(struct region *region, const struct region *outer);
void declare_variable(const struct variable *variable);
void read_variable(const struct variable *variable, const char *key);
void update_variable(const struct region *region, const struct variable *variable, const char *key);
void observe_variable(const struct region *region, const struct variable *variable);

// sharing.c

bool can_play(const struct region *region, enum role role);
void choose_sharing(const struct region *region, struct variable *variable,
                    const char *operator_name);

// clause.c

// Returns whether the directive was given nowait.
bool write_directive(const struct region *region, int index);

// dependence.c

void declare_table(struct region *region);
void write_scan_body(const struct region *region);
void write_doacross_step(const struct region *region, const char *key);
void observe_table(const struct region *region);

// kernel.c

void write_kernel(const char *key);
// shapes.c
void write_shape(void);

// region.c

void write_region(const struct region *outer, const char *outer_key);
// Declares a key that depends on the enclosing one and on the current iteration.
const char *declare_key(const struct region *region);

#endif
