// SPDX-License-Identifier: GPL-3.0-or-later
// Enters the variables that a construct's clauses name, and reads the clauses' expressions.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"

static void check_original_is_shared(region *r, tree clause, tree decl) {
  bool divides_team = has_trait(r, WORKSHARES) ||
                      (r->directive == DIR_LOOP && r->binding != OMP_CLAUSE_BIND_THREAD &&
                       OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_REDUCTION);
  // A section through a pointer may be shared even if the pointer is not.
  bool through_pointer = OMP_CLAUSE_DECL(clause) != decl && POINTER_TYPE_P(TREE_TYPE(decl));
  if (!divides_team || through_pointer || !is_private_outside(r, decl, false))
    return;
  auto_diagnostic_group group;
  error_at(r->location, "%qD must be shared to appear in %qs on %qs, but is private here", decl,
           omp_clause_code_name[OMP_CLAUSE_CODE(clause)], spelling(r));
  if (r->outer)
    note_enclosing(r->outer);
}

// Reads the bounds of an array section, but not the variable that it is a section of.
static void read_section(tree item, region *outer) {
  if (TREE_CODE(item) != MEM_REF)
    return;
  read_tree(&TYPE_MAX_VALUE(TYPE_DOMAIN(TREE_TYPE(item))), outer);
  if (TREE_CODE(TREE_OPERAND(item, 0)) == POINTER_PLUS_EXPR)
    read_tree(&TREE_OPERAND(TREE_OPERAND(item, 0), 1), outer);
}

static void read_reduction(region *r, tree clause, variable *v) {
  v->reduction_clause = clause;
  read_section(OMP_CLAUSE_DECL(clause), r->outer);
  bool by_address = OMP_CLAUSE_REDUCTION_PLACEHOLDER(clause) || has_trait(r, DEFERS) ||
                    OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_REDUCTION ||
                    OMP_CLAUSE_REDUCTION_TASK(clause) || OMP_CLAUSE_REDUCTION_INSCAN(clause);
  if (by_address && OMP_CLAUSE_DECL(clause) == v->decl)
    make_addressable(v->decl);
}

static unsigned sharing_of(tree clause) {
  if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_LINEAR && OMP_CLAUSE_LINEAR_NO_COPYIN(clause))
    return OMP_CLAUSE_LINEAR_NO_COPYOUT(clause) ? PRIVATE : LASTPRIVATE;
  return clause_sharing(clause);
}

static void read_sharing_clause(region *r, tree clause, tree decl) {
  // The front end leaves a privatised member nameless, and declares it only in the body.
  if (!DECL_NAME(decl) && DECL_HAS_VALUE_EXPR_P(decl) &&
      TREE_CODE(DECL_VALUE_EXPR(decl)) == COMPONENT_REF)
    DECL_NAME(decl) = DECL_NAME(TREE_OPERAND(DECL_VALUE_EXPR(decl), 1));
  if (VAR_P(decl) && DECL_HAS_VALUE_EXPR_P(decl))
    DECL_SEEN_IN_BIND_EXPR_P(decl) = true;
  unshare_value_expr(decl);
  unsigned sharing = sharing_of(clause);
  variable *v = add_variable(r, decl, sharing, BY_CLAUSE);
  switch (OMP_CLAUSE_CODE(clause)) {
  case OMP_CLAUSE_PRIVATE: v->private_clause = clause; break;
  case OMP_CLAUSE_FIRSTPRIVATE: v->first_clause = clause; break;
  case OMP_CLAUSE_LINEAR: v->linear_clause = clause; break;
  case OMP_CLAUSE_LASTPRIVATE:
    v->last_clause = clause;
    v->is_conditional = OMP_CLAUSE_LASTPRIVATE_CONDITIONAL(clause);
    r->tracks_assignments |= v->is_conditional;
    break;
  case OMP_CLAUSE_USES_ALLOCATORS:
    v->used = true;
    read_tree(&OMP_CLAUSE_USES_ALLOCATORS_TRAITS(clause), r->outer);
    break;
  case OMP_CLAUSE_DETACH:
  case OMP_CLAUSE_USE_DEVICE_ADDR:
  case OMP_CLAUSE_HAS_DEVICE_ADDR: make_addressable(decl); break;
  default:
    if (sharing == REDUCTION)
      read_reduction(r, clause, v);
  }
  bool writes_original = sharing & (LASTPRIVATE | LINEAR | REDUCTION);
  v->used |= writes_original || OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DETACH;
  if (sharing == PRIVATE && !lang_hooks.decls.omp_private_outer_ref(decl))
    return;
  propagate_outwards(r, decl, sharing);
  notice_variable(r->outer, decl, writes_original);
  if (sharing & (FIRSTPRIVATE | LASTPRIVATE | REDUCTION) &&
      OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_LINEAR)
    check_original_is_shared(r, clause, decl);
}

