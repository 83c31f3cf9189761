// SPDX-License-Identifier: GPL-3.0-or-later
// The rules on clauses that the front ends leave to the middle end: mostly those that depend on
// which leaf of a combined directive a clause ends up on.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/rules.h"
#include "variants/variants.h"

static void reject_modifier(const region *r, struct clause *clause, const char *modifier) {
  error_at(clause->location, "%qs cannot have the %qs modifier on %qs", clause_name(clause),
           modifier, spelling(r));
}

static void check_lastprivate(const region *r, struct clause *clause) {
  tree decl = clause->item;
  location_t location = clause->location;
  if (!DECL_P(decl) || error_operand_p(decl))
    return;
  if (has_modifier(clause, MOD_CONDITIONAL)) {
    if (r->directive == DIR_DISTRIBUTE || r->directive == DIR_TASKLOOP)
      reject_modifier(r, clause, "conditional");
    else if (!is_scalar_variable(decl, true) && is_new_complaint(location, decl))
      error_at(location, "%qD must be a scalar to be a conditional %<lastprivate%>", decl);
  }
  if (r->directive == DIR_DISTRIBUTE && find_variable(r, decl)->sharing & FIRSTPRIVATE)
    error_at(location, "%qD cannot be both firstprivate and lastprivate on %<distribute%>", decl);
  if (r->directive != DIR_LOOP)
    return;
  for (const iteration_variable &v : r->loops->variables)
    if (decl == v.written || decl == v.stepped)
      return;
  error_at(location, "%qD cannot be lastprivate on %<loop%>: it is not an iteration variable",
           decl);
}

static void check_reduction(const region *r, struct clause *clause) {
  if (has_modifier(clause, MOD_INSCAN) && r->directive != DIR_FOR && r->directive != DIR_SIMD) {
    reject_modifier(r, clause, "inscan");
    clause->modifiers &= ~MOD_INSCAN;
  }
  if (has_modifier(clause, MOD_PRIVATE_ORIGINAL) &&
      (has_modifier(clause, MOD_TASK) || (r->directive == DIR_LOOP && r->binding != BIND_THREAD)))
    sorry_at(clause->location, "omp-lite cannot have %<original(private)%> with %qs",
             r->directive == DIR_LOOP ? "loop" : "task");
  if (!has_modifier(clause, MOD_TASK) || r->directive == DIR_PARALLEL)
    return;
  if (!has_trait(r, WORKSHARES))
    reject_modifier(r, clause, "task");
  else if (find_clause(r, CLAUSE_NOWAIT) && !combined_outer(r))
    error_at(clause->location, "a %<task%> reduction cannot be used with %<nowait%>");
}

static void check_linear(const region *r, struct clause *clause) {
  if (r->directive != DIR_SIMD || has_modifier(clause, MOD_NO_COPY_IN))
    return;
  if (r->loops->headers.length() == 1 && clause->item == r->loops->variables[0].written) {
    clause->modifiers |= MOD_NO_COPY_IN;
    return;
  }
  for (const region *leaf = composite_outer(r); leaf; leaf = composite_outer(leaf))
    if (leaf->directive == DIR_DISTRIBUTE)
      error_at(clause->location,
               "%qD cannot be linear: with %<distribute%>, only the iteration variable can",
               clause->item);
}

static void check_if(const region *r, struct clause *clause) {
  if (clause->applies_to != DIR_NONE && clause->applies_to != r->directive)
    error_at(clause->location, "the %<if%> clause of %qs names another directive", spelling(r));
}

static void check_ancestor(const region *r, struct clause *device) {
  if (r->directive != DIR_TARGET)
    return reject_modifier(r, device, "ancestor");
  FOR_EACH_CLAUSE (clause, r) {
    enum clause_kind kind = clause->kind;
    if (kind != CLAUSE_DEVICE && kind != CLAUSE_PRIVATE && kind != CLAUSE_FIRSTPRIVATE &&
        kind != CLAUSE_MAP && kind != CLAUSE_DEFAULTMAP && kind != CLAUSE_NOWAIT)
      return error_at(device->location, "%qs cannot be used with %<device(ancestor)%>",
                      clause_name(kind));
  }
}

static void check_sink(const struct clause *clause, const loop_nest *nest) {
  unsigned depth = nest->headers.length(), level = 0;
  for (const sink_term *term = clause->doacross.terms; term; term = term->next, level++)
    if (level < depth && term->variable != nest->variables[level].written)
      return error_at(clause->location, "expected %qD, the variable of loop %u, in place of %qE",
                      nest->variables[level].written, level + 1, term->variable);
  if (level != depth)
    error_at(clause->location, "a sink must name each of the %u ordered loops", depth);
}

static bool takes_doacross(const region *loop, const struct clause *clause) {
  const struct clause *ordered = find_clause(loop, CLAUSE_ORDERED);
  return ordered && (ordered->value || !has_modifier(clause, MOD_AS_DEPEND));
}

