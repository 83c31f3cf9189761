// SPDX-License-Identifier: GPL-3.0-or-later
// A loop that deals its items out to buckets, as a counting sort does:
//
//   out[cursor[key]++] = item;
//
// Each bucket is filled in order, but there are too many for the processor to follow. So the line
// after the one that is stored to is prefetched. Nothing more is loaded.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/prefetch.h"

struct cursor {
  tree position; // As it was loaded.
  bool goes_down;
};

struct scatter {
  gassign *store;
  tree address;
  bool goes_down;
};

// Looks through conversions.
static gassign *origin_of(tree value) {
  gassign *stmt =
      TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : NULL;
  return stmt && CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(stmt))
             ? origin_of(gimple_assign_rhs1(stmt))
             : stmt;
}

// Whether it adds a constant to an object that the loop picks by its data.
static bool moves_cursor(class loop *loop, gassign *store, cursor *found) {
  tree object = gimple_assign_lhs(store);
  gassign *step = origin_of(gimple_assign_rhs1(store));
  if (!step ||
      (gimple_assign_rhs_code(step) != PLUS_EXPR &&
       gimple_assign_rhs_code(step) != POINTER_PLUS_EXPR) ||
      TREE_CODE(gimple_assign_rhs2(step)) != INTEGER_CST)
    return false;
  gassign *load = origin_of(gimple_assign_rhs1(step));
  stream regular;
  if (!load || !as_load(load) || !operand_equal_p(gimple_assign_rhs1(load), object) ||
      !derives_from(loop, object, NULL_TREE) || find_stream(loop, store, object, &regular))
    return false;
  *found = {gimple_assign_lhs(load), (bool)tree_int_cst_sign_bit(gimple_assign_rhs2(step))};
  return true;
}

static bool is_known(const vec<scatter> &scatters, tree address) {
  for (const scatter &known : scatters)
    if (are_within(known.address, address, LINE_BYTES))
      return true;
  return false;
}

static void add_stores_at(const stints *s, const cursor *c, vec<scatter> *scatters) {
  for (gimple *stmt : s->body) {
    gassign *store = as_store(stmt);
    tree address = store ? address_of_reference(gimple_assign_lhs(store)) : NULL_TREE;
    if (address && derives_from(s->loop, address, c->position) && !is_known(*scatters, address))
      scatters->safe_push({store, address, c->goes_down});
  }
}

bool prefetch_past_cursors(stints *s) {
  auto_vec<scatter, MOST_STREAMS> scatters;
  cursor c;
  for (gimple *stmt : s->body)
    if (scatters.length() <= MOST_STREAMS && as_store(stmt) &&
        moves_cursor(s->loop, as_store(stmt), &c))
      add_stores_at(s, &c, &scatters);
  if (scatters.is_empty() || scatters.length() > MOST_STREAMS)
    return false;
  for (const scatter &to : scatters)
    append_prefetch(when_fetching_after(s, to.store),
                    add_constant(to.address, to.goes_down ? -LINE_BYTES : LINE_BYTES), true);
  return true;
}
