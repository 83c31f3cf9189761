// SPDX-License-Identifier: GPL-3.0-or-later
// Works out the sharing of the variables that a region uses and its clauses do not name, and
// carries what a leaf's clauses imply to the other leaves of a combined directive.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "check/rules.h"
#include "read/read.h"

static void notice_threadprivate(region *innermost, tree decl) {
  for (region *r = innermost; r; r = r->outer) {
    const char *where = NULL;
    if (r->directive == DIR_LOOP || find_clause(r, CLAUSE_ORDER))
      where = "a loop whose iterations may run concurrently";
    else if (r->directive == DIR_TARGET)
      where = "a target region";
    else if (r == innermost && r->directive == DIR_TASK && find_clause(r, CLAUSE_UNTIED))
      where = "an untied task";
    if (where && !find_variable(r, decl)) {
      add_variable(r, decl, THREADPRIVATE, PREDETERMINED);
      auto_diagnostic_group group;
      error("threadprivate variable %qD cannot be used in %s", decl, where);
      note_enclosing(r);
      return;
    }
    if (where)
      return;
  }
}

// Whether `decl` only names other storage, like a Cray pointee, so has none of its own to copy.
static bool is_alias(tree decl) {
  return DECL_HAS_VALUE_EXPR_P(decl) && !is_in_coroutine_frame(decl) &&
         !lang_hooks.decls.omp_disregard_value_expr(decl, false);
}

// Fortran's hook knows its own.
bool is_compilers_own(tree decl) {
  if (VAR_P(decl) && DECL_IN_CONSTANT_POOL(decl))
    return true;
  return !lang_GNU_Fortran() && DECL_ARTIFICIAL(decl) && TREE_CODE(decl) != RESULT_DECL &&
         (!DECL_HAS_VALUE_EXPR_P(decl) || is_global_var(decl) || !DECL_NAME(decl));
}

static bool is_namespace_scope(tree decl) {
  return !lang_GNU_Fortran() && is_global_var(decl) &&
         (DECL_FILE_SCOPE_P(decl) || TREE_CODE(DECL_CONTEXT(decl)) == NAMESPACE_DECL);
}

// A task shares what the whole team shares, and copies the rest.
static unsigned sharing_in_task(const region *task, tree decl) {
  notice_variable(task->outer, decl, false);
  region *home = declaring_region(decl);
  for (region *r = task->outer; r && r != home; r = r->outer) {
    variable *v = find_variable(r, decl);
    if (v && v->sharing & PRIVATISED)
      return FIRSTPRIVATE;
    if (has_trait(r, NEW_TEAM) && r->directive != DIR_TARGET)
      return SHARED;
  }
  bool is_local =
      TREE_CODE(decl) == PARM_DECL || home || DECL_CONTEXT(decl) == current_function_decl;
  return is_local && !is_global_var(decl) ? FIRSTPRIVATE : SHARED;
}

static void report_unlisted(const region *r, tree decl, enum default_sharing written) {
  if (!is_new_complaint(input_location, decl))
    return;
  auto_diagnostic_group group;
  error("%qE needs a data-sharing clause, because of the %<default(%s)%> on the enclosing %qs",
        DECL_NAME(lang_hooks.decls.omp_report_decl(decl)),
        written == DEFAULT_NONE      ? "none"
        : written == DEFAULT_PRIVATE ? "private"
                                     : "firstprivate",
        spelling(r));
  note_enclosing(r);
}

// Whether an enclosing region has its own storage for `decl`.
static bool is_rebound(const region *r, tree decl) {
  for (; r; r = r->outer) {
    variable *v = find_variable(r, decl);
    if (v && v->sharing & (PRIVATISED | MAPPED) && r->directive != DIR_TASKGROUP)
      return true;
  }
  return false;
}

// What C++ puts in a clause for a member.
static bool stands_for_member(tree decl) {
  return DECL_HAS_VALUE_EXPR_P(decl) && DECL_ARTIFICIAL(decl) && DECL_IGNORED_P(decl);
}

// Until a clause makes it private, a member is reached through `this`, so has no default sharing.
static bool is_still_in_object(const region *r, tree decl) {
  return lang_GNU_CXX() && stands_for_member(decl) && !is_alias(decl) &&
         !is_in_coroutine_frame(decl) && !is_rebound(r->outer, decl);
}

