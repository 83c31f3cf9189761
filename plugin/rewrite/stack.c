// SPDX-License-Identifier: GPL-3.0-or-later
// The reader of read.h. A transformation is a loop statement like those of the loop constructs.
// Where a level of either has no header, its loop comes from a transformation in the body. Its
// clause says which it is. It acts on its first levels, and any more are for the directive above.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "rewrite/stack.h"

enum { DEFAULT_FACTOR = 8 };

bool is_transformation(tree stmt) {
  return TREE_CODE(stmt) == OMP_TILE || TREE_CODE(stmt) == OMP_UNROLL;
}

int written_depth(tree loop) {
  int depth = 0;
  while (depth < TREE_VEC_LENGTH(OMP_FOR_INIT(loop)) && TREE_VEC_ELT(OMP_FOR_INIT(loop), depth))
    depth++;
  return depth;
}

static tree clause_of(tree stmt, omp_clause_code code) {
  return omp_find_clause(OMP_FOR_CLAUSES(stmt), code);
}

static const char *name_of(tree stmt) {
  return clause_of(stmt, OMP_CLAUSE_SIZES)         ? "tile"
         : clause_of(stmt, OMP_CLAUSE_PERMUTATION) ? "interchange"
         : clause_of(stmt, OMP_CLAUSE_REVERSE)     ? "reverse"
                                                   : "unroll";
}

bool is_unroll(tree stmt) {
  return strcmp(name_of(stmt), "unroll") == 0;
}

tree unroll_factor(tree stmt) {
  tree partial = clause_of(stmt, OMP_CLAUSE_PARTIAL);
  tree factor = partial ? OMP_CLAUSE_OPERAND(partial, 0) : NULL_TREE;
  return factor ? factor : size_int(DEFAULT_FACTOR);
}

static void apply_tile(nest *n, unsigned first, tree list) {
  auto_vec<tree, 4> sizes;
  for (; list; list = TREE_CHAIN(list))
    sizes.safe_push(TREE_VALUE(list));
  tile_loops(n, first, sizes);
}

static void apply_interchange(nest *n, unsigned first, tree list) {
  auto_vec<unsigned, 4> order;
  for (; list; list = TREE_CHAIN(list))
    order.safe_push(tree_to_uhwi(TREE_VALUE(list)) - 1);
  interchange_loops(n, first, order);
}

void apply_transformation(nest *n, tree stmt, unsigned wanted) {
  unsigned first = n->loops.length() - TREE_VEC_LENGTH(OMP_FOR_INIT(stmt));
  if (tree sizes = clause_of(stmt, OMP_CLAUSE_SIZES))
    apply_tile(n, first, OMP_CLAUSE_OPERAND(sizes, 0));
  else if (tree permutation = clause_of(stmt, OMP_CLAUSE_PERMUTATION))
    apply_interchange(n, first, OMP_CLAUSE_OPERAND(permutation, 0));
  else if (clause_of(stmt, OMP_CLAUSE_REVERSE))
    reverse_loop(n, first);
  else
    unroll_loop(n, first, unroll_factor(stmt));
  close_loops(n, first + wanted, NULL_TREE);
}

static tree find_mention(tree *slot, int *descend, void *variables) {
  *descend = !is_transformation(*slot);
  return DECL_P(*slot) && ((vec<tree> *)variables)->contains(*slot) ? *slot : NULL_TREE;
}

// One of `variables` that the code uses, other than inside a transformation.
static tree mentioned(tree code, vec<tree> *variables) {
  return walk_tree_without_duplicates(&code, find_mention, variables);
}

static tree private_clause_of(tree stmt, tree decl) {
  for (tree clause = OMP_FOR_CLAUSES(stmt); clause; clause = OMP_CLAUSE_CHAIN(clause))
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_PRIVATE && OMP_CLAUSE_DECL(clause) == decl)
      return clause;
  return NULL_TREE;
}

// ---- Counters ----
//
// A front end steps a counter in place of a C++ iterator, or of a Fortran variable that is a dummy
// argument or has a variable step. The body starts by setting the user's variable from it.

