// SPDX-License-Identifier: GPL-3.0-or-later
// Finds two accesses in a loop construct, one of them a write, whose addresses are the same when
// their iterations are a few apart, as in a[i] = a[i - 1], and for which both those iterations are
// sure to come.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "options/options.h"
#include "ir/source.h"
#include "flow/flow.h"
#include "flow/loops.h"
#include "warn/report.h"

// Each access is compared with this many writes to its array, so that the work stays linear.
enum { WRITES_COMPARED = 32 };

struct element_use {
  const step *made;
  const cell *array;
  form address;
};

static const cell *iterator_at(const region *r, unsigned level) {
  return cell_of(r->loops->headers[level].variable, r);
}

// After how many iterations the address has moved by `gap`. Zero if it is not sure ever to.
static HOST_WIDE_INT iterations_for(uint64_t gap, uint64_t stride, const range *values) {
  HOST_WIDE_INT distance = 0;
  if (stride && is_number(gap) && is_number(stride) && (int64_t)gap % (int64_t)stride == 0)
    distance = (int64_t)gap / (int64_t)stride;
  for (HOST_WIDE_INT tried = 1; stride && !distance && tried <= SURE_DISTANCE; tried++)
    distance = gap == stride * tried ? tried : -gap == stride * tried ? -tried : 0;
  return spans(values, distance) ? distance : 0;
}

// Tells a[i - 1][j + 1] from a[i][j + N], which is the same address if rows have N + 1 elements.
static bool are_in_next_columns(const element_use *a, const element_use *b, const region *r) {
  form columns[2];
  const step *accesses[] = {a->made, b->made};
  for (int i = 0; i < 2; i++)
    if (TREE_CODE(accesses[i]->expr) != ARRAY_REF ||
        !value_in_loop(TREE_OPERAND(accesses[i]->expr, 1), accesses[i]->in, r, &columns[i]))
      return false;
  return columns[0].constant - columns[1].constant + 1 <= 2;
}

// How far the address moves with a step of another index, if that is sure to take one.
static uint64_t sideways_step(const element_use *write, const element_use *other, const region *r,
                              const cell *index, uint64_t stride) {
  range values;
  if (!find_range(&values, index, write->made, other->made, r) || !spans(&values, 1))
    return 0;
  uint64_t element = factor_of(&write->address, index) * values.step;
  if (has_known_length(&values) || !is_number(stride) || !is_number(element))
    return element;
  return are_in_next_columns(write, other, r) ? element : 0;
}

static tree find_same_variable(tree *slot, int *, void *decl) {
  return *slot == decl ? *slot : NULL_TREE;
}

static bool is_tested_before(tree decl, const region *r) {
  for (const block *b : traced.blocks) {
    tree test = b->test;
    if (b->first > extent_of(r).enter->position)
      break;
    if (test && walk_tree_without_duplicates(&test, find_same_variable, decl))
      return true;
  }
  return false;
}

// Whether the code may set a limit to a bound, as `n % 4` and `if (n <= 4)` do.
static bool may_be_limited(tree bound, region *in, const region *r, int depth) {
  bound = bare(bound);
  tree_code code = TREE_CODE(bound);
  if (code == MIN_EXPR || code == TRUNC_MOD_EXPR || code == FLOOR_MOD_EXPR ||
      code == BIT_AND_EXPR || code == COND_EXPR || is_called(bound, "min") || !depth)
    return true;
  if (is_variable(bound)) {
    const cell *c = cell_of(bound, in);
    while (c->owner && !c->writes && !c->starts_unset) // It has the value from outside.
      c = cell_of(bound, c->owner->outer);
    const step *write = c->last_write;
    return c->writes > c->starts_unset || is_tested_before(bound, r) ||
           (write && write->stored && may_be_limited(write->stored, write->in, r, depth - 1));
  }
  int operands = BINARY_CLASS_P(bound) ? 2 : INDIRECT_REF_P(bound);
  for (int i = 0; i < operands; i++)
    if (may_be_limited(TREE_OPERAND(bound, i), in, r, depth - 1))
      return true;
  return false;
}

