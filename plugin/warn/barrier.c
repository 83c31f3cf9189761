// SPDX-License-Identifier: GPL-3.0-or-later
// Finds a barrier or worksharing construct behind a test of the thread number that is sure to part
// the team, where the other threads meet nothing of the kind.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "options/options.h"
#include "ir/source.h"
#include "flow/flow.h"
#include "warn/report.h"

// A test against a larger number may be there only in case of a team that is never meant to be.
enum { LIKELY_TEAM = 9 };

static bool is_call_to(tree expr, region *in, const char *name) {
  return is_called(definition_of(expr, &in), name);
}

static bool is_thread_number(tree expr, region *in) {
  return is_call_to(expr, in, "omp_get_thread_num");
}

// Whether the value is zero in some threads and not in others, as `id` and `id % 2` are.
static bool is_parity(tree expr, region *in) {
  expr = definition_of(expr, &in);
  bool is_part = (TREE_CODE(expr) == TRUNC_MOD_EXPR || TREE_CODE(expr) == BIT_AND_EXPR) &&
                 TREE_CODE(TREE_OPERAND(expr, 1)) == INTEGER_CST;
  return is_thread_number(is_part ? TREE_OPERAND(expr, 0) : expr, in);
}

// Such as the team's size less one, or half of it.
static bool is_within_team(tree expr, region *in) {
  expr = definition_of(expr, &in);
  if (!BINARY_CLASS_P(expr) || !is_call_to(TREE_OPERAND(expr, 0), in, "omp_get_num_threads"))
    return false;
  return TREE_CODE(expr) == TRUNC_DIV_EXPR ||
         (TREE_CODE(expr) == PLUS_EXPR && integer_all_onesp(TREE_OPERAND(expr, 1)));
}

// Whether `number code limit` is true in some threads and false in others.
static bool splits_at(tree_code code, tree limit, region *in) {
  tree size = team_of(in) ? clause_value(team_of(in), CLAUSE_NUM_THREADS) : NULL_TREE;
  HOST_WIDE_INT threads = size && tree_fits_shwi_p(size) ? tree_to_shwi(size) : +LIKELY_TEAM;
  bool is_equality = code == EQ_EXPR || code == NE_EXPR,
       counts_below = code == LT_EXPR || code == GE_EXPR;
  if (is_within_team(limit, in))
    return is_equality || counts_below;
  limit = definition_of(limit, &in);
  if (!tree_fits_shwi_p(limit))
    return false;
  HOST_WIDE_INT last_below = tree_to_shwi(limit) - counts_below;
  return last_below >= 0 &&
         (is_equality ? last_below < threads || !size : last_below < threads - 1);
}

static bool parts_team(const block *b) {
  region *in = b->in;
  if (!b->test || !(flags_of(b->tested) & ON_THREAD) || has_one_thread(team_of(in)))
    return false;
  if (TREE_CODE(b->test) == SWITCH_EXPR)
    return is_parity(SWITCH_COND(b->test), in);
  tree test = definition_of(b->test, &in);
  if (TREE_CODE(test) == TRUTH_NOT_EXPR)
    test = definition_of(TREE_OPERAND(test, 0), &in);
  if (!COMPARISON_CLASS_P(test))
    return is_parity(test, in);
  tree left = TREE_OPERAND(test, 0), right = TREE_OPERAND(test, 1);
  tree_code code = TREE_CODE(test);
  if (is_thread_number(right, in)) {
    std::swap(left, right);
    code = swap_tree_comparison(code);
  }
  if (!is_thread_number(left, in))
    return (code == EQ_EXPR || code == NE_EXPR) && is_parity(left, in) &&
           (integer_zerop(right) || integer_onep(right));
  // A loop that counts up to the thread's number, or a test for the one that is to take a turn.
  bool is_one_of_them = (code == EQ_EXPR || code == NE_EXPR) && is_variable(bare(right)) &&
                        !(flags_of(cell_of(bare(right), in)->contents) & ~(LOADED | COPIED));
  return is_counting_test(b) || is_one_of_them || splits_at(code, right, in);
}

static void mark_choices(step *meeting) {
  auto_vec<const block *> pending;
  for (pending.safe_push(meeting->within); !pending.is_empty();) {
    for (choice *c : pending.pop()->choices) {
      if (!c->meeting)
        pending.safe_push(c->from);
      c->meeting = c->meeting ? c->meeting : meeting;
    }
  }
}

static void report_meeting(const step *meeting, const block *test) {
  const region *r = region_of(meeting->expr);
  bool is_explicit = r->directive == DIR_BARRIER;
  finding f = {WARN_PARTIAL_BARRIER, is_explicit ? r->location : directive_location(r),
               is_explicit ? team_of(meeting->in) : r, directive_name(r)};
  if (!begin_report(&f))
    return;
  auto_diagnostic_group group;
  REPORT(&f, "only some threads of the team reach this %qs, so they may wait for ever", f.name);
  inform(EXPR_LOC_OR_LOC(test->test, test->location), "this test of the thread number parts them");
  end_report(&f);
}

void check_barriers(void) {
  hash_set<const block *> seen;
  for (step *s : traced.steps)
    if (s->effects & JOINS_TEAM && s->within->is_live && !seen.add(s->within))
      mark_choices(s);
  for (const block *b : traced.blocks) {
    const step *meeting = NULL;
    bool is_missed = false;
    for (const choice *c : b->ways) {
      meeting = meeting ? meeting : c->meeting;
      is_missed |= !c->meeting;
    }
    // Behind another such test, we no longer know which threads are here.
    bool is_whole_team = !(flags_of(b->guards) & SELECTIVE) || is_counting_test(b);
    if (meeting && is_missed && is_whole_team && parts_team(b))
      report_meeting(meeting, b);
  }
}
