// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the nest that fortran-front/transformations.c had the parser collapse into a statement for
// each directive of the stack, as marked-loops.c leaves them.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/markers.h"
#include "read/noted.h"
#include "read/read.h"

static tree stepped_variable(tree loop, int level) {
  return TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), level), 0);
}

static tree stop_at(tree *slot, int *, void *wanted) {
  return *slot == wanted ? *slot : NULL_TREE;
}

struct counter_search {
  tree counter;
  tree *found;
};

static tree find_use_of_counter(tree *slot, int *, void *data) {
  counter_search *search = (counter_search *)data;
  bool is_use = TREE_CODE(*slot) == MODIFY_EXPR &&
                walk_tree(&TREE_OPERAND(*slot, 1), stop_at, search->counter, NULL);
  return is_use ? *(search->found = slot) : NULL_TREE;
}

// Where the front end steps a counter, the body starts by setting the user's variable from it.
tree *setting_of_variable(tree loop, int level) {
  counter_search search = {stepped_variable(loop, level), NULL};
  if (DECL_ARTIFICIAL(search.counter))
    walk_tree(&OMP_FOR_BODY(loop), find_use_of_counter, &search, NULL);
  return search.found;
}

static bool is_sharing_node(tree node) {
  omp_clause_code code = OMP_CLAUSE_CODE(node);
  return code == OMP_CLAUSE_PRIVATE || code == OMP_CLAUSE_LASTPRIVATE || code == OMP_CLAUSE_LINEAR;
}

// The construct no longer steps this loop, and the transformation gives its last value.
static void release_counter(tree loop, tree counter, tree written) {
  for (tree *link = &OMP_FOR_CLAUSES(loop); *link;) {
    tree node = *link, item = is_sharing_node(node) ? OMP_CLAUSE_DECL(node) : NULL_TREE;
    if (item == written && OMP_CLAUSE_CODE(node) == OMP_CLAUSE_LASTPRIVATE)
      OMP_CLAUSE_LASTPRIVATE_STMT(node) = NULL_TREE;
    if (item == counter)
      *link = OMP_CLAUSE_CHAIN(node);
    else
      link = &OMP_CLAUSE_CHAIN(node);
  }
}

// Gives `to` that many levels. The first `kept` are those of `from`, from number `first` on.
static void take_levels(tree to, tree from, int first, int kept, int depth) {
  tree *parts[] = {&OMP_FOR_INIT(to), &OMP_FOR_COND(to), &OMP_FOR_INCR(to)};
  tree sources[] = {OMP_FOR_INIT(from), OMP_FOR_COND(from), OMP_FOR_INCR(from)};
  for (unsigned i = 0; i < ARRAY_SIZE(parts); i++) {
    *parts[i] = make_tree_vec(depth);
    for (int level = 0; level < kept; level++)
      TREE_VEC_ELT(*parts[i], level) = TREE_VEC_ELT(sources[i], first + level);
  }
  OMP_FOR_ORIG_DECLS(to) = NULL_TREE;
}

static void add_private_node(tree loop, tree decl) {
  tree node = build_omp_clause(EXPR_LOCATION(loop), OMP_CLAUSE_PRIVATE);
  OMP_CLAUSE_DECL(node) = decl;
  chainon(OMP_FOR_CLAUSES(loop), node);
}

static void move_to_start(tree *stmt, tree *code) {
  tree body = NULL_TREE;
  append_to_statement_list(*stmt, &body);
  *stmt = build_empty_stmt(EXPR_LOCATION(*stmt));
  append_to_statement_list(*code, &body);
  *code = body;
}

static tree find_fused_body(tree *slot, int *descend, void *bodies) {
  if (is_fused_body(*slot)) {
    ((vec<tree> *)bodies)->safe_push(*slot);
    *descend = false;
  }
  return NULL_TREE;
}

// The statement moves to the body of the transformation that has the counter's loop. A `fuse` has
// a body for each.
static void take_counter(tree loop, tree nest, tree counter, tree *setting, tree fused_body) {
  tree target = TREE_OPERAND(*setting, 0);
  tree written = INDIRECT_REF_P(target) ? TREE_OPERAND(target, 0) : target;
  add_private_node(loop, counter);
  add_private_node(loop, written);
  release_counter(nest, counter, written);
  if (fused_body)
    move_to_start(setting, &COND_EXPR_THEN(fused_body));
  else if (OMP_FOR_BODY(loop) != OMP_FOR_BODY(nest))
    move_to_start(setting, &OMP_FOR_BODY(loop));
}

// It takes the headers up to number `end`, and its body generates any more that it needs.
static tree build_transformation(const found_note *n, tree nest, int end, tree body) {
  auto_vec<tree, 4> operands;
  list_operands(n, &operands);
  tree loop = make_node(OMP_LOOP);
  TREE_TYPE(loop) = void_type_node;
  TREE_SIDE_EFFECTS(loop) = true;
  SET_EXPR_LOCATION(loop, n->text->location);
  OMP_FOR_BODY(loop) = body;
  OMP_FOR_CLAUSES(loop) = build_marker_node(n->text, operands);
  if (!integer_zerop(operands.last())) { // It counts the outer loops to pass over.
    tree skipped = build_omp_clause(n->text->location, OMP_CLAUSE_COLLAPSE);
    OMP_CLAUSE_COLLAPSE_EXPR(skipped) = operands.last();
    chainon(OMP_FOR_CLAUSES(loop), skipped);
  }
  take_levels(loop, nest, n->text->index, end - n->text->index, n->text->count);
  auto_vec<tree, 4> fused;
  if (n->text->tag == MARK_FUSE)
    walk_tree(&body, find_fused_body, &fused, NULL);
  for (int level = n->text->index; level < end; level++)
    if (tree *setting = setting_of_variable(nest, level))
      take_counter(loop, nest, stepped_variable(nest, level), setting,
                   fused.is_empty() ? NULL_TREE : fused[level - n->text->index]);
  return loop;
}

static int collapsed_depth(const found_note *n, int generated) {
  auto_vec<tree, 1> operands;
  list_operands(n, &operands);
  if (operands.is_empty())
    return n->text->count;
  if (tree_fits_shwi_p(operands[0]) && IN_RANGE(tree_to_shwi(operands[0]), 1, generated))
    return tree_to_shwi(operands[0]);
  error_at(n->text->location,
           "expected a constant from 1 to %d in %<collapse%>, for the transformation below",
           generated);
  return 1;
}

void apply_loop_notes(tree *slot, const vec<found_note> &notes) {
  tree nest = *slot, body = OMP_FOR_BODY(nest);
  bool has_construct = notes[0].text->tag == MARK_COLLAPSE;
  int end = TREE_VEC_LENGTH(OMP_FOR_INIT(nest));
  for (int i = notes.length() - 1; i >= has_construct; end = notes[i--].text->index)
    body = build_transformation(&notes[i], nest, end, body);
  if (!has_construct) {
    *slot = body;
    return;
  }
  int depth =
      collapsed_depth(&notes[0], notes[1].text->tag == MARK_FUSE ? 1 : notes[1].text->count);
  take_levels(nest, nest, 0, end, depth);
  OMP_FOR_BODY(nest) = body;
  if (tree collapse = omp_find_clause(OMP_FOR_CLAUSES(nest), OMP_CLAUSE_COLLAPSE))
    OMP_CLAUSE_COLLAPSE_EXPR(collapse) = build_int_cst(integer_type_node, depth);
}
