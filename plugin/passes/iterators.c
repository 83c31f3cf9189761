// SPDX-License-Identifier: GPL-3.0-or-later
// The C++ front end turns a loop over a class iterator into one over a number, in which each
// iteration begins with
//
//   iterator += number - last;  last = number;
//
// Once that is inlined, this pass gives the iterator a closed form, so that GCC sees its stride:
//
//   iterator = first iterator + (number - first last)
#include "gcc/bridge.h"

#include "passes/passes.h"

// scale * (number - last), where `last` is the number of the iteration before.
struct movement {
  tree number, first_last, scale;
};

static gassign *assignment_to(tree value) {
  return TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : NULL;
}

static bool read_difference(const gassign *difference, edge entry, edge back, movement *m) {
  tree last = gimple_assign_rhs2(difference);
  gphi *phi = TREE_CODE(last) == SSA_NAME ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(last)) : NULL;
  m->number = gimple_assign_rhs1(difference);
  if (!phi || gimple_bb(phi) != back->dest || PHI_ARG_DEF_FROM_EDGE(phi, back) != m->number)
    return false;
  m->first_last = PHI_ARG_DEF_FROM_EDGE(phi, entry);
  return true;
}

// Every step must be at least as wide as the scale, for the differences to add up when they wrap.
static bool read_movement(tree value, edge entry, edge back, movement *m) {
  tree type = TREE_TYPE(m->scale);
  for (gassign *step; (step = assignment_to(value)); value = gimple_assign_rhs1(step)) {
    tree_code code = gimple_assign_rhs_code(step);
    if (!INTEGRAL_TYPE_P(TREE_TYPE(value)) ||
        TYPE_PRECISION(TREE_TYPE(value)) < TYPE_PRECISION(type))
      return false;
    if (code == MINUS_EXPR)
      return read_difference(step, entry, back, m);
    if (code == NEGATE_EXPR)
      m->scale = fold_build1(NEGATE_EXPR, type, m->scale);
    else if (code == MULT_EXPR && TREE_CODE(gimple_assign_rhs2(step)) == INTEGER_CST)
      m->scale = fold_build2(code, type, m->scale, fold_convert(type, gimple_assign_rhs2(step)));
    else if (!CONVERT_EXPR_CODE_P(code))
      return false;
  }
  return false;
}

static void close_form(gassign *move, tree start, const movement *m) {
  tree type = TREE_TYPE(m->scale);
  gimple_seq code = NULL;
  tree number = gimple_convert(&code, type, m->number);
  tree steps =
      gimple_build(&code, MINUS_EXPR, type, number, gimple_convert(&code, type, m->first_last));
  tree moved = gimple_build(&code, MULT_EXPR, type, steps, m->scale);
  if (POINTER_TYPE_P(TREE_TYPE(start)))
    moved = gimple_build(&code, POINTER_PLUS_EXPR, TREE_TYPE(start), start, moved);
  else
    moved = gimple_build(&code, PLUS_EXPR, type, gimple_convert(&code, type, start), moved);
  moved = gimple_convert(&code, TREE_TYPE(start), moved);
  gimple_stmt_iterator position = gsi_for_stmt(move);
  gsi_insert_seq_before(&position, code, GSI_SAME_STMT);
  gimple_assign_set_rhs_from_tree(&position, moved);
  update_stmt(gsi_stmt(position));
}

// The versions of a variable that `setjmp` or the like joins must not overlap.
static bool may_live_longer(tree value) {
  return TREE_CODE(value) != SSA_NAME || !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(value);
}

static void straighten(gphi *phi, edge entry, edge back) {
  tree iterator = gimple_phi_result(phi), type = TREE_TYPE(iterator);
  gassign *move = assignment_to(PHI_ARG_DEF_FROM_EDGE(phi, back));
  if (!move || (!POINTER_TYPE_P(type) && TREE_CODE(type) != INTEGER_TYPE))
    return;
  tree_code code = gimple_assign_rhs_code(move);
  if (code != POINTER_PLUS_EXPR && code != PLUS_EXPR)
    return;
  tree first = gimple_assign_rhs1(move), second = gimple_assign_rhs2(move);
  movement m = {NULL_TREE, NULL_TREE,
                build_one_cst(POINTER_TYPE_P(type) ? sizetype : unsigned_type_for(type))};
  if ((first != iterator && second != iterator) ||
      !read_movement(first == iterator ? second : first, entry, back, &m))
    return;
  tree start = PHI_ARG_DEF_FROM_EDGE(phi, entry);
  if (!may_live_longer(start) || !may_live_longer(m.first_last) || !may_live_longer(m.number))
    return;
  close_form(move, start, &m);
  if (dump_file)
    fprintf(dump_file, "loop %d: an iterator has a stride\n", back->dest->loop_father->num);
}

void straighten_iterators(void) {
  for (unsigned number = 1; number < number_of_loops(cfun); number++) {
    const class loop *loop = get_loop(cfun, number);
    edge back = loop && loop->latch ? find_edge(loop->latch, loop->header) : NULL;
    if (!back || EDGE_COUNT(loop->header->preds) != 2 || bb_has_abnormal_pred(loop->header))
      continue;
    for (gphi_iterator i = gsi_start_phis(loop->header); !gsi_end_p(i); gsi_next(&i))
      straighten(i.phi(), EDGE_PRED(loop->header, !back->dest_idx), back);
  }
}
