// SPDX-License-Identifier: GPL-3.0-or-later
// Finds two accesses in a loop construct, one of them a write, whose addresses are the same when
// their iterations are a few apart, as in a[i] = a[i - 1].
#include "gcc/bridge.h"

#include "region.h"
#include "options.h"
#include "explain/source.h"
#include "warn/flow.h"
#include "warn/loops.h"
#include "warn/report.h"

// A loop of unknown length may have been written to be shorter than a larger distance.
enum { SURE_DISTANCE = 4 };
// Each access is compared with this many writes to its array, so that the work stays linear.
enum { WRITES_COMPARED = 32 };
// A row must have this many elements before we take an offset to lead to the next row.
enum { SHORTEST_ROW = 8 };

struct element_use {
  const step *made;
  const cell *array;
  form address;
};

static const cell *iterator_at(const region *r, int level) {
  return cell_of(TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(r->stmt), level), 0), r);
}

// Whether it is a size, and not a symbol.
static bool is_number(uint64_t factor) {
  return IN_RANGE((int64_t)factor, -(INT64_C(1) << 40), INT64_C(1) << 40);
}

// After how many iterations the address has moved by `gap`. Zero if it is not sure ever to.
static HOST_WIDE_INT iterations_for(uint64_t gap, uint64_t stride, HOST_WIDE_INT trips) {
  HOST_WIDE_INT furthest = trips < 0 ? +SURE_DISTANCE : trips - 1;
  if (stride && is_number(gap) && is_number(stride) && (int64_t)gap % (int64_t)stride == 0)
    return abs_hwi((int64_t)gap / (int64_t)stride) <= furthest ? (int64_t)gap / (int64_t)stride : 0;
  for (HOST_WIDE_INT distance = 1; stride && distance <= MIN(furthest, SURE_DISTANCE); distance++)
    if (gap == stride * distance || -gap == stride * distance)
      return gap == stride * distance ? distance : -distance;
  return 0;
}

static bool counts_by_one(const cell *c) {
  if (c->is_iterator) {
    tree loop = loop_statement(c->owner);
    for (int level = 0; level < TREE_VEC_LENGTH(OMP_FOR_INIT(loop)); level++)
      if (abs_hwi(step_of(loop, level)) != 1)
        return false;
    return true;
  }
  tree next = c->last_write ? bare(c->last_write->stored) : NULL_TREE;
  return next && is_update(c->last_write) && TREE_CODE(next) != MULT_EXPR &&
         TREE_OPERAND_LENGTH(next) == 2 &&
         (integer_onep(TREE_OPERAND(next, 1)) || integer_all_onesp(TREE_OPERAND(next, 1)));
}

// How many iterations of one level after `write` it is that `other` comes to the same place. An
// inner loop's index may be one out as well, as in a[i][j] = a[i - 1][j - 1].
static HOST_WIDE_INT distance_at(const element_use *write, const element_use *other,
                                 const region *r, int level) {
  const cell *index = iterator_at(r, level);
  uint64_t gap = write->address.constant - other->address.constant;
  uint64_t stride = factor_of(&write->address, index) * step_of(r->stmt, level);
  HOST_WIDE_INT trips = trips_of(r->stmt, level), distance = iterations_for(gap, stride, trips);
  for (unsigned i = 0; !distance && i < write->address.count; i++) {
    uint64_t element = write->address.terms[i].factor;
    bool is_row = !is_number(stride) || !is_number(element) ||
                  abs_hwi(element) * SHORTEST_ROW <= abs_hwi(stride);
    if (write->address.terms[i].index == index || !is_row ||
        !counts_by_one(write->address.terms[i].index))
      continue;
    distance = iterations_for(gap + element, stride, trips);
    distance = distance ? distance : iterations_for(gap - element, stride, trips);
  }
  return distance;
}

// Inner loops must be the same ones, and go over the same range in every iteration.
static bool move_together(const element_use *a, const element_use *b, const region *r) {
  for (unsigned i = 0; i < a->address.count; i++) {
    const cell *index = a->address.terms[i].index;
    if (a->address.terms[i].factor != factor_of(&b->address, index))
      return false;
    bool is_inner = index->birth > extent_of(r).enter->position && index->owner != r;
    if (index->is_iterator ? is_inner && flags_of(index->bounds) & ~(LOADED | COPIED)
                           : a->made->within->loop != b->made->within->loop)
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
  tree safe = clause_operand(r, OMP_CLAUSE_SAFELEN);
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
  if (r->directive == DIR_SIMD && runs_in_lanes(r) && apart > 1 &&
      !find_clause(r, OMP_CLAUSE_SAFELEN))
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
  for (int level = 0; level < TREE_VEC_LENGTH(OMP_FOR_INIT(r->stmt)); level++) {
    HOST_WIDE_INT distance = distance_at(write, other, r, level);
    if (distance && !(runs_in_lanes(r) && is_safe_in_lanes(write, other, r, distance)))
      return report_pair(write, other, r, distance);
  }
  return false;
}

// Every iteration makes it, with nothing to keep the others out.
static bool is_plain_access(const step *s, const region *r) {
  bool is_direct = s->in == r || (s->in->directive == DIR_SIMD && s->in->outer == r);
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
    if (!is_plain_access(s, r) || !address_in_loop(s, r, &a.address, &a.array) || !a.array)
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
    if (!has_trait(r, LOOPS) || !OMP_FOR_INIT(r->stmt) || is_array_statement(r))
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