// The dry run can tell how short such a loop is, and counts the logical iterations of a nest.
static bool is_left_to_dry_run(const region *r, unsigned level, HOST_WIDE_INT distance) {
  const loop_header *header = &r->loops->headers[level];
  if (runs_in_lanes(r) && find_clause(r, CLAUSE_SAFELEN) && level + 1 < r->loops->headers.length())
    return true;
  const loop_bound *highest = step_of(header) > 0 ? &header->upper : &header->lower;
  return abs_hwi(distance) > 1 && trips_of(header) < 0 &&
         may_be_limited(highest->offset, r->outer, r, LONGEST_DEFINITION);
}

// How many iterations of one level after `write` it is that `other` comes to the same place.
// Another index may be one step out as well, as in a[i][j] = a[i - 1][j - 1].
static HOST_WIDE_INT distance_at(const element_use *write, const element_use *other,
                                 const region *r, unsigned level) {
  const cell *index = iterator_at(r, level);
  uint64_t gap = write->address.constant - other->address.constant;
  range values;
  if (!gap || !find_range(&values, index, write->made, other->made, r))
    return 0;
  uint64_t stride = factor_of(&write->address, index) * values.step;
  HOST_WIDE_INT distance = iterations_for(gap, stride, &values);
  for (unsigned i = 0; !distance && i < write->address.count; i++) {
    const cell *inner = write->address.terms[i].index;
    uint64_t element = inner == index ? 0 : sideways_step(write, other, r, inner, stride);
    if (!element)
      continue;
    distance = iterations_for(gap + element, stride, &values);
    distance = distance ? distance : iterations_for(gap - element, stride, &values);
  }
  return distance;
}

// Whether a plain counter starts afresh in each iteration, and is the same at both accesses.
static bool counts_alike(const cell *counter, const step *a, const step *b, const region *r) {
  const step *first = counter->accesses[first_access_from(counter, extent_of(r).enter->position)];
  return first->kind == WRITE && a->within->loop == b->within->loop &&
         !count_changes(counter, MIN(a->position, b->position), MAX(a->position, b->position));
}

// Inner loops must be the same ones, and go over the same range in every iteration.
static bool move_together(const element_use *a, const element_use *b, const region *r) {
  for (unsigned i = 0; i < a->address.count; i++) {
    const cell *index = a->address.terms[i].index;
    if (a->address.terms[i].factor != factor_of(&b->address, index))
      return false;
    if (index->is_iterator ? index->owner != r && flags_of(index->bounds) & ~(LOADED | COPIED)
                           : !counts_alike(index, a->made, b->made, r))
      return false;
  }
  // Two tests that are the same for all might never both hold.
  return a->address.count == b->address.count &&
         (a->made->within == b->made->within ||
          !(guards_of(a->made) & guards_of(b->made) & IN_BRANCH));
}

// Vectors keep the order of the statements, so only what reaches back in the text goes wrong.
static bool is_safe_in_lanes(const element_use *write, const element_use *other, const region *r,
                             HOST_WIDE_INT distance) {
  tree safe = clause_value(r, CLAUSE_SAFELEN);
  bool is_forward = (distance > 0) == (write->made->position < other->made->position);
  return is_forward || (safe && tree_fits_shwi_p(safe) && abs_hwi(distance) >= tree_to_shwi(safe));
}

