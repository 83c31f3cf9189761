// SPDX-License-Identifier: GPL-3.0-or-later
// Puts the loops that a stack of transformations generates in its place: as plain loops, or as the
// loops of the construct above it.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "emit/emit.h"
#include "explain/explain.h"
#include "rewrite/stack.h"
#include "rewrite/rewrite.h"

// ---- On their own ----

// Fortran makes the variable of any sequential loop private to the team or task around it. Its
// front end sees to that for all loops but these.
static void privatise_in_enclosing(region *r, tree decl) {
  while (r && r != declaring_region(decl) && !has_trait(r, HAS_DEFAULT))
    r = r->outer;
  if (!r || r == declaring_region(decl) || !user_name(decl) || is_threadprivate(decl))
    return;
  variable *v = add_variable(r, decl, 0, IMPLICIT);
  if (v->reason == IMPLICIT) {
    v->sharing = PRIVATE;
    v->reason = PREDETERMINED;
  }
}

// Nothing can tell how many iterations the outermost `unroll` leaves, so it is left to GCC's
// unroller, which runs after the vectoriser.
static void apply_outermost(nest *n, tree stmt, bool is_full) {
  if (!is_unroll(stmt)) {
    apply_transformation(n, stmt, 0);
  } else if (!is_full) {
    close_loops(n, 0, unroll_factor(stmt));
  } else if (TREE_CODE(n->loops[0].count) == INTEGER_CST) {
    close_loops(n, 0, n->loops[0].count);
  } else {
    error("%<unroll full%> needs a loop whose number of iterations is a constant");
  }
}

bool replace_transformation(tree *slot, region *outer) {
  tree stmt = *slot;
  if (!is_transformation(stmt))
    return false;
  bool is_full = omp_find_clause(OMP_FOR_CLAUSES(stmt), OMP_CLAUSE_FULL);
  stack_reader reader;
  nest *n = &reader.nest;
  reader.never_wraps = is_full;
  tree *hole = read_transformed_loops(&reader, slot);
  if (reader.has_failed) {
    *slot = build_empty_stmt(input_location);
    return true;
  }
  apply_outermost(n, stmt, is_full);
  // A loop that has moved out of an empty one must not set its variable.
  append(&n->setup, n->is_interchanged ? when(has_iterations(n), n->body) : n->body);
  append(&n->setup, final_values(n));
  *hole = block(n->variables, n->setup);
  if (lang_GNU_Fortran())
    for (tree decl : n->iterators)
      privatise_in_enclosing(outer, decl);
  return true;
}

// ---- Under a loop construct ----

static void add_clause(tree leaf, tree clause) {
  OMP_CLAUSE_CHAIN(clause) = OMP_FOR_CLAUSES(leaf);
  OMP_FOR_CLAUSES(leaf) = clause;
}

static bool is_privatised_by(tree leaf, tree decl) {
  for (tree clause = OMP_CLAUSES(leaf); clause; clause = OMP_CLAUSE_CHAIN(clause))
    if (is_known_clause(clause) && clause_sharing(clause) & PRIVATISED &&
        OMP_CLAUSE_DECL(clause) == decl)
      return true;
  return false;
}

// Adds the clauses that the front end would have, had it known whose iterator this is.
static void add_iterator_clauses(const vec<tree> &leaves, const class_iterator *iterator) {
  tree loop = leaves[leaves.length() - 1];
  bool is_named = false;
  for (tree leaf : leaves)
    is_named |= is_privatised_by(leaf, iterator->decl);
  if (iterator->private_clause && !is_named)
    add_clause(loop, copy_node(iterator->private_clause));
  if (TREE_CODE(loop) == OMP_TASKLOOP)
    add_clause(loop, implicit_clause(OMP_CLAUSE_FIRSTPRIVATE, iterator->position, input_location));
}

