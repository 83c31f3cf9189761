// SPDX-License-Identifier: GPL-3.0-or-later
// Finds a task that shares a local variable, where control can leave the variable's scope without
// anything having waited for the task.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "options/options.h"
#include "ir/source.h"
#include "flow/flow.h"
#include "warn/report.h"

enum { WAITS = WAITS_FOR_CHILDREN | MAY_WAIT };

// What follows a task in the code that made it. Positions are UINT_MAX for none.
struct sequel {
  unsigned reach;      // The furthest position that control gets to without a wait.
  unsigned next_wait;  // The first in the source.
  unsigned next_full;  // The first that waits for grandchildren too.
  unsigned first_jump; // From which control comes in between the task and next_wait.
};

static const region *task_of(const region *r) {
  while (r && !has_trait(r, DEFERS))
    r = r->outer;
  return r;
}

static unsigned end_of(const block *b) {
  return b == traced.blocks.last() ? traced.steps.length() : traced.blocks[b->number + 1]->first;
}

static unsigned first_wait_in(const block *b) {
  unsigned position = b->first;
  while (position < end_of(b) && !(traced.steps[position]->effects & WAITS))
    position++;
  return position;
}

// Takes the blocks from the last back, so each is first reached from the furthest that it leads to.
static void find_reaches(vec<unsigned> *reaches) {
  reaches->safe_grow_cleared(traced.blocks.length());
  auto_vec<bool> waits;
  for (const block *b : traced.blocks)
    waits.safe_push(first_wait_in(b) < end_of(b));
  auto_vec<const block *> pending;
  for (unsigned number = traced.blocks.length(); number-- > 0;) {
    if ((*reaches)[number])
      continue;
    unsigned reach = (*reaches)[number] = first_wait_in(traced.blocks[number]) + 1;
    for (pending.safe_push(traced.blocks[number]); !pending.is_empty();) {
      for (const block *before : pending.pop()->previous) {
        if (!(*reaches)[before->number] && !waits[before->number]) {
          (*reaches)[before->number] = reach;
          pending.safe_push(before);
        }
      }
    }
  }
}

static bool is_deferred(const region *r) {
  if (r->directive == DIR_TASKLOOP ? !find_clause(r, CLAUSE_NOGROUP) : r->directive != DIR_TASK)
    return false;
  tree condition = clause_value(r, CLAUSE_IF);
  for (const region *outer = r->outer; outer; outer = outer->outer)
    if (find_clause(outer, CLAUSE_FINAL))
      return false;
  // Outside any team, the main program has no one to leave a task to.
  tree symbol = DECL_ASSEMBLER_NAME_RAW(current_function_decl);
  bool is_main =
      id_equal(DECL_NAME(current_function_decl), "main") || (symbol && id_equal(symbol, "MAIN__"));
  return !(condition && integer_zerop(condition)) && !(is_main && !team_of(r)) &&
         !has_one_thread(team_of(r));
}

// One pass from the end. The waits in a task's body are its own, and are forgotten at its start.
static void find_sequels(hash_map<const region *, sequel> *sequels) {
  auto_vec<unsigned> reaches;
  find_reaches(&reaches);
  sequel ahead = {0, UINT_MAX, UINT_MAX, UINT_MAX};
  for (unsigned number = traced.blocks.length(); number-- > 0;) {
    const block *b = traced.blocks[number];
    for (unsigned position = end_of(b); position-- > b->first;) {
      const step *s = traced.steps[position];
      const region *r = s->kind == EVENT ? region_of(s->expr) : NULL;
      if (s->effects & WAITS)
        ahead = {0, position, s->effects & MAY_WAIT ? position : ahead.next_full, UINT_MAX};
      if (r && has_trait(r, DEFERS) && extent_of(r).leave == s) {
        ahead.reach = reaches[number] - 1;
        sequels->put(r, ahead);
      } else if (r && has_trait(r, DEFERS) && extent_of(r).enter == s) {
        ahead = *sequels->get(r);
      }
    }
    for (const block *before : b->previous)
      ahead.first_jump = MIN(ahead.first_jump, before->is_live ? before->first : UINT_MAX);
  }
}

static bool may_get_past(const region *task, const sequel *after, unsigned position) {
  if (after->reach <= position)
    return false;
  // If the task is made under a test, the wait may well be under the same one.
  bool is_certain =
      after->first_jump >= extent_of(task).leave->within->first && !find_clause(task, CLAUSE_IF);
  return after->next_wait > position || is_certain;
}

static bool may_outlive(const region *task, const cell *c,
                        hash_map<const region *, sequel> *sequels) {
  const region *parent = task_of(task->outer);
  for (const region *r = task->outer; r && r != c->owner; r = r->outer)
    if (r->directive == DIR_TASKGROUP || (r->directive == DIR_TASKLOOP && !is_deferred(r)))
      return false;
  if (!parent || extent_of(parent).enter->position < c->birth)
    return may_get_past(task, sequels->get(task), *c->death);
  // A taskwait further out waits only for the task that made this one.
  const sequel *outer = sequels->get(parent);
  return may_get_past(task, sequels->get(task), extent_of(parent).leave->position - 1) &&
         !task_of(parent->outer) && outer->next_full > *c->death;
}

// `v` is the local itself, or a pointer to it.
static void report_task(const region *task, const variable *v, const cell *c) {
  finding f = {WARN_TASK_LIFETIME, directive_location(task), task, user_name(c->decl)};
  if (!f.name || !user_name(v->decl) || !begin_report(&f))
    return;
  auto_diagnostic_group group;
  bool is_shared = v->decl == c->decl;
  REPORT(&f, "this %qs %s %qs, and may still be using it when its lifetime has ended",
         directive_name(task), is_shared ? "shares" : "has a pointer to", f.name);
  extent body = extent_of(task);
  const region *parent = task_of(task->outer);
  if (is_shared && !count_changes(c, body.enter->position + 1, body.leave->position) &&
      !RECORD_OR_UNION_TYPE_P(TREE_TYPE(v->decl)))
    advise_clause(task, "firstprivate(", f.name, "shared");
  else if (parent && extent_of(parent).enter->position >= c->birth)
    inform(directive_location(parent), "a %<taskwait%> outside this task does not wait for its "
                                       "children; put one inside it, or a %<taskgroup%> around it");
  else
    inform(DECL_SOURCE_LOCATION(c->decl),
           "wait with %<taskwait%> on every path, before %qs goes out of scope", f.name);
  end_report(&f);
}

// The variable outside the task that it uses through `v`, if any.
static const cell *borrowed_by(const region *task, const variable *v) {
  region *in = task->outer;
  if (!v->used || by_reference(v->decl))
    return NULL;
  if (v->sharing == SHARED || v->reason == OPTIMISED)
    return cell_of(v->decl, in);
  tree address = v->sharing == FIRSTPRIVATE ? definition_of(v->decl, &in) : NULL_TREE;
  tree local = address && TREE_CODE(address) == ADDR_EXPR
                   ? get_base_address(TREE_OPERAND(address, 0))
                   : NULL_TREE;
  return local && is_variable(local) ? cell_of(local, in) : NULL;
}

void check_task_lifetimes(void) {
  hash_map<const region *, sequel> sequels;
  for (const region *task : traced.constructs) {
    if (!is_deferred(task) || !extent_of(task).enter->within->is_live)
      continue;
    if (sequels.is_empty())
      find_sequels(&sequels);
    for (const variable *v : task->variables) {
      const cell *c = borrowed_by(task, v);
      if (c && c->death && may_outlive(task, c, &sequels))
        report_task(task, v, c);
    }
  }
}
