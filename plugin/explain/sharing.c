// SPDX-License-Identifier: GPL-3.0-or-later
// Puts into words the sharing that checking has given each variable, and the rule that it followed.
#include "gcc/bridge.h"

#include "check/check.h"
#include "explain/record.h"
#include "front/marker.h"
#include "ir/source.h"

static const char *sharing_name(const variable *v) {
  if (v->reason == OPTIMISED)
    return "shared";
  if (v->sharing & FIRSTPRIVATE && v->sharing & LASTPRIVATE)
    return "firstprivate and lastprivate";
  static const struct {
    unsigned sharing;
    const char *name;
  } names[] = {{REDUCTION, "reduction"},
               {LINEAR, "linear"},
               {FIRSTPRIVATE, "firstprivate"},
               {LASTPRIVATE, "lastprivate"},
               {PRIVATE, "private"},
               {MAPPED, "mapped"},
               {DEVICE_ADDRESS, "device address"},
               {THREADPRIVATE, "threadprivate"}};
  for (const auto &row : names)
    if (v->sharing & row.sharing)
      return row.name;
  return v->sharing ? "shared" : "mapped";
}

static const char *map_name(gomp_map_kind kind) {
  if (kind == GOMP_MAP_ZERO_LEN_ARRAY_SECTION)
    return "pointer";
  return GOMP_MAP_COPY_TO_P(kind)     ? GOMP_MAP_COPY_FROM_P(kind) ? "tofrom" : "to"
         : GOMP_MAP_COPY_FROM_P(kind) ? "from"
                                      : "alloc";
}

// The clause for the data comes before any for the pointers that lead to it.
static const clause *map_clause_of(const region *r, tree decl) {
  FOR_EACH_CLAUSE (clause, r) {
    tree item = clause->kind == CLAUSE_MAP ? clause_variable(clause) : NULL_TREE;
    if (item && (item == decl || item == lang_hooks.decls.omp_report_decl(decl)))
      return clause;
  }
  return NULL;
}

static const char *detail_of(const region *r, const variable *v) {
  if (struct clause *clause = v->sharing & REDUCTION ? v->reduction_clause : NULL) {
    const char *name = operator_name(clause->reduction->code, object_type(v->decl));
    return name ? name : "user-defined";
  }
  if (v->sharing != MAPPED)
    return v->is_conditional ? "conditional" : NULL;
  const struct clause *clause = v->reason == BY_CLAUSE ? map_clause_of(r, v->decl) : NULL;
  return map_name(clause ? clause->map_kind : v->map_kind);
}

static const char *deciding_clause(const variable *v) {
  if (v->sharing & REDUCTION && v->reduction_clause)
    return clause_name(v->reduction_clause);
  return v->linear_clause           ? "linear"
         : v->sharing == MAPPED     ? "map"
         : v->sharing & LASTPRIVATE ? "lastprivate"
                                    : sharing_name(v);
}

// C++ gives an iterator of class type to whichever leaf it sees fit.
static bool is_index(const region *r, const variable *v) {
  while (next_leaf(r))
    r = next_leaf(r);
  for (unsigned level = 0; r->loops && level < r->loops->headers.length(); level++)
    if (r->loops->variables[level].written == v->decl)
      return true;
  return v->is_iterator;
}

// By openacc/, from what the loop does.
static bool is_inferred(const region *r, const variable *v) {
  for (const clause *c : {v->private_clause, v->first_clause, v->last_clause, v->reduction_clause})
    if (is_openacc(r) && has_modifier(c, MOD_IMPLICIT))
      return true;
  return false;
}

// The front ends add clauses of their own, and do not mark them.
static bool is_written(const region *r, const variable *v, const char *name,
                       const directive_text *directive) {
  if (v->reason != BY_CLAUSE || is_inferred(r, v))
    return false;
  bool may_be_added = is_index(r, v) || v->sharing & MAPPED || strcmp(name, "this") == 0 ||
                      (lang_GNU_Fortran() && v->sharing & (PRIVATE | LASTPRIVATE) &&
                       INTEGRAL_TYPE_P(object_type(v->decl)));
  if (!may_be_added || !directive)
    return true;
  const char *text = directive->text.address();
  for (int at = 0; text[at]; at++)
    if (is_word_at(text, at, name) || (text[at] == '/' && DECL_HAS_VALUE_EXPR_P(v->decl)))
      return true;
  return false;
}

static const char *predetermined_rule(const region *r, const variable *v) {
  if (is_index(r, v))
    return v->sharing & LASTPRIVATE ? "it is the index of a vector loop, and keeps its last value"
                                    : "it is the loop's index";
  if (v->sharing & THREADPRIVATE)
    return "each thread has its own, wherever it is used";
  if (!v->sharing)
    return "it is declared for the device";
  if (v->reason == BY_CLAUSE && lang_GNU_Fortran())
    return "it is the index of a loop in the construct";
  if (!lang_GNU_Fortran())
    return v->sharing & FIRSTPRIVATE ? "it is the same pointer for all"
           : is_global_var(v->decl)  ? "it has static storage"
                                     : "it cannot change";
  if (TREE_CODE(v->decl) == PARM_DECL)
    return FUNC_OR_METHOD_TYPE_P(TREE_TYPE(TREE_TYPE(v->decl))) ? "it is a dummy procedure"
                                                                : "it is an array of assumed size";
  return "it is another name for something outside";
}