// The variables that the body steps go after those of the construct's own levels.
static void list_iterators(tree loop, const stack_reader *reader) {
  int count = TREE_VEC_LENGTH(OMP_FOR_INIT(loop));
  tree all =
      make_tree_vec(count + reader->nest.iterators.length() + reader->class_iterators.length());
  for (int level = 0; level < written_depth(loop) && OMP_FOR_ORIG_DECLS(loop); level++)
    TREE_VEC_ELT(all, level) = TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(loop), level);
  for (tree decl : reader->nest.iterators)
    TREE_VEC_ELT(all, count++) = decl;
  for (const class_iterator &iterator : reader->class_iterators)
    TREE_VEC_ELT(all, count++) = tree_cons(iterator.decl, iterator.position, iterator.counter);
  OMP_FOR_ORIG_DECLS(loop) = all;
}

static void fill_headers(tree loop, const nest *n) {
  int level = written_depth(loop);
  for (const loop_level &generated : n->loops) {
    tree decl = generated.variable, type = TREE_TYPE(decl);
    tree next = POINTER_TYPE_P(type)
                    ? build2(POINTER_PLUS_EXPR, type, decl, generated.step)
                    : build2(PLUS_EXPR, type, decl, fold_convert(type, generated.step));
    TREE_VEC_ELT(OMP_FOR_INIT(loop), level) = assignment(decl, generated.first);
    TREE_VEC_ELT(OMP_FOR_COND(loop), level) =
        build2(generated.condition, boolean_type_node, decl, generated.upper.offset);
    TREE_VEC_ELT(OMP_FOR_INCR(loop), level++) = build2(MODIFY_EXPR, void_type_node, decl, next);
  }
  append(&OMP_FOR_PRE_BODY(loop), n->setup);
}

// The last iteration leaves the final values in the thread's copies, for lastprivate to take.
static tree body_with_final_values(const nest *n) {
  tree is_last = boolean_true_node, body = NULL_TREE;
  for (const loop_level &level : n->loops) {
    tree last = value_at(&level, level.first, add_constant(level.count, -1));
    is_last = binary(TRUTH_AND_EXPR, is_last, compare(EQ_EXPR, level.variable, last));
  }
  append(&body, n->body);
  append(&body, when(unshare_expr(is_last), final_values(n)));
  return body;
}

static bool can_take_loops(const vec<tree> &leaves, const stack_reader *reader) {
  for (tree leaf : leaves)
    if (tree ordered = omp_find_clause(OMP_CLAUSES(leaf), OMP_CLAUSE_ORDERED)) {
      error("%<ordered%> cannot be used on loops that a transformation generates");
      inform(OMP_CLAUSE_LOCATION(ordered), "the clause is here");
      return false;
    }
  if (TREE_CODE(leaves[leaves.length() - 1]) != OMP_SIMD || reader->class_iterators.is_empty())
    return true;
  sorry("%<simd%> cannot be used on a transformed loop whose variable is of class type");
  return false;
}

bool supply_generated_loops(tree *slot, region *outer) {
  auto_vec<tree, 8> leaves;
  if (outer && outer->directive == DIR_PARALLEL && outer->is_combined)
    leaves.safe_push(outer->stmt);
  tree loop = *leaves.safe_push(*slot), *place;
  while (TREE_CODE(loop) == OMP_PARALLEL || !OMP_FOR_INIT(loop))
    loop = *leaves.safe_push(OMP_BODY(loop));
  if (written_depth(loop) == TREE_VEC_LENGTH(OMP_FOR_INIT(loop)))
    return false;

  stack_reader reader;
  tree *hole = read_generated_loops(&reader, slot, loop, &place);
  if (reader.has_failed || !can_take_loops(leaves, &reader)) {
    *slot = build_empty_stmt(input_location);
    return true;
  }
  *place = body_with_final_values(&reader.nest);
  for (const class_iterator &iterator : reader.class_iterators)
    add_iterator_clauses(leaves, &iterator);
  list_iterators(loop, &reader);
  fill_headers(loop, &reader.nest);
  *hole = block(reader.nest.variables, *hole);
  return true;
}
