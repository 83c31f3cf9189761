// SPDX-License-Identifier: GPL-3.0-or-later
// The rules on clauses that the front ends leave to the middle end: mostly those that depend on
// which leaf of a combined directive a clause ends up on.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "variants/variants.h"

static void reject_modifier(const region *r, tree clause, const char *modifier) {
  error_at(OMP_CLAUSE_LOCATION(clause), "%qs cannot have the %qs modifier on %qs",
           omp_clause_code_name[OMP_CLAUSE_CODE(clause)], modifier, spelling(r));
}

static void check_lastprivate(const region *r, tree clause) {
  tree decl = OMP_CLAUSE_DECL(clause);
  location_t location = OMP_CLAUSE_LOCATION(clause);
  if (!DECL_P(decl) || error_operand_p(decl))
    return;
  if (OMP_CLAUSE_LASTPRIVATE_CONDITIONAL(clause)) {
    if (r->directive == DIR_DISTRIBUTE || r->directive == DIR_TASKLOOP)
      reject_modifier(r, clause, "conditional");
    else if (!is_scalar_variable(decl, true) && is_new_complaint(location, decl))
      error_at(location, "%qD must be a scalar to be a conditional %<lastprivate%>", decl);
  }
  if (r->directive == DIR_DISTRIBUTE && find_variable(r, decl)->sharing & FIRSTPRIVATE)
    error_at(location, "%qD cannot be both firstprivate and lastprivate on %<distribute%>", decl);
  if (r->directive != DIR_LOOP)
    return;
  for (int level = 0; level < iterator_count(r->stmt); level++)
    if (decl == written_iterator(r->stmt, level) || decl == stepped_variable(r->stmt, level))
      return;
  error_at(location, "%qD cannot be lastprivate on %<loop%>: it is not an iteration variable",
           decl);
}

static void check_reduction(const region *r, tree clause) {
  if (OMP_CLAUSE_REDUCTION_INSCAN(clause) && r->directive != DIR_FOR && r->directive != DIR_SIMD) {
    reject_modifier(r, clause, "inscan");
    OMP_CLAUSE_REDUCTION_INSCAN(clause) = false;
  }
  if (!OMP_CLAUSE_REDUCTION_TASK(clause) || r->directive == DIR_PARALLEL)
    return;
  if (!has_trait(r, WORKSHARES))
    reject_modifier(r, clause, "task");
  else if (find_clause(r, OMP_CLAUSE_NOWAIT) && !combined_outer(r))
    error_at(OMP_CLAUSE_LOCATION(clause), "a %<task%> reduction cannot be used with %<nowait%>");
}

static void check_linear(const region *r, tree clause) {
  tree decl = OMP_CLAUSE_DECL(clause);
  if (r->directive != DIR_SIMD || OMP_CLAUSE_LINEAR_NO_COPYIN(clause) ||
      (TREE_VEC_LENGTH(OMP_FOR_INIT(r->stmt)) == 1 && decl == written_iterator(r->stmt, 0))) {
    OMP_CLAUSE_LINEAR_NO_COPYIN(clause) |= r->directive == DIR_SIMD;
    return;
  }
  for (const region *leaf = composite_outer(r); leaf; leaf = composite_outer(leaf))
    if (leaf->directive == DIR_DISTRIBUTE)
      error_at(OMP_CLAUSE_LOCATION(clause),
               "%qD cannot be linear: with %<distribute%>, only the "
               "iteration variable can",
               decl);
}

static void check_if(const region *r, tree clause) {
  tree_code modifier = OMP_CLAUSE_IF_MODIFIER(clause);
  if (modifier != ERROR_MARK && modifier != TREE_CODE(r->stmt))
    error_at(OMP_CLAUSE_LOCATION(clause), "the %<if%> clause of %qs names another directive",
             spelling(r));
}

static void check_ancestor(const region *r, tree device) {
  if (r->directive != DIR_TARGET)
    return reject_modifier(r, device, "ancestor");
  FOR_EACH_CLAUSE (clause, r) {
    omp_clause_code code = OMP_CLAUSE_CODE(clause);
    if (code != OMP_CLAUSE_DEVICE && code != OMP_CLAUSE_PRIVATE &&
        code != OMP_CLAUSE_FIRSTPRIVATE && code != OMP_CLAUSE_MAP && code != OMP_CLAUSE_DEFAULTMAP)
      return error_at(OMP_CLAUSE_LOCATION(device), "%qs cannot be used with %<device(ancestor)%>",
                      omp_clause_code_name[code]);
  }
}

