// SPDX-License-Identifier: GPL-3.0-or-later
// The rules on where a construct, or a call to the OpenMP library, may stand.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/rules.h"

bool is_new_complaint(location_t location, tree decl) {
  static hash_set<int_hash<uint64_t, 0>> *made = new hash_set<int_hash<uint64_t, 0>>;
  return !made->add((uint64_t)DECL_UID(decl) << 32 | location);
}

// Each rule returns whether `r` keeps it, and otherwise reports it through this.
static bool misplaced(const region *r, const region *culprit, const char *complaint) {
  auto_diagnostic_group group;
  error_at(r->location, "%qs %s", spelling(r), complaint);
  if (culprit)
    note_enclosing(culprit);
  return false;
}

static bool misplaced_in(const region *r, const region *culprit, const char *closeness) {
  auto_diagnostic_group group;
  error_at(r->location, "%qs cannot be %s inside %qs", spelling(r), closeness, spelling(culprit));
  note_enclosing(culprit);
  return false;
}

// A scan or a section is part of the construct around it.
static const region *whole_construct(const region *r) {
  return r && (r->directive == DIR_SCAN || r->directive == DIR_SECTION) ? r->outer : r;
}

static bool is_concurrent(const region *r) {
  return r->directive == DIR_LOOP || (find_clause(r, CLAUSE_ORDER) && !r->is_combined);
}

static bool is_reverse_offload(const region *r) {
  return r->directive == DIR_TARGET && has_modifier(find_clause(r, CLAUSE_DEVICE), MOD_ANCESTOR);
}

static bool fits_in_simd(const region *r, const region *simd) {
  if (r->directive == DIR_ORDERED && is_concurrent(simd))
    return misplaced(r, simd, "cannot be used in a loop whose iterations may run concurrently");
  if (r->directive == DIR_ORDERED && find_clause(r, CLAUSE_SIMD)) {
    const region *threads = combined_outer(simd);
    if (find_clause(r, CLAUSE_THREADS) && (!threads || threads->directive != DIR_FOR))
      return misplaced(r, simd, "with both threads and simd needs a worksharing simd loop");
    return true;
  }
  return r->directive == DIR_ATOMIC || r->directive == DIR_SIMD || r->directive == DIR_LOOP ||
         misplaced_in(r, simd, "nested");
}

// Its threads are no team of OpenMP's.
static bool fits_in_bare_kernel(const region *r) {
  return r->directive == DIR_ATOMIC || r->directive == DIR_SIMD ||
         misplaced(r, r->outer, "cannot be used in a kernel with ompx_bare");
}

static bool fits_in_parent(const region *r, const region *parent) {
  if (is_reverse_offload(parent))
    return misplaced(r, parent, "cannot be used in a region with device(ancestor)");
  bool is_loop = r->directive == DIR_LOOP;
  if (parent->directive == DIR_SIMD)
    return fits_in_simd(r, parent);
  if (parent->directive == DIR_TEAMS && is_bare(parent))
    return fits_in_bare_kernel(r);
  if (parent->directive == DIR_TEAMS)
    return is_loop || r->directive == DIR_DISTRIBUTE || r->directive == DIR_PARALLEL ||
           misplaced_in(r, parent, "directly");
  if (is_concurrent(parent) && !is_loop && r->directive != DIR_PARALLEL &&
      r->directive != DIR_SIMD && r->directive != DIR_ATOMIC)
    return misplaced(r, parent, "cannot be used in a loop whose iterations may run concurrently");
  return true;
}

static bool avoids_barred_regions(const region *r) {
  if (!barred_traits(r))
    return true;
  for (const region *outer = r->outer; outer && !has_trait(outer, NEW_TEAM); outer = outer->outer) {
    bool shares_work = outer->directive == DIR_LOOP && outer->binding != BIND_THREAD;
    if (has_trait(outer, barred_traits(r)) || shares_work)
      return misplaced_in(r, outer, "closely nested");
  }
  return true;
}