static void read_copyprivate(region *r, tree clause, tree decl) {
  make_addressable(decl);
  notice_variable(r->outer, decl, true);
  if (!is_threadprivate(decl) && !is_private_outside(r, decl, true)) {
    auto_diagnostic_group group;
    error_at(OMP_CLAUSE_LOCATION(clause),
             "%qD must be private or threadprivate to appear in %<copyprivate%>", decl);
    if (r->outer)
      note_enclosing(r->outer);
  }
}

static void read_copyin(region *r, tree decl) {
  make_addressable(decl);
  notice_variable(r->outer, decl, false);
}

static void read_scan_item(region *scan, tree clause, tree decl) {
  variable *v = scan->outer ? find_variable(scan->outer, decl) : NULL;
  if (!v || !(v->sharing & REDUCTION)) {
    auto_diagnostic_group group;
    error_at(OMP_CLAUSE_LOCATION(clause),
             "%qD is scanned, but its loop has no %<inscan%> reduction on it", decl);
    if (scan->outer)
      note_enclosing(scan->outer);
    return;
  }
  scan->outer->scan_is_exclusive = OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_EXCLUSIVE;
  for (region *loop = scan->outer; loop; loop = composite_outer(loop))
    if ((v = find_variable(loop, decl)))
      v->is_scanned = true;
}

static void read_interop_object(region *r, tree clause, tree decl) {
  bool is_set =
      OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_INIT || OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DESTROY;
  if (is_set)
    make_addressable(decl);
  notice_variable(r->outer, decl, is_set);
}

static void read_list_item(region *r, tree clause) {
  omp_clause_code code = OMP_CLAUSE_CODE(clause);
  if (doacross_kind_of(clause) || code == OMP_CLAUSE__MAPPER_BINDING_)
    return;
  read_iterators(clause, r->outer);
  if (code == OMP_CLAUSE_DEPEND || code == OMP_CLAUSE_AFFINITY)
    return read_tree(iterators_of(clause) ? &TREE_VALUE(OMP_CLAUSE_DECL(clause))
                                          : &OMP_CLAUSE_DECL(clause),
                     r->outer);
  if (error_operand_p(OMP_CLAUSE_DECL(clause)))
    return;
  if (code == OMP_CLAUSE_MAP || code == OMP_CLAUSE_TO || code == OMP_CLAUSE_FROM)
    return read_map_clause(r, clause);
  tree decl = clause_variable(clause);
  if (!DECL_P(decl))
    return;
  if (clause_sharing(clause))
    read_sharing_clause(r, clause, decl);
  else if (code == OMP_CLAUSE_COPYPRIVATE)
    read_copyprivate(r, clause, decl);
  else if (code == OMP_CLAUSE_COPYIN)
    read_copyin(r, decl);
  else if (code == OMP_CLAUSE_INCLUSIVE || code == OMP_CLAUSE_EXCLUSIVE)
    read_scan_item(r, clause, decl);
  else if (r->directive == DIR_INTEROP || code == OMP_CLAUSE_INTEROP)
    read_interop_object(r, clause, decl);
}

static bool has_list_item(tree clause) {
  return OMP_CLAUSE_CODE(clause) <= OMP_CLAUSE__SCANTEMP_ || clause_sharing(clause);
}

// The front ends put the lastprivate of `parallel for` and `parallel sections` on the parallel.
// It belongs to the leaf that knows which iteration is last, and so does a matching firstprivate.
static void take_lastprivates(region *r, region *parallel) {
  for (variable *from : parallel->variables) {
    if (!(from->sharing & LASTPRIVATE))
      continue;
    variable *to = add_variable(r, from->decl, 0, BY_CLAUSE);
    if (!to->sharing)
      *to = *from;
    *from = {};
    from->decl = to->decl;
    from->sharing = SHARED;
    from->reason = BY_PROPAGATION;
    from->used = from->written = true;
  }
}

void read_clauses(region *r) {
  region *outer_leaf = combined_outer(r);
  if (outer_leaf && outer_leaf->directive == DIR_PARALLEL && has_trait(r, WORKSHARES))
    take_lastprivates(r, outer_leaf);
  FOR_EACH_CLAUSE (clause, r) {
    if (!is_known_clause(clause)) {
      sorry_at(OMP_CLAUSE_LOCATION(clause), "omp-lite does not lower the %qs clause yet",
               omp_clause_code_name[OMP_CLAUSE_CODE(clause)]);
      continue;
    }
    for (int i = 0; i < omp_clause_num_ops[OMP_CLAUSE_CODE(clause)]; i++)
      if (is_evaluated_operand(clause, i))
        read_tree(&OMP_CLAUSE_OPERAND(clause, i), r->outer);
    if (has_list_item(clause))
      read_list_item(r, clause);
  }
  FOR_EACH_CLAUSE (clause, r)
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_ALLOCATE && DECL_P(OMP_CLAUSE_DECL(clause)))
      if (variable *v = find_variable(r, OMP_CLAUSE_DECL(clause)))
        v->allocate_clause = clause;
}