static void check_sink(tree clause, tree loop) {
  int depth = TREE_VEC_LENGTH(OMP_FOR_INIT(loop)), level = 0;
  for (tree item = OMP_CLAUSE_DECL(clause); item && TREE_CODE(item) == TREE_LIST;
       item = TREE_CHAIN(item), level++)
    if (level < depth && TREE_VALUE(item) != written_iterator(loop, level))
      return error_at(OMP_CLAUSE_LOCATION(clause),
                      "expected %qD, the variable of loop %d, in place "
                      "of %qE",
                      written_iterator(loop, level), level + 1, TREE_VALUE(item));
  if (level != depth)
    error_at(OMP_CLAUSE_LOCATION(clause), "a sink must name each of the %d ordered loops", depth);
}

static bool takes_doacross(const region *loop, tree clause) {
  return is_spelled_doacross(clause) ? find_clause(loop, OMP_CLAUSE_ORDERED)
                                     : clause_operand(loop, OMP_CLAUSE_ORDERED);
}

static void check_depend(region *r, tree clause) {
  location_t location = OMP_CLAUSE_LOCATION(clause);
  doacross_kind is_doacross = doacross_kind_of(clause);
  if (r->directive != DIR_ORDERED) {
    if (is_doacross)
      error_at(location, "%<source%> and %<sink%> dependences belong on %<ordered%> only");
    else if (r->directive == DIR_TASKWAIT &&
             OMP_CLAUSE_DEPEND_KIND(clause) == OMP_CLAUSE_DEPEND_MUTEXINOUTSET)
      error_at(location, "%<taskwait%> cannot have a %<mutexinoutset%> dependence");
  } else if (!is_doacross) {
    error_at(location, "a dependence on %<ordered%> must be %<source%> or %<sink%>");
  } else if (!r->outer || !takes_doacross(r->outer, clause)) {
    error_at(location, "%<ordered %s%> must be directly inside a loop with %<ordered(N)%>",
             omp_clause_code_name[OMP_CLAUSE_CODE(clause)]);
  } else {
    r->outer->doacross = r;
    if (is_doacross == SINK)
      check_sink(clause, loop_statement(r->outer));
    else if (is_doacross == SOURCE && (clause != r->clauses || OMP_CLAUSE_CHAIN(clause)))
      error_at(location, "a %<source%> dependence must be the only clause of its directive");
  }
}

static tree constant_factor(tree bound) {
  tree factor = TREE_CODE(bound) == TREE_VEC ? TREE_VEC_ELT(bound, 1) : integer_zero_node;
  return TREE_CODE(factor) == INTEGER_CST ? fold_convert(signed_type_for(TREE_TYPE(factor)), factor)
                                          : NULL_TREE;
}

// Its size, if that is a constant.
static tree constant_step(tree loop, int level) {
  tree increment = TREE_VEC_ELT(OMP_FOR_INCR(loop), level);
  if (TREE_CODE(increment) != MODIFY_EXPR)
    return integer_one_node;
  tree step = TREE_OPERAND(TREE_OPERAND(increment, 1), 1);
  return TREE_CODE(step) == INTEGER_CST ? fold_convert(signed_type_for(TREE_TYPE(step)), step)
                                        : NULL_TREE;
}

// OpenMP asks that an inner loop's trip count grow by a whole number with each outer iteration.
static void check_whole_growth(const region *r, int level) {
  tree loop = r->stmt;
  tree lower = TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), level), 1);
  tree upper = TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_COND(loop), level), 1);
  tree dependent = TREE_CODE(lower) == TREE_VEC ? lower : upper;
  for (int outer = 0; outer < level && TREE_CODE(dependent) == TREE_VEC; outer++) {
    tree from = constant_factor(lower), to = constant_factor(upper);
    tree outer_step = constant_step(loop, outer), step = constant_step(loop, level);
    if (TREE_VEC_ELT(dependent, 0) != written_iterator(loop, outer) || !from || !to ||
        !outer_step || !step)
      continue;
    widest_int growth = (wi::to_widest(to) - wi::to_widest(from)) * wi::to_widest(outer_step);
    if (!integer_zerop(step) && !wi::multiple_of_p(growth, wi::to_widest(step), SIGNED))
      error_at(r->location,
               "the step of %qD does not divide the change in its range from one value of %qD to "
               "the next",
               written_iterator(loop, level), written_iterator(loop, outer));
  }
}

static void check_non_rectangular(const region *r) {
  for (int level = 1; !r->is_combined && level < TREE_VEC_LENGTH(OMP_FOR_INIT(r->stmt)); level++)
    check_whole_growth(r, level);
  for (omp_clause_code code : {OMP_CLAUSE_SCHEDULE, OMP_CLAUSE_DIST_SCHEDULE, OMP_CLAUSE_ORDERED})
    if (find_clause(r, code))
      error_at(r->location, "%qs cannot be used on a non-rectangular loop nest",
               omp_clause_code_name[code]);
}

// What is wrong with a doacross dependence is wrong in relation to the construct around it.
static void check_depend_in_context(region *r, tree clause) {
  auto_diagnostic_group group;
  int errors = errorcount;
  check_depend(r, clause);
  if (errorcount > errors && r->directive == DIR_ORDERED && r->outer)
    note_enclosing(r->outer);
}