static bool has_taskgroup(const region *r, const region *task) {
  for (const region *outer = task; outer; outer = outer->outer) {
    if (outer->directive == DIR_TASKGROUP ||
        (outer->directive == DIR_TASKLOOP && !find_clause(outer, CLAUSE_NOGROUP)))
      break;
    if (has_trait(outer, NEW_TEAM))
      return misplaced(r, outer, "has no taskgroup to refer to in this region");
  }
  return true;
}

static bool check_cancellation(const region *r) {
  if (r->cancels == DIR_NONE)
    return misplaced(r, NULL, "does not name a kind of construct");
  region *cancelled = r->outer && r->outer->directive == DIR_SECTION ? r->outer->outer : r->outer;
  bool wants_task = r->cancels == DIR_TASK;
  if (!cancelled ||
      (wants_task ? !has_trait(cancelled, DEFERS) : cancelled->directive != r->cancels)) {
    auto_diagnostic_group group;
    error_at(r->location, "this %qs must be directly inside a %qs construct", spelling(r),
             spelling(r->cancels));
    if (cancelled)
      note_enclosing(cancelled);
    return false;
  }
  if (wants_task && !has_taskgroup(r, cancelled))
    return false;
  // A task can be cancelled from outside its own body.
  bool cancels = r->directive == DIR_CANCEL && !integer_zerop(clause_value(r, CLAUSE_IF));
  cancelled->is_cancellable |= wants_task || cancels;
  for (enum clause_kind kind : {CLAUSE_NOWAIT, CLAUSE_ORDERED})
    if (cancels && find_clause(cancelled, kind) &&
        (kind == CLAUSE_ORDERED || !combined_outer(cancelled)))
      warning_at(r->location, 0, "a %qs construct with %qs should not be cancelled",
                 spelling(cancelled), clause_name(kind));
  return true;
}

static bool collapses_all_levels(const region *loop) {
  tree collapse = clause_value(loop, CLAUSE_COLLAPSE);
  return loop->loops->headers.length() == (collapse ? tree_to_uhwi(collapse) : 1);
}

// The lowering takes a loop to have doacross dependences if its ordered clause has a number.
void settle_ordered(region *loop) {
  struct clause *clause = find_clause(loop, CLAUSE_ORDERED);
  if (loop->doacross && loop->ordered_block)
    misplaced(loop->ordered_block, loop, "cannot have a body in a loop with doacross dependences");
  else if (loop->doacross)
    clause->value = size_int(loop->loops->headers.length());
  else if (clause && collapses_all_levels(loop))
    clause->value = NULL_TREE;
}

static bool check_ordered(region *r) {
  if (find_clause(r, CLAUSE_DEPEND) || find_clause(r, CLAUSE_DOACROSS))
    return true; // check_clauses looks at each.
  if (find_clause(r, CLAUSE_SIMD))
    return !r->outer || whole_construct(r->outer)->directive == DIR_SIMD ||
           misplaced(r, r->outer, "with simd must be directly inside a simd loop");
  for (region *outer = r->outer; outer; outer = outer->outer) {
    if (outer->directive == DIR_CRITICAL || outer->directive == DIR_ORDERED ||
        has_trait(outer, DEFERS))
      return misplaced_in(r, outer, "closely nested");
    if (!has_trait(outer, LOOPS | NEW_TEAM))
      continue;
    struct clause *clause = find_clause(outer, CLAUSE_ORDERED);
    if (!clause)
      return misplaced(r, outer, "must be closely nested in a loop with an ordered clause");
    if (clause->value && !(ORDERED_NUMBER_IS_OPTIONAL && collapses_all_levels(outer)))
      return misplaced(r, outer,
                       "needs a depend clause in a loop whose ordered clause has a number");
    outer->ordered_block = r;
    break;
  }
  return true;
}

