// SPDX-License-Identifier: GPL-3.0-or-later
// The region tree's storage and tables, and the questions that every stage asks of it.
#include "gcc/bridge.h"

#include "ir/region.h"

bool use_lite_runtime;

static const struct {
  const char *spelling;
  tree_code code;
  unsigned traits, barred;
} directives[] = {
#define DIRECTIVE(name, spelling, code, traits, barred, lower) {spelling, code, traits, barred},
#include "ir/directives.def"
#undef DIRECTIVE
};

static vec<void *> allocations;
static vec<region *> regions;
static unsigned function_load; // Of the user's function itself.
static hash_map<tree, region *> *regions_by_stmt;

void *allocate_for_function(size_t size) {
  return *allocations.safe_push(xcalloc(1, size));
}

static bool has_clauses(tree stmt) {
  return TREE_CODE(stmt) != OMP_SECTION && TREE_CODE(stmt) != OMP_MASTER;
}

static tree clauses_of(tree stmt) {
  return has_clauses(stmt) ? TREE_OPERAND(stmt, TREE_OPERAND_LENGTH(stmt) == 1 ? 0 : 1) : NULL_TREE;
}

region *new_region(enum directive directive, tree stmt, location_t location, region *outer) {
  region *r = NEW(region);
  r->directive = directive;
  r->stmt = stmt;
  r->location = location;
  r->outer = outer;
  if (outer) {
    r->depth = outer->depth + 1;
    r->position = ++outer->children;
    r->is_invalid = outer->is_invalid;
    r->tracks_assignments = outer->tracks_assignments;
    if (outer->is_combined)
      outer->inner = r;
  }
  regions.safe_push(r);
  if (directive_of(stmt) != DIR_NONE) {
    r->clauses = clauses_of(stmt);
    if (!regions_by_stmt)
      regions_by_stmt = new hash_map<tree, region *>;
    regions_by_stmt->put(stmt, r);
  }
  return r;
}

region *region_of(tree stmt) {
  region **found = regions_by_stmt ? regions_by_stmt->get(stmt) : NULL;
  return found ? *found : NULL;
}

bool has_regions(void) {
  return !regions.is_empty();
}

const vec<region *> &all_regions(void) {
  return regions;
}

void forget_regions(void) {
  for (region *r : regions) {
    if (r->by_decl)
      splay_tree_delete(r->by_decl);
    r->variables.release();
  }
  regions.truncate(0);
  function_load = 0;
  while (!allocations.is_empty())
    free(allocations.pop());
  delete regions_by_stmt;
  regions_by_stmt = NULL;
}

bool is_directive(tree stmt) {
  return TREE_CODE(stmt) >= OACC_PARALLEL && TREE_CODE(stmt) < OMP_ATOMIC;
}

enum directive directive_of(tree stmt) {
  tree_code code = TREE_CODE(stmt);
  if (!is_directive(stmt))
    return DIR_NONE;
  if (code == OMP_TASK && !OMP_TASK_BODY(stmt))
    return DIR_TASKWAIT; // With a depend clause.
  for (int d = 0; d < DIR_NONE; d++)
    if (directives[d].code == code)
      return (enum directive)d;
  return DIR_NONE;
}

const char *spelling(enum directive directive) {
  return directive == DIR_FOR && lang_GNU_Fortran() ? "do" : directives[directive].spelling;
}

// gfortran turns a `workshare` into a loop over its own counter for each array assignment, and a
// `single` for the other statements, which is on their line and not on that of a directive.
static bool is_from_workshare(const region *r) {
  if (!lang_GNU_Fortran())
    return false;
  if (r->directive == DIR_FOR && OMP_FOR_INIT(r->stmt)) {
    const char *counter = get_name(written_iterator(r->stmt, 0));
    return counter && startswith(counter, "S.");
  }
  tree body = r->directive == DIR_SINGLE ? OMP_BODY(r->stmt) : NULL_TREE;
  return body && (TREE_CODE(body) != BIND_EXPR ||
                  LOCATION_LINE(EXPR_LOCATION(body)) == LOCATION_LINE(r->location));
}