// Each temporary object gets a new variable, as one can be initialised in only one place.
static tree copy_part(tree *slot, int *descend, void *data) {
  hash_map<tree, tree> *temporaries = (hash_map<tree, tree> *)data;
  if (TREE_CODE(*slot) == TARGET_EXPR)
    temporaries->put(TARGET_EXPR_SLOT(*slot), copy_node(TARGET_EXPR_SLOT(*slot)));
  if (tree *copy = temporaries->get(*slot))
    *slot = *copy;
  else
    copy_tree_r(slot, descend, NULL);
  return NULL_TREE;
}

static void copy_uses(tree code, vec<tree> *counter, tree *copies) {
  if (TREE_CODE(code) == BIND_EXPR) {
    copy_uses(BIND_EXPR_BODY(code), counter, copies);
  } else if (TREE_CODE(code) == STATEMENT_LIST) {
    for (tree_stmt_iterator i = tsi_start(code); !tsi_end_p(i); tsi_next(&i))
      copy_uses(tsi_stmt(i), counter, copies);
  } else if (mentioned(code, counter)) {
    hash_map<tree, tree> temporaries;
    walk_tree(&code, copy_part, &temporaries, NULL);
    append(copies, code);
  }
}

// Returns a copy of the code that sets the user's variable, if that can outlive the loop.
static tree read_counter(stack_reader *reader, tree stmt, int level) {
  auto_vec<tree, 1> counter;
  counter.quick_push(TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(stmt), level), 0));
  bool has_user_variable = lang_GNU_Fortran() && private_clause_of(stmt, counter[0]);
  tree written = OMP_FOR_ORIG_DECLS(stmt) ? TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(stmt), level) : NULL;
  if (written && TREE_CODE(written) == TREE_LIST && TREE_PURPOSE(written)) {
    tree clause = private_clause_of(stmt, TREE_PURPOSE(written));
    reader->class_iterators.safe_push(
        {TREE_PURPOSE(written), counter[0], TREE_VALUE(written), clause});
    has_user_variable = clause;
  }
  tree copies = NULL_TREE;
  if (has_user_variable)
    copy_uses(OMP_FOR_BODY(stmt), &counter, &copies);
  return copies;
}

// ---- Levels ----

static void refuse(stack_reader *reader, tree stmt, const char *reason) {
  sorry_at(EXPR_LOCATION(stmt), "%s", reason);
  reader->has_failed = true;
}

static void note_varying(stack_reader *reader, tree loop, int level) {
  reader->varying.safe_push(TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), level), 0));
  reader->varying.safe_push(written_iterator(loop, level));
}

static void read_level(stack_reader *reader, tree stmt, int level) {
  tree start = TREE_VEC_ELT(OMP_FOR_INIT(stmt), level);
  tree test = TREE_VEC_ELT(OMP_FOR_COND(stmt), level);
  tree increment = TREE_VEC_ELT(OMP_FOR_INCR(stmt), level);
  for (tree part : {start, test, increment})
    if (mentioned(part, &reader->varying)) {
      error_at(EXPR_LOCATION(stmt),
               "%qs needs a rectangular nest, but a loop%'s bounds or step depend on an outer loop",
               name_of(stmt));
      reader->has_failed = true;
      return;
    }
  add_loop(&reader->nest, start, test, increment, read_counter(reader, stmt, level),
           reader->never_wraps);
  note_varying(reader, stmt, level);
}

static tree find_suspension(tree *slot, int *, void *) {
  bool is_internal = TREE_CODE(*slot) == CALL_EXPR && !CALL_EXPR_FN(*slot);
  return is_internal && CALL_EXPR_IFN(*slot) == IFN_CO_YIELD ? *slot : NULL_TREE;
}

// The front end has already laid out the coroutine's frame, which so has no room for our counters.
static bool suspends(tree stmt) {
  return cfun->coroutine_component && walk_tree_without_duplicates(&stmt, find_suspension, NULL);
}