static void check_depend(region *r, struct clause *clause) {
  location_t location = clause->location;
  doacross_kind is_doacross =
      clause->kind == CLAUSE_DOACROSS ? clause->doacross.kind : NOT_DOACROSS;
  if (r->directive != DIR_ORDERED) {
    if (is_doacross)
      error_at(location, "%<source%> and %<sink%> dependences belong on %<ordered%> only");
    else if (r->directive == DIR_TASKWAIT && clause->dependence == DEPEND_MUTEXINOUTSET)
      error_at(location, "%<taskwait%> cannot have a %<mutexinoutset%> dependence");
  } else if (!is_doacross) {
    error_at(location, "a dependence on %<ordered%> must be %<source%> or %<sink%>");
  } else if (!r->outer || !takes_doacross(r->outer, clause)) {
    error_at(location, "%<ordered %s%> must be directly inside a loop with %<ordered(N)%>",
             clause_name(clause));
  } else {
    r->outer->doacross = r;
    if (is_doacross == SINK)
      check_sink(clause, r->outer->loops);
    else if (is_doacross == SOURCE && (clause != r->clauses || clause->next))
      error_at(location, "a %<source%> dependence must be the only clause of its directive");
  }
}

// Null unless it is a constant.
static tree as_signed_constant(tree value) {
  value = value ?: integer_zero_node;
  return TREE_CODE(value) == INTEGER_CST ? fold_convert(signed_type_for(TREE_TYPE(value)), value)
                                         : NULL_TREE;
}

// OpenMP asks that an inner loop's trip count grow by a whole number with each outer iteration.
static void check_whole_growth(const region *r, const loop_header *inner) {
  const loop_bound *dependent = inner->lower.factor ? &inner->lower : &inner->upper;
  const loop_header *outer = &r->loops->headers[dependent->outer];
  tree from = as_signed_constant(inner->lower.factor), to = as_signed_constant(inner->upper.factor);
  tree outer_step = as_signed_constant(outer->step), step = as_signed_constant(inner->step);
  if (!dependent->factor || !from || !to || !outer_step || !step || integer_zerop(step))
    return;
  widest_int growth = (wi::to_widest(to) - wi::to_widest(from)) * wi::to_widest(outer_step);
  if (!wi::multiple_of_p(growth, wi::to_widest(step), SIGNED))
    error_at(r->location,
             "the step of %qD does not divide the change in its range from one value of %qD to "
             "the next",
             inner->variable, outer->variable);
}

static void check_non_rectangular(const region *r) {
  if (!r->is_combined)
    for (const loop_header &header : r->loops->headers)
      check_whole_growth(r, &header);
  for (enum clause_kind kind : {CLAUSE_SCHEDULE, CLAUSE_DIST_SCHEDULE, CLAUSE_ORDERED})
    if (find_clause(r, kind))
      error_at(r->location, "%qs cannot be used on a non-rectangular loop nest", clause_name(kind));
}

// What is wrong with a doacross dependence is wrong in relation to the construct around it.
static void check_depend_in_context(region *r, struct clause *clause) {
  auto_diagnostic_group group;
  int errors = errorcount;
  check_depend(r, clause);
  if (errorcount > errors && r->directive == DIR_ORDERED && r->outer)
    note_enclosing(r->outer);
}

void check_clauses(region *r) {
  FOR_EACH_CLAUSE (clause, r) {
    switch (clause->kind) {
    case CLAUSE_LASTPRIVATE: check_lastprivate(r, clause); break;
    case CLAUSE_REDUCTION: check_reduction(r, clause); break;
    case CLAUSE_LINEAR: check_linear(r, clause); break;
    case CLAUSE_IF: check_if(r, clause); break;
    case CLAUSE_DOACROSS:
    case CLAUSE_DEPEND: check_depend_in_context(r, clause); break;
    case CLAUSE_DEVICE:
      if (has_modifier(clause, MOD_ANCESTOR))
        check_ancestor(r, clause);
      break;
    case CLAUSE_DEVICE_TYPE:
      if (clause->device_type == NOT_HOST)
        sorry_at(
            clause->location,
            "omp-lite runs target regions on the host, so cannot have %<device_type(nohost)%>");
      break;
    default: break;
    }
  }
  if (r->directive == DIR_TASKWAIT && find_clause(r, CLAUSE_NOWAIT) &&
      !find_clause(r, CLAUSE_DEPEND))
    error_at(r->location, "%<taskwait%> with %<nowait%> needs a %<depend%> clause");
  if (r->loops && !is_rectangular(r->loops))
    check_non_rectangular(r);
}

static void check_scans(const region *r) {
  bool scans = false;
  for (const variable *v : r->variables) {
    struct clause *clause = v->reduction_clause;
    if (!clause || clause->kind != CLAUSE_REDUCTION || !has_modifier(clause, MOD_INSCAN))
      continue;
    scans |= v->is_scanned;
    if (!v->is_scanned && is_new_complaint(clause->location, v->decl))
      error_at(clause->location,
               "%qD has an %<inscan%> reduction, but no %<scan%> "
               "directive names it",
               v->decl);
  }
  for (const variable *v : r->variables)
    if (scans && v->sharing & LINEAR)
      return error_at(v->linear_clause->location,
                      "%qD cannot be linear in a loop with a "
                      "scan",
                      v->decl);
}