static const char *openacc_rule(const region *r, const variable *v) {
  if (r->directive == DIR_TARGET)
    return v->map_kind == GOMP_MAP_ZERO_LEN_ARRAY_SECTION
               ? "a pointer that no clause names leads to the device's copy, if there is one"
               : "no clause of this construct names it";
  return v->sharing & REDUCTION ? "the loop only combines values into it"
         : v->sharing & LASTPRIVATE
             ? "each iteration that reads it sets it first, and it is read later"
         : v->sharing & PRIVATE      ? "each iteration that reads it sets it first"
         : v->sharing & FIRSTPRIVATE ? "each thread can start from a copy"
                                     : "no clause names it";
}

static const char *implicit_rule(const region *r, const variable *v) {
  if (is_openacc(r))
    return openacc_rule(r, v);
  if (r->directive == DIR_TARGET) {
    if (find_clause(r, CLAUSE_DEFAULTMAP))
      return "no clause names it, and 'defaultmap' or the rule for its type applies";
    return v->sharing & FIRSTPRIVATE ? "a target region copies a scalar that no clause names"
           : v->map_kind == GOMP_MAP_ZERO_LEN_ARRAY_SECTION
               ? "a pointer that no clause names leads to the device's copy, if there is one"
               : "a target region maps what is not a scalar both ways";
  }
  if (struct clause *clause = default_clause_for(r, v->decl))
    if (clause->default_sharing != DEFAULT_NONE)
      return phrase("the directive has 'default(%s)'", sharing_name(v));
  if (!has_trait(r, DEFERS))
    return phrase("'%s' shares what no clause names", spelling(r->directive));
  if (v->sharing & FIRSTPRIVATE && v->reason != OPTIMISED)
    return "a task copies what its whole team does not share";
  return is_global_var(v->decl) ? "it has static storage" : "the whole team shares it";
}

// Fortran calls all its own variables predetermined, also those that stand for the user's.
static bool is_predetermined(const variable *v) {
  return v->reason == PREDETERMINED && lang_hooks.decls.omp_report_decl(v->decl) == v->decl &&
         !startswith(IDENTIFIER_POINTER(DECL_NAME(v->decl)), "__result");
}

static bool lists_as_shared(const region *r, tree decl) {
  FOR_EACH_CLAUSE (clause, r)
    if (clause->kind == CLAUSE_SHARED && clause->item == decl)
      return true;
  return false;
}

static void give_reason(variable_record *record, const region *r, const variable *v,
                        const directive_text *directive) {
  if (is_written(r, v, record->name, directive) ||
      (v->reason == OPTIMISED && lists_as_shared(r, v->decl))) {
    record->origin = "written";
    record->reason = v->first_clause && v->sharing == (FIRSTPRIVATE | LASTPRIVATE)
                         ? "it is in both clauses"
                         : phrase("it is in a '%s' clause", deciding_clause(v));
  } else if (is_predetermined(v) || is_index(r, v) ||
             (v->reason == BY_CLAUSE && !(v->sharing & MAPPED) && !is_inferred(r, v))) {
    record->origin = "predetermined";
    record->reason = predetermined_rule(r, v);
  } else if (v->reason == BY_PROPAGATION) {
    record->origin = "propagated";
    record->reason = "another construct of the directive has a clause for it";
  } else {
    record->origin = "implicit";
    record->reason = implicit_rule(r, v);
  }
}

// The leaves further out say where the original of an inner leaf's copy is.
static void add_propagations(variable_record *record, const region *r, const variable *v) {
  for (const region *leaf = previous_leaf(r); leaf; leaf = previous_leaf(leaf)) {
    const variable *outer = find_variable(leaf, v->decl);
    bool follows = outer && outer->sharing && strcmp(sharing_name(outer), record->sharing) != 0 &&
                   v->sharing & (FIRSTPRIVATE | LASTPRIVATE | LINEAR | REDUCTION) &&
                   outer->reason != IMPLICIT;
    if (follows && !is_openacc(r)) // Its leaves are not the user's.
      record->propagations.safe_push(
          {spelling(leaf->directive), sharing_name(outer), deciding_clause(v)});
  }
}

// The leaf that settles what the body sees: the innermost to make a copy, or else to have a clause.
static bool is_deciding(const region *r, const variable *v) {
  for (const region *leaf = next_leaf(r); leaf; leaf = next_leaf(leaf)) {
    const variable *inner = find_variable(leaf, v->decl);
    if (inner &&
        (inner->sharing & PRIVATISED || (inner->reason == BY_CLAUSE && v->sharing == SHARED)))
      return false;
  }
  return v->sharing || v->reason == PREDETERMINED;
}

// What the outliner will not be able to say, as the closure does not capture the variable itself.
static void add_own_passing(const region *r, const variable *v, const char *name) {
  if (v->sharing == SHARED && is_global_var(v->decl))
    remark_passing(r->id, v->decl, PASSED_AS_STATIC);
  if (v->reason != OPTIMISED)
    return;
  remark_passing(r->id, v->decl, PASSED_BY_VALUE);
  remark_optimised(
      r->id, "the task has its own copy of '%s', because it only reads it and waits for nothing",
      name);
}

void describe_variables(const region *first, directive_record *record) {
  directive_text directive;
  bool has_text = read_directive(first, &directive);
  for (const region *r = first; r; r = next_leaf(r)) {
    for (const variable *v : r->variables) {
      const char *name = user_name(v->decl);
      if (!name || startswith(name, STAND_IN_PREFIX) || !is_deciding(r, v) ||
          find_record(record, name))
        continue;
      variable_record *described = add_record(record, v->decl, name, false);
      described->sharing = sharing_name(v);
      described->detail = detail_of(r, v);
      give_reason(described, r, v, has_text ? &directive : NULL);
      add_propagations(described, r, v);
      add_own_passing(r, v, name);
    }
  }
}