static variable *share_implicitly(region *r, tree decl) {
  enum default_sharing kind = is_groupprivate(decl) ? DEFAULT_SHARED : predetermined_sharing(decl);
  enum reason reason = kind == DEFAULT_UNSPECIFIED ? IMPLICIT : PREDETERMINED;
  struct clause *clause = default_clause_for(r, decl);
  if (is_still_in_object(r, decl)) {
    kind = DEFAULT_SHARED;
  } else if (reason == IMPLICIT && clause && !is_compilers_own(decl)) {
    kind = clause->default_sharing;
    if (kind != DEFAULT_SHARED && is_namespace_scope(decl))
      kind = DEFAULT_NONE;
    // Stock GCC does not look into nested functions, so programs do not list what those use.
    if (kind == DEFAULT_NONE && is_used_by_nested_function(decl))
      kind = DEFAULT_SHARED;
  }
  unsigned sharing = SHARED;
  if (kind == DEFAULT_NONE) {
    report_unlisted(r, decl, clause->default_sharing);
  } else if (kind == DEFAULT_PRIVATE) {
    sharing = PRIVATE;
  } else if (kind == DEFAULT_FIRSTPRIVATE) {
    sharing = FIRSTPRIVATE;
  } else if (kind == DEFAULT_UNSPECIFIED && has_trait(r, DEFERS)) {
    sharing = sharing_in_task(r, decl);
  }
  return add_variable(r, decl, is_alias(decl) ? (unsigned)SHARED : sharing, reason);
}

// A lambda's reference to a pointer. The front end maps the pointer, but does not translate it.
static bool is_captured_pointer(tree decl) {
  return lang_GNU_CXX() && by_reference(decl) && TREE_CODE(object_type(decl)) == POINTER_TYPE &&
         TREE_CODE(DECL_VALUE_EXPR(decl)) == COMPONENT_REF;
}

// A variable that stands for a part of another is usually reached through that one. OpenACC moves
// the members of a common block one by one, and its front ends do nothing for a lambda's captures.
static bool is_mapped_itself(const region *target, tree decl) {
  return !DECL_HAS_VALUE_EXPR_P(decl) || is_rebound(target, decl) || is_captured_pointer(decl) ||
         (is_openacc(target) && !(lang_GNU_Fortran() && is_alias(decl)));
}

static void notice_in_regions(region *r, tree decl, bool written) {
  for (region *home = declaring_region(decl); r && r != home; r = r->outer) {
    variable *v = find_variable(r, decl);
    if (!v && has_trait(r, HAS_DEFAULT))
      v = share_implicitly(r, decl);
    else if (!v && r->directive == DIR_TARGET && !(is_global_var(decl) && is_team_variable(decl)) &&
             is_mapped_itself(r, decl))
      v = map_implicitly(r, decl);
    else if (!v && r->directive == DIR_SIMD && written)
      v = add_variable(r, decl, 0, IMPLICIT); // For the aligned clause.
    if (!v)
      continue;
    if (v->used && (v->written || !written))
      return;
    v->used = true;
    v->written |= written;
    if (v->sharing & PRIVATISED) {
      if (v->reason == BY_CLAUSE ||
          (v->sharing == PRIVATE && !lang_hooks.decls.omp_private_outer_ref(decl)))
        return;
      written = false;
    }
  }
}

static tree notice_part(tree *part, int *, void *r) {
  if (is_variable(*part))
    notice_variable((region *)r, *part, false);
  return NULL_TREE;
}

// A value expression may share nodes, such as `*this`, with statements that are gimplified in place
// while a variable in them stands for a private copy.
void unshare_value_expr(tree decl) {
  if (DECL_HAS_VALUE_EXPR_P(decl))
    SET_DECL_VALUE_EXPR(decl, unshare_expr(DECL_VALUE_EXPR(decl)));
}

void notice_variable(region *r, tree decl, bool written) {
  if (!r || error_operand_p(decl) || is_result_length(decl))
    return;
  if (is_threadprivate(decl))
    return notice_threadprivate(r, decl);
  notice_in_regions(r, decl, written);
  if (DECL_HAS_VALUE_EXPR_P(decl) && !is_rebound(r, decl)) {
    tree value_expr = DECL_VALUE_EXPR(decl);
    walk_tree(&value_expr, notice_part, r, NULL);
    tree base = written ? get_base_address(value_expr) : NULL_TREE;
    if (base && DECL_P(base))
      notice_variable(r, base, true);
  }
}

static void propagate_to_target(region *target, tree decl, variable *v) {
  bool split_by_front_end = v && has_modifier(v->first_clause, MOD_IMPLICIT);
  if (v && !split_by_front_end)
    return;
  v = add_variable(target, decl, 0, BY_PROPAGATION);
  v->sharing = MAPPED;
  v->reason = BY_PROPAGATION;
  v->map_kind = GOMP_MAP_TOFROM;
  make_addressable(decl);
}

void propagate_outwards(region *r, tree decl, unsigned sharing) {
  if (!(sharing & (FIRSTPRIVATE | LASTPRIVATE | LINEAR | REDUCTION)))
    return;
  for (region *leaf = combined_outer(r); leaf && leaf != declaring_region(decl);
       leaf = combined_outer(leaf)) {
    variable *v = find_variable(leaf, decl);
    if (leaf->directive == DIR_TARGET) {
      // From GCC 12 on, the front ends map what is reduced.
      if (sharing & (LASTPRIVATE | LINEAR) ||
          (sharing == REDUCTION && !v &&
           (lang_GNU_Fortran() || !POINTER_TYPE_P(object_type(decl)))))
        propagate_to_target(leaf, decl, v);
    } else if (v && v->sharing != SHARED) {
      return; // That clause has been propagated in its turn.
    } else if (sharing == LINEAR && has_trait(leaf, LOOPS)) {
      // Every chunk starts from the first value, so the last must not overwrite it too soon.
      add_variable(leaf, decl, FIRSTPRIVATE | LASTPRIVATE, BY_PROPAGATION);
      sharing = LASTPRIVATE;
    } else if (has_trait(leaf, HAS_DEFAULT)) {
      add_variable(leaf, decl, SHARED, BY_PROPAGATION);
    }
  }
}

