// SPDX-License-Identifier: GPL-3.0-or-later
// Finds a write that several threads, iterations or tasks make to the same place, with nothing to
// keep them apart. It counts only if the outcome depends on the order: the write builds on the old
// value, or each writes a different one.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "options/options.h"
#include "ir/source.h"
#include "flow/flow.h"
#include "flow/loops.h"
#include "warn/report.h"

// Whether the threads of the team around it all mean the same place.
static bool is_same_for_team(const step *write) {
  if (flags_of(write->address) & ~LOADED)
    return false;
  return write->object ? is_common_storage(write->object) : team_of(write->in) != NULL;
}

// An element will not do for tasks and lanes: its index may be that of a loop around them.
static bool is_one_variable(const step *write, unsigned born_by) {
  const cell *c = write->object;
  return c && !write->address && c->birth <= born_by && !is_threadprivate(c->decl);
}

// Whether a sequential loop makes one such task after another, and does not wait between them.
static bool is_made_repeatedly(const region *task, const step *write) {
  extent body = extent_of(task);
  const block *loop = body.enter->within->loop;
  if (!loop || loop->in != task->outer || !is_one_variable(write, loop->first) ||
      find_clause(task, CLAUSE_IF) || find_clause(task, CLAUSE_FINAL))
    return false;
  unsigned end = traced.blocks[loop->closing->number + 1]->first;
  for (step_effect waits : {WAITS_FOR_CHILDREN, MAY_WAIT})
    if (count_effect(waits, loop->first, body.enter->position) ||
        count_effect(waits, body.leave->position, end))
      return false;
  for (const choice *c : body.enter->within->choices)
    if (c->from->first >= loop->first && !is_counting_test(c->from))
      return false;
  return true;
}

// Whether an earlier section is sure to write the variable too, with no lock.
static bool is_in_second_section(const step *write, const region *section) {
  const cell *c = write->object;
  if (!write->is_whole || !is_common_storage(c) || has_one_thread(team_of(section)))
    return false;
  unsigned first = first_access_from(c, extent_of(section->outer).enter->position);
  const step *other = c->accesses[first + (c->accesses[first]->kind == READ)];
  return other->kind == WRITE && other->in != section && other->in->outer == section->outer &&
         !(guards_of(other) & IN_BRANCH) && !may_hold_lock(other, other->in);
}

// The innermost construct that has `write` made several times at once, to one place.
static const region *find_racing_construct(const step *write) {
  if (is_bare(write->in)) // Its barriers and its threads' numbers are calls like any other.
    return NULL;
  for (const region *r = write->in; r; r = r->outer) {
    const step *enter = extent_of(r).enter;
    if (write->object && write->object->owner == r && !write->object->is_view)
      return NULL;
    if (write->object && is_own_to_each_racer(write->object, r))
      return NULL;
    if (runs_in_lanes(r)) {
      // A vectoriser gives each lane its own temporaries, but need not know a sum.
      if (write->is_whole && is_one_variable(write, enter->position) && !is_sequential(r) &&
          reduces_into(write->object, r))
        return r;
    } else if (r->directive == DIR_TASKLOOP) {
      return is_one_variable(write, enter->position) && !is_sequential(r) ? r : NULL;
    } else if (r->directive == DIR_TASK) {
      if (find_clause(r, CLAUSE_DEPEND) || has_one_thread(team_of(r)))
        return NULL;
      if (is_made_repeatedly(r, write))
        return r;
      if (guards_of(enter) & (UNEVEN | SELECTIVE))
        return NULL;
    } else if (has_trait(r, NEW_TEAM)) {
      return is_same_for_team(write) && !has_one_thread(r) ? r : NULL;
    } else if (has_trait(r, LOOPS) && r->directive != DIR_SIMD) {
      return (is_same_for_team(write) || falls_in_few_bins(write, r)) && !is_sequential(r) ? r
                                                                                           : NULL;
    } else if (r->directive == DIR_SECTION) {
      return is_in_second_section(write, r) ? r->outer : NULL;
    } else if (has_trait(r, EXCLUDES | DIVIDES)) {
      return NULL;
    }
  }
  return NULL;
}

static const step *next_access(const cell *c, unsigned position) {
  unsigned next = first_access_from(c, position);
  return next < c->accesses.length() ? c->accesses[next] : NULL;
}

static bool is_read_back(const step *write, const region *r) {
  const step *next = write->is_whole ? next_access(write->object, write->position + 1) : NULL;
  return next && next->kind != WRITE && next->position < extent_of(r).leave->position;
}