const char *spelling(const region *r) {
  return is_from_workshare(r) ? "workshare" : spelling(r->directive);
}

bool has_trait(const region *r, unsigned traits) {
  return directives[r->directive].traits & traits;
}

unsigned barred_traits(const region *r) {
  return directives[r->directive].barred;
}

tree *body_slot(const region *r) {
  bool stands_alone = TREE_OPERAND_LENGTH(r->stmt) == 1 && has_clauses(r->stmt);
  return stands_alone || !TREE_OPERAND(r->stmt, 0) ? NULL : &TREE_OPERAND(r->stmt, 0);
}

struct clause_row {
  bool known;
  unsigned sharing, evaluated;
};

static clause_row row_of(tree clause) {
  switch (OMP_CLAUSE_CODE(clause)) {
#define CLAUSE(name, sharing, evaluated)                                                           \
  case OMP_CLAUSE_##name:                                                                          \
    return {true, sharing, evaluated};
#include "ir/clauses.def"
#undef CLAUSE
  default: return {false, 0, 0};
  }
}

bool is_known_clause(tree clause) {
  return row_of(clause).known;
}

unsigned clause_sharing(tree clause) {
  return row_of(clause).sharing;
}

bool is_evaluated_operand(tree clause, int operand) {
  return (row_of(clause).evaluated >> operand & 1) && OMP_CLAUSE_OPERAND(clause, operand);
}

tree find_clause(const region *r, omp_clause_code code) {
  FOR_EACH_CLAUSE (clause, r)
    if (OMP_CLAUSE_CODE(clause) == code)
      return clause;
  return NULL_TREE;
}

tree clause_operand(const region *r, omp_clause_code code) {
  tree clause = find_clause(r, code);
  return clause ? OMP_CLAUSE_OPERAND(clause, 0) : NULL_TREE;
}

bool is_own_allocator(const region *r, tree operand) {
  if (r->directive == DIR_TARGET)
    FOR_EACH_CLAUSE (clause, r)
      if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_USES_ALLOCATORS &&
          OMP_CLAUSE_OPERAND(clause, 0) == operand)
        return true;
  return false;
}

tree clause_variable(tree clause) {
  tree item = OMP_CLAUSE_DECL(clause);
  while (EXPR_P(item))
    item = TREE_OPERAND(item, 0);
  return item;
}

static unsigned *load_of(const region *r) {
  while (r && !has_trait(r, NEW_TEAM | DEFERS))
    r = r->outer;
  return r ? &((region *)r)->load : &function_load;
}

void add_load(region *r) {
  unsigned reductions = 0;
  for (const variable *v : r->variables)
    reductions += (v->sharing & REDUCTION) != 0;
  if (reductions > CROWD)
    *load_of(r) += reductions;
  else if (has_trait(r, LOOPS | WORKSHARES) && !composite_outer(r))
    ++*load_of(r);
  else if (r->directive == DIR_TASK)
    ++*load_of(r->outer);
}

bool is_crowded(const region *r) {
  return *load_of(r) > CROWD;
}

region *combined_outer(const region *r) {
  region *outer = r->outer;
  if (outer && (outer->directive == DIR_MASTER || outer->directive == DIR_MASKED))
    outer = outer->outer;
  return outer && outer->is_combined ? outer : NULL;
}

region *composite_outer(const region *r) {
  region *outer = combined_outer(r);
  if (outer && outer->directive == DIR_PARALLEL)
    outer = combined_outer(outer);
  return outer && has_trait(outer, LOOPS) ? outer : NULL;
}

tree loop_statement(const region *r) {
  tree stmt = r->stmt;
  while (TREE_CODE(stmt) == OMP_PARALLEL || !OMP_FOR_INIT(stmt))
    stmt = OMP_BODY(stmt);
  return stmt;
}

int iterator_count(tree loop) {
  return TREE_VEC_LENGTH(OMP_FOR_ORIG_DECLS(loop) ? OMP_FOR_ORIG_DECLS(loop) : OMP_FOR_INIT(loop));
}