bool is_private_outside(const region *r, tree decl, bool assume_references_private) {
  bool is_member = stands_for_member(decl);
  region *home = declaring_region(decl);
  for (r = r->outer; r; r = r->outer) {
    if (r == home)
      return !is_member && !is_global_var(decl);
    variable *v = find_variable(r, decl);
    if (v && v->sharing & (SHARED | PRIVATISED | MAPPED))
      return v->sharing & PRIVATISED;
    if (has_trait(r, HAS_DEFAULT))
      return false;
  }
  return !is_global_var(decl) && (assume_references_private || !(by_reference(decl) || is_member));
}

// A task takes register variables by value, so one that it shares must live in memory. That is
// already seen to if a region around the task shares it too.
static void keep_in_memory_for_task(const region *task, const variable *v) {
  tree decl = v->decl;
  bool is_fixed = DECL_ARTIFICIAL(decl) && is_gimple_reg_type(TREE_TYPE(decl)) &&
                  !DECL_HAS_VALUE_EXPR_P(decl) && !v->written;
  if (is_fixed || (TREE_READONLY(decl) && is_gimple_reg_type(TREE_TYPE(decl))))
    return;
  for (region *r = task->outer; r && r != declaring_region(decl); r = r->outer) {
    variable *outer = find_variable(r, decl);
    if (outer && outer->sharing & PRIVATISED)
      break;
    if (outer && outer->sharing == SHARED && has_trait(r, HAS_DEFAULT))
      return;
  }
  make_addressable(decl);
}

// A constructor or an initialiser runs in the task, before its body, and may wait for something.
static bool runs_code_for_copies(const region *task) {
  for (const variable *v : task->variables)
    if (v->sharing & PRIVATISED && v->sharing != FIRSTPRIVATE &&
        (has_operator_code(v) || !is_gimple_reg_type(strip_array_types(object_type(v->decl)))))
      return true;
  return false;
}

// Whether nothing can order it after anyone's write.
static bool is_unordered_task(const region *r) {
  return r->directive == DIR_TASK && !(r->effects & SYNCHRONISES) &&
         !find_clause(r, CLAUSE_DEPEND) && !runs_code_for_copies(r);
}

// Such a task may as well have the value at its creation.
static bool can_take_value(const variable *v) {
  tree decl = v->decl;
  return v->sharing == SHARED && !v->written && !is_global_var(decl) && !by_reference(decl) &&
         !DECL_HAS_VALUE_EXPR_P(decl) && is_gimple_reg(decl) &&
         !lang_hooks.decls.omp_private_outer_ref(decl);
}

// A private string has a length of its own, which goes in and out with it.
static void privatise_length(region *r, const variable *string) {
  tree length = hidden_length(string->decl);
  if (!length || r->directive == DIR_TARGET)
    return;
  // Statements share the type's bound, and would leave the copy in it as they are gimplified.
  tree *bound = &TYPE_MAX_VALUE(TYPE_DOMAIN(allocated_string_type(string->decl)));
  *bound = unshare_expr(*bound);
  variable *v = add_variable(r, length, 0, BY_PROPAGATION);
  v->sharing = FIRSTPRIVATE | (string->sharing & LASTPRIVATE);
  v->used = true;
}

void finish_sharing(region *r) {
  for (unsigned i = 0; i < r->variables.length(); i++)
    if (r->variables[i]->sharing & PRIVATISED)
      privatise_length(r, r->variables[i]);
  bool is_unordered = is_unordered_task(r);
  for (variable *v : r->variables) {
    // A taskloop's reduction is that of a taskgroup around it, in which its tasks take part.
    if (r->directive == DIR_TASKLOOP && v->reduction_clause)
      v->reduction_clause->modifiers |= MOD_TASK;
    if (is_unordered && can_take_value(v)) {
      v->sharing = FIRSTPRIVATE;
      v->reason = OPTIMISED;
    }
    if (has_trait(r, DEFERS) && v->sharing & (SHARED | LASTPRIVATE))
      keep_in_memory_for_task(r, v);
    if (v->sharing & FIRSTPRIVATE && !v->first_clause)
      v->first_clause = implicit_clause(CLAUSE_FIRSTPRIVATE, v->decl, r->location);
    if (v->sharing & LASTPRIVATE && !v->last_clause)
      v->last_clause = implicit_clause(CLAUSE_LASTPRIVATE, v->decl, r->location);
    if (v->sharing & PRIVATE && !v->private_clause)
      v->private_clause = implicit_clause(CLAUSE_PRIVATE, v->decl, r->location);
  }
}