tree *read_transformed_loops(stack_reader *reader, tree *slot) {
  tree stmt = *slot, *place;
  if (suspends(stmt))
    refuse(reader, stmt, "a coroutine cannot suspend inside a transformed loop");
  tree sizes = clause_of(stmt, OMP_CLAUSE_SIZES);
  if (sizes && mentioned(OMP_CLAUSE_OPERAND(sizes, 0), &reader->varying)) {
    error_at(EXPR_LOCATION(stmt), "a tile%'s size cannot depend on an outer loop of its nest");
    reader->has_failed = true;
  }
  append(&reader->nest.setup, OMP_FOR_PRE_BODY(stmt));
  if (lang_GNU_Fortran()) // Those that a counter stands in for are named only here.
    for (tree clause = OMP_FOR_CLAUSES(stmt); clause; clause = OMP_CLAUSE_CHAIN(clause))
      if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_PRIVATE)
        reader->nest.iterators.safe_push(OMP_CLAUSE_DECL(clause));
  for (int level = 0; level < written_depth(stmt) && !reader->has_failed; level++)
    read_level(reader, stmt, level);
  if (!reader->has_failed && written_depth(stmt) < TREE_VEC_LENGTH(OMP_FOR_INIT(stmt))) {
    slot = read_generated_loops(reader, slot, stmt, &place);
    *place = reader->nest.body;
  }
  reader->nest.body = OMP_FOR_BODY(stmt);
  return slot;
}

// ---- From one statement to the next ----

// Lists the slots on the way from `slot` down to a transformation, the innermost first.
static bool find_path(tree *slot, vec<tree *> *path) {
  bool found = is_transformation(*slot);
  tree_code code = TREE_CODE(*slot);
  if (code == BIND_EXPR)
    found = find_path(&BIND_EXPR_BODY(*slot), path);
  else if (code == TRY_FINALLY_EXPR || code == CLEANUP_POINT_EXPR)
    found = find_path(&TREE_OPERAND(*slot, 0), path);
  else if (code == STATEMENT_LIST)
    for (tree_stmt_iterator i = tsi_start(*slot); !found && !tsi_end_p(i); tsi_next(&i))
      found = find_path(tsi_stmt_ptr(i), path);
  if (found)
    path->safe_push(slot);
  return found;
}

// The outermost of those that is the same in every iteration. The rest belong to the outer loops.
static tree *invariant_part(stack_reader *reader, vec<tree *> *path) {
  while (mentioned(*path->last(), &reader->varying)) {
    tree stays = *path->pop();
    if (TREE_CODE(stays) == BIND_EXPR)
      for (tree decl = BIND_EXPR_VARS(stays); decl; decl = DECL_CHAIN(decl))
        reader->varying.safe_push(decl);
  }
  return path->last();
}

// GCC's own parser forgets to set the variable of a range-based loop around a transformation.
static bool lacks_range_variable(tree loop, int level) {
  enum { VARIABLE = 2 };
  tree written = OMP_FOR_ORIG_DECLS(loop) ? TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(loop), level) : NULL;
  tree range = written && TREE_CODE(written) == TREE_LIST ? TREE_CHAIN(written) : NULL_TREE;
  return range && !has_declaration(OMP_FOR_BODY(loop), TREE_VEC_ELT(range, VARIABLE));
}

tree *read_generated_loops(stack_reader *reader, tree *slot, tree loop, tree **place) {
  for (int level = 0; level < written_depth(loop); level++) {
    note_varying(reader, loop, level);
    if (lacks_range_variable(loop, level))
      refuse(reader, loop,
             "a range-based loop cannot be in one nest with a generated loop inside it");
  }
  auto_vec<tree *, 8> path;
  *place = &OMP_FOR_BODY(loop);
  if (!find_path(*place, &path))
    refuse(reader, loop, "omp-lite cannot find the transformation under this directive");
  if (reader->has_failed)
    return slot;
  *place = invariant_part(reader, &path);
  tree inner = *path[0], *hole = read_transformed_loops(reader, path[0]);
  if (reader->has_failed)
    return slot;
  apply_transformation(&reader->nest, inner,
                       TREE_VEC_LENGTH(OMP_FOR_INIT(loop)) - written_depth(loop));
  if (hole == *place)
    return slot;
  *hole = *slot;
  *slot = **place;
  return hole;
}