tree stepped_variable(tree loop, int level) {
  if (level < TREE_VEC_LENGTH(OMP_FOR_INIT(loop)))
    return TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), level), 0);
  tree listed = TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(loop), level);
  return TREE_CODE(listed) == TREE_LIST ? TREE_CHAIN(listed) : listed; // A C++ iterator's counter.
}

tree written_iterator(tree loop, int level) {
  tree written = OMP_FOR_ORIG_DECLS(loop) ? TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(loop), level) : NULL;
  if (written && TREE_CODE(written) == TREE_LIST)
    written = TREE_PURPOSE(written);
  return written ? written : stepped_variable(loop, level);
}

variable *find_variable(const region *r, tree decl) {
  splay_tree_node node = r->by_decl ? splay_tree_lookup(r->by_decl, DECL_UID(decl)) : NULL;
  return node ? (variable *)node->value : NULL;
}

variable *add_variable(region *r, tree decl, unsigned sharing, enum reason reason) {
  variable *v = find_variable(r, decl);
  if (!v) {
    v = NEW(variable);
    v->decl = decl;
    v->reason = reason;
    if (!r->by_decl)
      r->by_decl = splay_tree_new(splay_tree_compare_ints, NULL, NULL);
    splay_tree_insert(r->by_decl, DECL_UID(decl), (splay_tree_value)v);
    r->variables.safe_push(v);
  }
  v->sharing |= sharing;
  return v;
}

bool by_reference(tree decl) {
  // Fortran passes the length of a deferred-length string by reference, but does not say so.
  bool is_length = lang_GNU_Fortran() && TREE_CODE(decl) == PARM_DECL && DECL_ARTIFICIAL(decl) &&
                   POINTER_TYPE_P(TREE_TYPE(decl)) &&
                   TREE_CODE(TREE_TYPE(TREE_TYPE(decl))) == INTEGER_TYPE && DECL_NAME(decl) &&
                   startswith(IDENTIFIER_POINTER(DECL_NAME(decl)), "_");
  tree type = TREE_TYPE(decl);
  if (TREE_CODE(type) == REFERENCE_TYPE && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)))
    return false;
  return is_length || lang_hooks.decls.omp_privatize_by_reference(decl);
}

tree object_type(tree decl) {
  return by_reference(decl) ? TREE_TYPE(TREE_TYPE(decl)) : TREE_TYPE(decl);
}

tree allocated_string_type(tree decl) {
  if (!lang_GNU_Fortran())
    return NULL_TREE;
  tree type = NULL_TREE;
  if (lang_hooks.decls.omp_is_allocatable_or_ptr(decl))
    type = TREE_TYPE(object_type(decl));
  else if (tree data = lang_hooks.decls.omp_array_data(decl, true))
    type = TREE_TYPE(TREE_TYPE(data));
  return type && TREE_CODE(type) == ARRAY_TYPE && TYPE_STRING_FLAG(type) && TYPE_DOMAIN(type)
             ? type
             : NULL_TREE;
}

tree hidden_length(tree decl) {
  tree string = allocated_string_type(decl);
  tree length = string ? TYPE_MAX_VALUE(TYPE_DOMAIN(string)) : NULL_TREE;
  while (length && EXPR_P(length))
    length = TREE_OPERAND(length, 0);
  return length && DECL_P(length) && DECL_ARTIFICIAL(length) ? length : NULL_TREE;
}

bool is_in_coroutine_frame(tree decl) {
  if (!cfun->coroutine_component || !VAR_P(decl) || !DECL_HAS_VALUE_EXPR_P(decl))
    return false;
  tree value_expr = DECL_VALUE_EXPR(decl);
  return TREE_CODE(value_expr) == COMPONENT_REF && INDIRECT_REF_P(TREE_OPERAND(value_expr, 0)) &&
         TREE_OPERAND(TREE_OPERAND(value_expr, 0), 0) == DECL_ARGUMENTS(current_function_decl);
}