static bool report_pair(const element_use *write, const element_use *other, const region *r,
                        HOST_WIDE_INT distance) {
  finding f = {WARN_LOOP_DEPENDENCE, other->made->location, r,
               user_name_of_access(other->made->expr)};
  if (!f.name || !begin_report(&f))
    return false;
  auto_diagnostic_group group;
  int apart = abs_hwi(distance);
  REPORT(&f,
         "loop-carried dependence: this %s the %qs that %s writes, but the iterations of this "
         "%qs run in no fixed order",
         other->made->kind == READ ? "reads" : "overwrites", f.name,
         apart == 1 ? (distance > 0 ? "the iteration before" : "the next iteration")
                    : phrase("the iteration %d %s", apart, distance > 0 ? "before" : "after"),
         directive_name(r));
  if (LOCATION_LINE(write->made->location) != LOCATION_LINE(f.location))
    inform(write->made->location, "the write is here");
  if (r->directive == DIR_SIMD && runs_in_lanes(r) && apart > 1 && !find_clause(r, CLAUSE_SAFELEN))
    advise_clause(r, "safelen(", phrase("%d", apart), NULL);
  else if (distance < 0 && other->made->kind == READ)
    inform(directive_location(r), "write the results to a second array");
  end_report(&f);
  return true;
}

static bool check_pair(const element_use *write, const element_use *other, const region *r) {
  bool both_fixed = other->made->kind == WRITE && !write->made->result && !other->made->result;
  if (both_fixed || !move_together(write, other, r))
    return false;
  for (unsigned level = 0; level < r->loops->headers.length(); level++) {
    HOST_WIDE_INT distance = distance_at(write, other, r, level);
    if (distance && !(runs_in_lanes(r) && is_safe_in_lanes(write, other, r, distance)) &&
        !is_left_to_dry_run(r, level, distance))
      return report_pair(write, other, r, distance);
  }
  return false;
}

// Every iteration makes it, with nothing to keep the others out.
static bool is_plain_access(const step *s, const region *r) {
  bool is_direct = s->in == r || (s->in->directive == DIR_SIMD && s->in->outer == r);
  // What follows an `ordered` block comes after what earlier iterations did before theirs.
  const region *ordered = r->ordered_block;
  if (ordered && s->position > extent_of(ordered).enter->position)
    return false;
  return (s->kind == READ || s->kind == WRITE) && s->address && is_direct && s->within->is_live &&
         !(guards_of(s) & UNEVEN) && !TREE_THIS_VOLATILE(s->expr) && !may_hold_lock(s, r);
}

static void check_loop(const region *r) {
  auto_vec<element_use> accesses;
  hash_map<const cell *, auto_vec<unsigned>> writes;
  extent body = extent_of(r);
  for (unsigned i = body.enter->position + 1; i + 1 < body.leave->position; i++) {
    const step *s = traced.steps[i];
    if (s->in != r && s->in->outer != r) {
      i = extent_of(s->in).leave->position; // Those steps are left to the constructs around them.
      continue;
    }
    element_use a = {s, NULL, {}};
    if (!is_plain_access(s, r) || !address_in_loop(s, r, &a.address, &a.array) || !a.array ||
        is_own_to_each_racer(a.array, r))
      continue;
    if (s->kind == WRITE && writes.get_or_insert(a.array).length() < WRITES_COMPARED)
      writes.get_or_insert(a.array).safe_push(accesses.length());
    accesses.safe_push(a);
  }
  for (const element_use &other : accesses) {
    const vec<unsigned> *written = writes.get(other.array);
    for (unsigned i = 0; written && i < written->length(); i++)
      if (check_pair(&accesses[(*written)[i]], &other, r))
        writes.get(other.array)->truncate(0); // Once for each array is enough.
  }
}

void check_dependences(void) {
  for (const region *r : traced.constructs) {
    if (!has_trait(r, LOOPS) || r->is_combined || is_array_statement(r) ||
        !is_rectangular(r->loops))
      continue;
    bool may_overlap = false;
    for (const region *leaf = r; leaf; leaf = composite_outer(leaf)) {
      bool is_lanes_only = leaf->directive == DIR_SIMD && composite_outer(leaf);
      may_overlap |= !is_lanes_only && !is_sequential(leaf);
    }
    if (may_overlap)
      check_loop(r);
  }
}
