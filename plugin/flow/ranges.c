// SPDX-License-Identifier: GPL-3.0-or-later
// The values of an index for which two accesses are both sure to be made: those that its loop
// gives it, less those that the tests around either access may keep out.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "flow/flow.h"
#include "flow/loops.h"

enum { MOST_TESTS = 32 };

static void add_bound(range *values, bool is_upper, uint64_t value, bool is_first) {
  (is_upper ? values->uppers : values->lowers).safe_push({value, is_first});
}

// For `index code limit`. In a test that ends its loop, `!=` is a bound too.
static bool narrow(range *values, tree_code code, uint64_t limit, bool ends_loop) {
  if (code == NE_EXPR && ends_loop)
    code = values->step > 0 ? LT_EXPR : GT_EXPR;
  switch (code) {
  case LT_EXPR: add_bound(values, true, limit - 1, false); return true;
  case LE_EXPR: add_bound(values, true, limit, false); return true;
  case GT_EXPR: add_bound(values, false, limit + 1, false); return true;
  case GE_EXPR: add_bound(values, false, limit, false); return true;
  case NE_EXPR: values->holes++; return true;
  default: return false;
  }
}

static bool is_invariant(tree expr, region *in, const region *loop, uint64_t *value) {
  form f;
  bool has_form = value_in_loop(expr, in, loop, &f);
  *value = f.constant;
  return has_form && !f.count;
}

// A bound that cannot be read is as good as any other unknown number. `kind` tells two apart.
static uint64_t header_bound(const loop_bound *bound, tree_code kind, const region *owner,
                             const region *loop) {
  uint64_t value;
  return !bound->factor && is_invariant(bound->offset, owner->outer, loop, &value)
             ? value
             : symbol(kind, 0);
}

static bool read_header(range *values, const region *loop) {
  const region *owner = values->index->owner;
  for (const loop_header &header : owner->loops->headers) {
    if (header.variable != values->index->decl)
      continue;
    values->step = step_of(&header);
    add_bound(values, values->step < 0, header_bound(&header.lower, MODIFY_EXPR, owner, loop),
              true);
    return narrow(values, header.test, header_bound(&header.upper, header.test, owner, loop), true);
  }
  return false;
}

// Zero unless the write only adds a constant to its variable.
static HOST_WIDE_INT step_by(const step *write, const region *loop) {
  tree next = write->kind == WRITE ? bare(write->stored) : void_node;
  tree_code code = TREE_CODE(next);
  if (code == PREINCREMENT_EXPR || code == POSTINCREMENT_EXPR || code == PREDECREMENT_EXPR ||
      code == POSTDECREMENT_EXPR) {
    HOST_WIDE_INT size = int_cst_value(TREE_OPERAND(next, 1));
    return code == PREINCREMENT_EXPR || code == POSTINCREMENT_EXPR ? size : -size;
  }
  form f;
  return BINARY_CLASS_P(next) && value_in_loop(next, write->in, loop, &f) && f.count == 1 &&
                 factor_of(&f, write->object) == 1 && is_number(f.constant)
             ? f.constant
             : 0;
}

// A plain loop's counter is set just before the loop, and moved once in it, after the access.
static bool read_counter(range *values, const step *access, const region *loop) {
  const vec<unsigned> &changes = values->index->changes;
  unsigned earlier = count_changes(values->index, 0, access->position);
  if (earlier == 0 || earlier == changes.length())
    return false;
  const step *start = traced.steps[changes[earlier - 1]], *move = traced.steps[changes[earlier]];
  const block *top = move->within->loop;
  // C's loops begin with a jump to their test, which leaves an empty block.
  if (!top || !IN_RANGE(top->number - start->within->number, 1, 2) || start->kind != WRITE ||
      access->position < top->first ||
      (earlier + 1 < changes.length() &&
       traced.steps[changes[earlier + 1]]->within->number <= top->closing->number))
    return false;
  uint64_t first;
  if (!is_invariant(start->stored, start->in, loop, &first))
    return false;
  values->step = step_by(move, loop);
  add_bound(values, values->step < 0, first, true);
  return true;
}

// A test that does not ask about the index must pass for all its values alike.
static bool narrow_by_choice(range *values, const choice *c, const region *loop) {
  const block *b = c->from;
  if (values->index->is_iterator && !(flags_of(b->tested) & ON_INDEX))
    return true;
  region *in = b->in;
  tree test = b->test ? definition_of(b->test, &in) : void_node;
  uint64_t unused;
  if (!COMPARISON_CLASS_P(test))
    return is_invariant(test, in, loop, &unused);
  form left, right;
  if (!value_in_loop(TREE_OPERAND(test, 0), in, loop, &left) ||
      !value_in_loop(TREE_OPERAND(test, 1), in, loop, &right))
    return false;
  tree_code code = c->way == 0 ? TREE_CODE(test) : invert_tree_comparison(TREE_CODE(test), false);
  if (factor_of(&right, values->index)) {
    std::swap(left, right);
    code = swap_tree_comparison(code);
  }
  if (!factor_of(&left, values->index))
    return true;
  return left.count == 1 && !right.count && factor_of(&left, values->index) == 1 &&
         narrow(values, code, right.constant - left.constant, is_counting_test(b));
}

static bool narrow_by_tests(range *values, const step *access, const region *loop) {
  auto_vec<const choice *, MOST_TESTS> choices;
  const block *b = access->within;
  for (unsigned done = 0;; b = choices[done++]->from) {
    for (const choice *c : b->choices)
      if (c->from->first > extent_of(loop).enter->position && !choices.contains(c))
        choices.safe_push(c);
    if (done == choices.length())
      return true;
    if (choices.length() > MOST_TESTS || !narrow_by_choice(values, choices[done], loop))
      return false;
  }
}

bool find_range(range *values, const cell *index, const step *a, const step *b,
                const region *loop) {
  values->index = index;
  values->holes = 0;
  return (index->is_iterator ? read_header(values, loop) : read_counter(values, a, loop)) &&
         values->step && narrow_by_tests(values, a, loop) && narrow_by_tests(values, b, loop);
}

bool has_known_length(const range *values) {
  for (const range_bound &lower : values->lowers)
    for (const range_bound &upper : values->uppers)
      if (!is_number(upper.value - lower.value))
        return false;
  return !values->lowers.is_empty() && !values->uppers.is_empty();
}

bool spans(const range *values, HOST_WIDE_INT steps) {
  HOST_WIDE_INT size = abs_hwi(values->step), apart = abs_hwi(steps);
  if (apart > SURE_DISTANCE && !has_known_length(values))
    return false;
  for (const range_bound &lower : values->lowers)
    for (const range_bound &upper : values->uppers) {
      // The index may step over a bound that it does not start from.
      int64_t room = upper.value - lower.value - (lower.is_first || upper.is_first ? 0 : size - 1);
      if (is_number(room) && (room < 0 || room / size < apart * (1 + 2 * values->holes)))
        return false;
    }
  return true;
}
