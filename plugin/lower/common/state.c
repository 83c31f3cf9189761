// SPDX-License-Identifier: GPL-3.0-or-later
// Where lowering has got to.
#include "gcc/bridge.h"

#include "fortran/fortran.h"
#include "lower/common/common.h"

static region *current;

region *current_region(void) {
  return current;
}

region *enter_region(region *r) {
  region *before = current;
  current = r;
  allow_procedure_calls(plan_of(r)->calls_procedures);
  return before;
}

const target *current_target(void) {
  return plan_of(current)->target;
}

void on_each_side(region *r, void (*lower)(region *, const target *, void *), void *data) {
  tree branch = r->plan->host_side ? begin_if_on_device() : NULL_TREE;
  lower(r, r->plan->target, data);
  if (r->plan->host_side) {
    branch = begin_else(branch);
    lower(r, r->plan->host_side, data);
  }
  end_if(branch);
}

tree condition_of(const region *r, enum clause_kind kind) {
  tree value = clause_value(r, kind);
  return value ? is_nonzero(value) : NULL_TREE;
}