// Setting the same bits in any order comes to the same, as in `flag |= 1`.
static bool is_idempotent(const step *write) {
  const char *name = reduction_operator(write);
  tree stored = bare(write->stored);
  return name && !strchr("+*^", name[0]) && strcmp(name, "ieor") != 0 && BINARY_CLASS_P(stored) &&
         CONSTANT_CLASS_P(TREE_OPERAND(stored, 1));
}

static bool order_matters(const step *write, const region *r) {
  const block *extremum = extremum_test(write);
  unsigned guards = extremum ? flags_of(extremum->guards) : guards_of(write);
  bool is_loop = has_trait(r, LOOPS | DEFERS);
  bool varies = flags_of(write->result) & (ON_THREAD | ON_INDEX | ON_DATA);
  if (guards & SELECTIVE || (guards & RARE && !is_loop))
    return false;
  if (extremum)
    return varies;
  if (is_update(write))
    return !is_idempotent(write);
  // A test may well find just one iteration, which then leaves its result for afterwards.
  bool may_be_alone = guards & UNEVEN && guards & IN_BRANCH;
  for (const choice *c : write->within->choices) // Two tests may make a narrow interval.
    guards |= (flags_of(c->from->guards) & (UNEVEN | IN_BRANCH)) == (UNEVEN | IN_BRANCH) ? RARE : 0;
  return varies && (!may_be_alone || (!(guards & RARE) && is_read_back(write, r)));
}

static bool is_used_afterwards(const cell *c, const region *r) {
  const step *next = next_access(c, extent_of(r).leave->position);
  if (!next && c->is_view) {
    c = cell_of(c->decl, c->owner->outer);
    next = next_access(c, extent_of(r).leave->position);
  }
  return next && next->kind == READ;
}

// Whether each iteration sets the variable before it uses it.
static bool is_temporary(const cell *c, const region *r) {
  const step *first = next_access(c, extent_of(r).enter->position);
  if (first->kind != WRITE || !first->is_whole || is_update(first) || extremum_test(first))
    return false;
  const step *next = next_access(c, first->position + 1);
  return !(guards_of(first) & IN_BRANCH) || (next && next->within == first->within) ||
         (next && guards_of(next) & IN_LOOP);
}

static void advise(const step *write, const region *r, const char *name) {
  cell *c = write->is_whole && r->directive != DIR_TASK ? write->object : NULL;
  bool is_outside = c && (c->is_view || c->birth <= extent_of(r).enter->position);
  const char *operation = reduction_operator(write);
  if (is_outside && reduces_into(c, r))
    advise_clause(r, phrase("reduction(%s:", operation), name, "shared");
  else if (is_outside && is_temporary(c, r))
    advise_clause(r, has_trait(r, LOOPS) && is_used_afterwards(c, r) ? "lastprivate(" : "private(",
                  name, "shared");
  else if (operation && (lang_GNU_Fortran() || !operation[1]) && !is_read_back(write, r) &&
           !write->reduction)
    advise_atomic(write);
  else
    inform(directive_location(r),
           "give each its own %qs, or have them take turns with %<critical%>", name);
}

static const char *racers_of(const region *r) {
  switch (r->directive) {
  case DIR_TASK: return "tasks";
  case DIR_TEAMS: return "teams";
  case DIR_SECTIONS: return "sections";
  case DIR_PARALLEL: return "threads";
  default: return "iterations";
  }
}

static bool report_write(const step *write, const region *r) {
  finding f = {WARN_SHARED_WRITE, write->location, r, user_name_of_access(write->expr)};
  if (!f.name || !begin_report(&f))
    return false;
  auto_diagnostic_group group;
  REPORT(&f, "data race: %qs is shared, and the %s of this %qs %s it at the same time", f.name,
         racers_of(r), directive_name(r),
         is_update(write) || extremum_test(write) ? "update" : "write");
  advise(write, r, f.name);
  end_report(&f);
  return true;
}

void check_shared_writes(void) {
  hash_map<const cell *, const region *> reported;
  for (const step *s : traced.steps) {
    if (s->kind != WRITE || !s->within->is_live || !is_gimple_reg_type(TREE_TYPE(s->expr)) ||
        TREE_THIS_VOLATILE(s->expr))
      continue;
    const region *r = find_racing_construct(s);
    const region **last = r && s->object ? reported.get(s->object) : NULL;
    if (r && !(last && *last == r) && order_matters(s, r) && !may_hold_lock(s, r) &&
        report_write(s, r) && s->is_whole)
      reported.put(s->object, r);
  }
}