static bool check_critical(const region *r) {
  for (const region *outer = r->outer; outer; outer = outer->outer)
    if (outer->directive == DIR_CRITICAL && outer->name == r->name)
      return misplaced(r, outer, "would deadlock inside another of the same name");
  return true;
}

static void warn_if_on_device(const region *r) {
  if (innermost(r->outer, DIR_TARGET) && !is_reverse_offload(r))
    warning_at(r->location, 0, "the effect of %qs inside a target region is unspecified",
               spelling(r));
}

static bool keeps_own_rules(region *r) {
  switch (r->directive) {
  case DIR_CANCEL:
  case DIR_CANCELLATION_POINT: return check_cancellation(r);
  case DIR_ORDERED: return check_ordered(r);
  case DIR_CRITICAL: return check_critical(r);
  case DIR_DISTRIBUTE:
    return !r->outer || r->outer->directive == DIR_TEAMS ||
           misplaced(r, r->outer, "must be directly inside a teams construct");
  case DIR_TEAMS:
    return !r->outer || r->outer->directive == DIR_TARGET ||
           misplaced(r, r->outer,
                     "must be directly inside a target construct, or outside all others");
  default:
    if (has_trait(r, MOVES_DATA))
      warn_if_on_device(r);
    return avoids_barred_regions(r);
  }
}

void check_nesting(region *r) {
  if (r->is_invalid || whole_construct(r) != r || has_trait(r, STANDS_ANYWHERE))
    return;
  if (is_openacc(r) || is_openacc(r->outer)) // openacc/ has applied its own rules.
    return;
  r->is_invalid =
      (r->outer && !fits_in_parent(r, whole_construct(r->outer))) || !keeps_own_rules(r);
}

static bool is_library_routine(const char *name) {
  static const char *const routines[] = {
#define ABI(version, result, name, parameters) #name,
#include "abi.def"
#undef ABI
  };
  if (!startswith(name, "omp_"))
    return false;
  for (const char *routine : routines)
    if (startswith(name, routine) &&
        (!name[strlen(routine)] || strcmp(name + strlen(routine), "_8") == 0))
      return true;
  return false;
}

// OpenMP allows only the first two, but a team has no other place to allocate memory of its own.
static bool suits_teams(tree name) {
  for (const char *routine : {"omp_get_num_teams", "omp_get_team_num", "omp_alloc", "omp_calloc",
                              "omp_aligned_alloc", "omp_aligned_calloc", "omp_realloc", "omp_free"})
    if (id_equal(name, routine))
      return true;
  return false;
}

void check_call(tree callee, const region *r) {
  r = r->directive == DIR_SCAN ? r->outer : r;
  if (!r || r->is_invalid || is_openacc(r) || !DECL_NAME(callee) || !TREE_PUBLIC(callee) ||
      !DECL_FILE_SCOPE_P(callee))
    return;
  // We have added the call, to choose a variant.
  if (DECL_ARTIFICIAL(callee) && DECL_SOURCE_LOCATION(callee) == BUILTINS_LOCATION &&
      !fndecl_built_in_p(callee))
    return;
  tree name = DECL_NAME(callee);
  const char *where = NULL;
  if (r->directive == DIR_SIMD &&
      (id_equal(name, "setjmp") || id_equal(name, "_setjmp") || id_equal(name, "longjmp") ||
       fndecl_built_in_p(callee, BUILT_IN_SETJMP) || fndecl_built_in_p(callee, BUILT_IN_LONGJMP)))
    where = "in a simd loop";
  else if (!is_library_routine(IDENTIFIER_POINTER(name)))
    return;
  else if (is_concurrent(r))
    where = "in a loop whose iterations may run concurrently";
  else if (is_reverse_offload(r))
    where = "in a region with device(ancestor)";
  else if (r->directive == DIR_TEAMS && !is_bare(r) && !suits_teams(name))
    where = "directly inside a teams construct";
  if (where) {
    auto_diagnostic_group group;
    error("%qD cannot be called %s", callee, where);
    note_enclosing(r);
  }
}