static void check_teams_is_alone(const region *target) {
  const region *teams = target->is_invalid || is_openacc(target) ? NULL : teams_in(target);
  for (const region *other : target->children) {
    if (!teams || other == teams || has_trait(other, STANDS_ANYWHERE))
      continue;
    auto_diagnostic_group group;
    error_at(target->location,
             "a %<target%> with %<teams%> inside cannot hold other directives too");
    return inform(other->location, "this %qs is outside the %<teams%>", spelling(other));
  }
}

static void check_target(const region *r) {
  check_teams_is_alone(r);
  for (const variable *v : r->variables) {
    bool is_copied = v->sharing & FIRSTPRIVATE || (v->sharing & MAPPED && v->reason != BY_CLAUSE);
    if (!is_copied || is_openacc(r) || !TYPE_ATOMIC(strip_array_types(TREE_TYPE(v->decl))))
      continue;
    auto_diagnostic_group group;
    error_at(v->first_clause ? v->first_clause->location : r->location,
             "%<_Atomic%> variable %qD cannot be copied to a device", v->decl);
    note_enclosing(r);
  }
}

static void check_linear_with_doacross(const region *r) {
  FOR_EACH_CLAUSE (clause, r)
    if (r->doacross && clause->kind == CLAUSE_LINEAR)
      error_at(clause->location, "%qD cannot be linear in a loop with doacross dependences",
               clause->item);
}

// A device has no default allocator, unless the program requires that.
void check_allocate_directive(tree decl, const region *r) {
  tree allocator = TREE_PURPOSE(allocate_directive_of(decl));
  if (is_bare(r) && tree_fits_uhwi_p(allocator) &&
      IN_RANGE(tree_to_uhwi(allocator), CGROUP_ALLOCATOR, PTEAM_ALLOCATOR))
    sorry_at(DECL_SOURCE_LOCATION(decl),
             "a block cannot share %qD, whose size varies; use %<ompx_dyn_cgroup_mem%>", decl);
  if (allocator || omp_requires_mask & OMP_REQUIRES_DYNAMIC_ALLOCATORS)
    return;
  r = innermost(r, DIR_TARGET);
  if (!r && !cgraph_node::get_create(current_function_decl)->offloadable)
    return;
  auto_diagnostic_group group;
  error_at(DECL_SOURCE_LOCATION(decl),
           "the %<allocate%> directive for %qD needs an %<allocator%> in code for a device", decl);
  if (r)
    note_enclosing(r);
}

static void check_interop_count(const region *dispatch, tree base) {
  int objects = 0;
  FOR_EACH_CLAUSE (clause, dispatch)
    objects += clause->kind == CLAUSE_INTEROP;
  if (objects > 1 && !find_clause(dispatch, CLAUSE_DEVICE))
    error_at(dispatch->location,
             "%<dispatch%> with several %<interop%> objects needs a %<device%>");
  auto_vec<alternative> callees;
  list_dispatched_callees(dispatch, base, &callees);
  for (const alternative &a : callees) {
    int appended = list_length(changes_for(a.choice).appended);
    if (a.choice == base || appended >= objects)
      continue;
    auto_diagnostic_group group;
    error_at(dispatch->location, "%<interop%> lists more objects than the %d that %qD appends",
             appended, a.choice);
    inform(DECL_SOURCE_LOCATION(a.choice), "the variant is declared here");
  }
}

static void check_dispatch(const region *dispatch) {
  tree call = dispatch->call ? *dispatch->call : void_node;
  tree base = TREE_CODE(call) == CALL_EXPR ? get_callee_fndecl(call) : NULL_TREE;
  if (base && DECL_VIRTUAL_P(base))
    error_at(EXPR_LOCATION(call), "%<dispatch%> needs a direct call, but %qD is virtual", base);
  else if (base)
    check_interop_count(dispatch, base);
}

static void check_bare_teams(const region *teams) {
  for (enum clause_kind kind : {CLAUSE_REDUCTION, CLAUSE_ALLOCATE})
    if (const clause *c = find_clause(teams, kind))
      sorry_at(c->location, "%qs cannot be used with %<ompx_bare%>", clause_name(kind));
}

// The rules that need the body to have been scanned.
void check_finished(region *r) {
  if (r->directive == DIR_TARGET) {
    check_target(r);
  } else if (r->directive == DIR_TEAMS && is_bare(r)) {
    check_bare_teams(r);
  } else if (r->directive == DIR_PARALLEL) {
    check_size_list(r);
  } else if (r->directive == DIR_DISPATCH) {
    check_dispatch(r);
  } else if (r->directive == DIR_TASKGROUP) {
    check_fortran_taskgroup(r);
  } else if (has_trait(r, LOOPS)) {
    check_scans(r);
    check_linear_with_doacross(r);
    settle_ordered(r);
  }
}