void check_clauses(region *r) {
  FOR_EACH_CLAUSE (clause, r) {
    switch (OMP_CLAUSE_CODE(clause)) {
    case OMP_CLAUSE_LASTPRIVATE: check_lastprivate(r, clause); break;
    case OMP_CLAUSE_REDUCTION: check_reduction(r, clause); break;
    case OMP_CLAUSE_LINEAR: check_linear(r, clause); break;
    case OMP_CLAUSE_IF: check_if(r, clause); break;
    case OMP_CLAUSE_DOACROSS:
    case OMP_CLAUSE_DEPEND: check_depend_in_context(r, clause); break;
    case OMP_CLAUSE_DEVICE:
      if (OMP_CLAUSE_DEVICE_ANCESTOR(clause))
        check_ancestor(r, clause);
      break;
    case OMP_CLAUSE_DEVICE_TYPE:
      if (OMP_CLAUSE_DEVICE_TYPE_KIND(clause) == OMP_CLAUSE_DEVICE_TYPE_NOHOST)
        sorry_at(
            OMP_CLAUSE_LOCATION(clause),
            "omp-lite runs target regions on the host, so cannot have %<device_type(nohost)%>");
      break;
    default: break;
    }
  }
  if (r->directive == DIR_TASKWAIT && find_clause(r, OMP_CLAUSE_NOWAIT) &&
      !find_clause(r, OMP_CLAUSE_DEPEND))
    error_at(r->location, "%<taskwait%> with %<nowait%> needs a %<depend%> clause");
  if (has_trait(r, LOOPS) && OMP_FOR_NON_RECTANGULAR(loop_statement(r)))
    check_non_rectangular(r);
}

static void check_scans(const region *r) {
  bool scans = false;
  for (const variable *v : r->variables) {
    tree clause = v->reduction_clause;
    if (!clause || OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_REDUCTION ||
        !OMP_CLAUSE_REDUCTION_INSCAN(clause))
      continue;
    scans |= v->is_scanned;
    if (!v->is_scanned && is_new_complaint(OMP_CLAUSE_LOCATION(clause), v->decl))
      error_at(OMP_CLAUSE_LOCATION(clause),
               "%qD has an %<inscan%> reduction, but no %<scan%> "
               "directive names it",
               v->decl);
  }
  for (const variable *v : r->variables)
    if (scans && v->sharing & LINEAR)
      return error_at(OMP_CLAUSE_LOCATION(v->linear_clause),
                      "%qD cannot be linear in a loop with a "
                      "scan",
                      v->decl);
}

static void check_target(const region *r) {
  if (r->teams && r->other_construct) {
    auto_diagnostic_group group;
    error_at(r->location, "a %<target%> with %<teams%> inside cannot hold other directives too");
    inform(r->other_construct->location, "this %qs is outside the %<teams%>",
           spelling(r->other_construct));
  }
  for (const variable *v : r->variables) {
    bool is_copied = v->sharing & FIRSTPRIVATE || (v->sharing & MAPPED && v->reason != BY_CLAUSE);
    if (!is_copied || !TYPE_ATOMIC(strip_array_types(TREE_TYPE(v->decl))))
      continue;
    auto_diagnostic_group group;
    error_at(v->first_clause ? OMP_CLAUSE_LOCATION(v->first_clause) : r->location,
             "%<_Atomic%> variable %qD cannot be copied to a device", v->decl);
    note_enclosing(r);
  }
}

static void check_linear_with_doacross(const region *r) {
  FOR_EACH_CLAUSE (clause, r)
    if (r->doacross && OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_LINEAR)
      error_at(OMP_CLAUSE_LOCATION(clause),
               "%qD cannot be linear in a loop with doacross dependences", OMP_CLAUSE_DECL(clause));
}

// A device has no default allocator, unless the program requires that.
void check_allocate_directive(tree decl, const region *r) {
  if (TREE_PURPOSE(allocate_directive_of(decl)) ||
      omp_requires_mask & OMP_REQUIRES_DYNAMIC_ALLOCATORS)
    return;
  while (r && r->directive != DIR_TARGET)
    r = r->outer;
  if (!r && !cgraph_node::get_create(current_function_decl)->offloadable)
    return;
  auto_diagnostic_group group;
  error_at(DECL_SOURCE_LOCATION(decl),
           "the %<allocate%> directive for %qD needs an %<allocator%> in code for a device", decl);
  if (r)
    note_enclosing(r);
}

// The rules that need the body to have been read.
void check_finished(region *r) {
  if (r->directive == DIR_TARGET) {
    check_target(r);
  } else if (r->directive == DIR_DISPATCH) {
    check_dispatch(r);
  } else if (has_trait(r, LOOPS)) {
    check_scans(r);
    check_linear_with_doacross(r);
    settle_ordered(r);
  }
}
