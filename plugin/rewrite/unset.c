// SPDX-License-Identifier: GPL-3.0-or-later
// Whether each iteration sets some variables before it reads them. One pass over the code keeps a
// mask of those that are certain to be set.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"
#include "rewrite/footprint.h"

struct label_state {
  uint64_t set;   // On every way there so far.
  bool is_passed; // So a later jump to it closes a loop.
};

struct search {
  const vec<tree> &variables;
  uint64_t set;
  bool has_failed;
  hash_map<tree, label_state> *labels;
};

static uint64_t bit_of(const search *s, tree t) {
  for (unsigned i = 0; is_variable(t) && i < s->variables.length(); i++)
    if (s->variables[i] == t)
      return UINT64_C(1) << i;
  return 0;
}

static void reach_label(search *s, tree label, bool is_jump) {
  bool is_known;
  label_state &state = s->labels->get_or_insert(label, &is_known);
  if (!is_known)
    state = {s->set, false};
  s->has_failed |= state.is_passed && state.set & ~s->set;
  state.set &= s->set;
  if (!is_jump) {
    state.is_passed = true;
    s->set = state.set;
  }
}

// Its clauses read nothing that they only make private.
static void walk_construct(code_walk *walk, region *r) {
  search *s = (search *)walk->data;
  uint64_t before = s->set, iterators = 0;
  FOR_EACH_CLAUSE (c, r)
    if (c->kind != CLAUSE_PRIVATE && c->kind != CLAUSE_LASTPRIVATE &&
        !(c->kind == CLAUSE_LINEAR && has_modifier(c, MOD_NO_COPY_IN)))
      walk_clause(walk, c, r->outer);
  if (r->directive == DIR_ATOMIC)
    walk_operands(walk, r, r->outer);
  if (r->loops)
    walk_loop_headers(walk, r->loops, r->outer);
  for (const variable *v : r->variables)
    iterators |= v->is_iterator ? bit_of(s, v->decl) : 0;
  bool is_shared_out = has_trait(r, WORKSHARES) || r->directive == DIR_LOOP;
  s->set = (is_shared_out ? 0 : before) | iterators;
  walk_code(walk, &ANCHORED_BODY(r->anchor), r);
  s->set = is_shared_out ? 0 : before;
}

static void visit(code_walk *walk, tree *slot, region *in) {
  search *s = (search *)walk->data;
  tree t = *slot;
  tree_code code = TREE_CODE(t);
  if (region *r = region_of(t)) {
    walk_construct(walk, r);
  } else if (code == MODIFY_EXPR && bit_of(s, TREE_OPERAND(t, 0))) {
    walk_code(walk, &TREE_OPERAND(t, 1), in);
    s->set |= bit_of(s, TREE_OPERAND(t, 0));
  } else if (code == LABEL_EXPR || code == GOTO_EXPR) {
    s->has_failed |= TREE_CODE(TREE_OPERAND(t, 0)) != LABEL_DECL;
    reach_label(s, TREE_OPERAND(t, 0), code == GOTO_EXPR);
  } else if (code == COND_EXPR) {
    walk_code(walk, &COND_EXPR_COND(t), in);
    uint64_t before = s->set;
    walk_code(walk, &COND_EXPR_THEN(t), in);
    std::swap(before, s->set);
    walk_code(walk, &COND_EXPR_ELSE(t), in);
    s->set &= before;
  } else {
    uint64_t before = s->set;
    s->has_failed |= bit_of(s, t) & ~s->set || code == SWITCH_EXPR || code == ASM_EXPR;
    walk_parts(walk, t, in);
    // These may skip what is inside.
    if (code == LOOP_EXPR || code == TRUTH_ANDIF_EXPR || code == TRUTH_ORIF_EXPR ||
        code == TRY_CATCH_EXPR)
      s->set &= before;
  }
}

bool are_set_before_use(region *team, const vec<tree> &variables) {
  gcc_assert(variables.length() <= 64);
  hash_map<tree, label_state> labels;
  search s = {variables, 0, false, &labels};
  code_walk walk(visit, &s);
  if (!variables.is_empty())
    walk_code(&walk, body_slot(team), team);
  return !s.has_failed;
}
