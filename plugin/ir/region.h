// SPDX-License-Identifier: GPL-3.0-or-later
// The region tree: one node for each leaf construct of the function being compiled, with the
// sharing of every variable that it names or uses. analyse/ builds it and lower/ consumes it.
#ifndef OMP_LITE_IR_REGION_H
#define OMP_LITE_IR_REGION_H

#define FOR_EACH_CLAUSE(clause, r)                                                                 \
  for (tree clause = (r)->clauses; clause; (clause) = OMP_CLAUSE_CHAIN(clause))

enum directive {
#define DIRECTIVE(name, ...) DIR_##name,
#include "ir/directives.def"
#undef DIRECTIVE
  DIR_NONE
};

enum trait {
  NEW_TEAM = 1 << 0,    // Constructs inside it bind to no region outside it.
  HAS_DEFAULT = 1 << 1, // Gives a sharing to the variables that its clauses leave out.
  DEFERS = 1 << 2,      // Its body may run after the thread that met it has moved on.
  LOOPS = 1 << 3,
  WORKSHARES = 1 << 4, // Every thread or team meets it, so its originals must be shared.
  DIVIDES = 1 << 5,    // Its body runs on threads that the program cannot name.
  EXCLUDES = 1 << 6,   // Its body runs on one thread at a time.
  MOVES_DATA = 1 << 7,
};

enum sharing {
  SHARED = 1 << 0,
  PRIVATE = 1 << 1,
  FIRSTPRIVATE = 1 << 2,
  LASTPRIVATE = 1 << 3,
  LINEAR = 1 << 4,
  REDUCTION = 1 << 5,
  MAPPED = 1 << 6,
  DEVICE_ADDRESS = 1 << 7,
  THREADPRIVATE = 1 << 8,
  PRIVATISED = PRIVATE | FIRSTPRIVATE | LASTPRIVATE | LINEAR | REDUCTION,
};

enum reason { BY_CLAUSE, BY_PROPAGATION, PREDETERMINED, IMPLICIT, OPTIMISED };

// One variable, as one region sees it.
struct variable {
  tree decl;
  unsigned sharing;
  enum reason reason;
  bool used, written;
  bool is_iterator;       // An iteration variable of the region's loops, or a part of one.
  bool is_conditional;    // lastprivate(conditional:)
  bool is_scanned;        // Named by a scan directive.
  gomp_map_kind map_kind; // Of an implicit map.
  // The language's hooks find constructors and destructors on these.
  tree private_clause, first_clause, last_clause, linear_clause, reduction_clause, allocate_clause;
  struct copy *copy; // While the region is being lowered.
};

struct region {
  enum directive directive;
  tree stmt, clauses;
  location_t location;
  region *outer;
  region *inner; // The next leaf, if the directive is a combined one.
  unsigned depth;
  bool is_combined; // With the construct in its body.
  bool is_invalid;  // It or a construct around it is misplaced, and that has been reported.
  bool is_cancellable;
  bool ends_region; // Nothing follows it in its parallel region, whose end can be its barrier.
  region *teams, *other_construct;  // The first of each directly inside it.
  region *ordered_block, *doacross; // The first `ordered` of each form that binds to it.
  bool may_synchronise;             // Its body has calls, volatile accesses or the like.
  bool tracks_assignments;          // It or a region around it has a conditional lastprivate.
  bool follows_all_siblings;        // In place of omp_all_memory, for a libgomp without it.
  bool scan_is_exclusive;
  omp_clause_bind_kind binding; // Of a `loop`.
  unsigned children;            // Constructs directly inside it.
  unsigned load;                // If it has a function of its own: see is_crowded.
  unsigned position;            // Among its parent's, from 1.
  tree result_marks;            // Of a `target`: its items, each with its mark in the site.
  splay_tree by_decl;
  vec<variable *> variables; // In order of first mention.
  struct lowering *lowering; // While the region is being lowered.
};

// Whether the code may use our runtime's fast paths, and not only libgomp's entry points.
extern bool use_lite_runtime;

// Zeroed memory that lasts until forget_regions.
void *allocate_for_function(size_t size);
#define NEW(type) ((type *)allocate_for_function(sizeof(type)))

region *new_region(enum directive directive, tree stmt, location_t location, region *outer);
region *region_of(tree stmt);
bool has_regions(void);
const vec<region *> &all_regions(void);
void forget_regions(void);

// Whether it is one of GCC's statements for a directive, with or without a row in our table.
bool is_directive(tree stmt);
enum directive directive_of(tree stmt);
const char *spelling(enum directive directive);
const char *spelling(const region *r); // As the user wrote it.
bool has_trait(const region *r, unsigned traits);
unsigned barred_traits(const region *r);
tree *body_slot(const region *r);

bool is_known_clause(tree clause);
unsigned clause_sharing(tree clause);
bool is_evaluated_operand(tree clause, int operand);
tree find_clause(const region *r, omp_clause_code code);
tree clause_operand(const region *r, omp_clause_code code);
// Whether `operand` is a variable that the construct's uses_allocators clause sets.
bool is_own_allocator(const region *r, tree operand);
// The variable of a list item, which may be an array section.
tree clause_variable(tree clause);

// GCC's time on a function grows faster than its loops and live variables do. Past this many loop
// and worksharing constructs and tasks, or reductions on one, they are lowered to the least code.
enum { CROWD = 128 };
// Whether that is so in the function that `r`'s body goes into. With no `r`, in the user's own.
bool is_crowded(const region *r);
// Counts a finished construct towards that.
void add_load(region *r);

// The leaf before `r` in its combined directive, if any.
region *combined_outer(const region *r);
// The loop leaf whose chunks `r` divides further, if any.
region *composite_outer(const region *r);
// The statement with the loop headers that `r` works on: that of its innermost leaf.
tree loop_statement(const region *r);
// A loop statement's levels, and after them the loops that a transformation has put in its body.
int iterator_count(tree loop);
tree stepped_variable(tree loop, int level);
// The variable that the user wrote for a level: not the counter that a front end put in its place.
tree written_iterator(tree loop, int level);

variable *find_variable(const region *r, tree decl);
variable *add_variable(region *r, tree decl, unsigned sharing, enum reason reason);
// Whether the object is what `decl` points to: a C++ reference or a Fortran dummy argument.
bool by_reference(tree decl);
tree object_type(tree decl);
// The variable that holds the length of a Fortran deferred-length string, if `decl` is one.
tree hidden_length(tree decl);
// The type of the string, or of each string, that an allocatable or pointer holds.
tree allocated_string_type(tree decl);
bool is_in_coroutine_frame(tree decl);

#endif
