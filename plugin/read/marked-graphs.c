// SPDX-License-Identifier: GPL-3.0-or-later
// The clauses of `taskgraph`, and those that OpenMP 6.0 gives a task: `replayable`, `saved`,
// `threadset` and `transparent`.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/markers.h"

static void add_unless(region *r, tree marker, enum clause_kind kind, tree value,
                       bool is_default(const_tree)) {
  if (value != error_mark_node && !is_default(value))
    add_clause(r, clause_for(marker, kind, value));
}

void read_graph_clauses(region *graph, tree marker) {
  enum { ID, RESET, IF, HAS_NOGROUP };
  if (integer_onep(integer_operand(marker, HAS_NOGROUP, "nogroup")))
    add_clause(graph, new_clause(CLAUSE_NOGROUP, graph->location));
  add_unless(graph, marker, CLAUSE_IF, integer_operand(marker, IF, "if"), integer_onep);
  add_unless(graph, marker, CLAUSE_GRAPH_RESET, integer_operand(marker, RESET, "graph_reset"),
             integer_zerop);
  add_unless(graph, marker, CLAUSE_GRAPH_ID, integer_operand(marker, ID, "graph_id"),
             integer_zerop);
}

static tree replay_marker; // For the task that follows.

void keep_replay_marker(tree marker) {
  replay_marker = marker;
}

static tree pool_marker, transparent_marker; // Likewise.

void keep_task_marker(tree marker) {
  (tag_of(marker) == MARK_POOL ? pool_marker : transparent_marker) = marker;
}

static void apply_task_markers(region *r) {
  if (pool_marker)
    add_clause(r, clause_for(pool_marker, CLAUSE_THREADSET, NULL_TREE));
  tree impex =
      transparent_marker ? integer_operand(transparent_marker, 0, "transparent") : NULL_TREE;
  if (impex && impex != error_mark_node)
    add_clause(r, clause_for(transparent_marker, CLAUSE_TRANSPARENT, impex));
  pool_marker = transparent_marker = NULL_TREE;
}

// Returns how many variables have that name.
static unsigned mark_as_saved(region *r, const char *name) {
  unsigned count = 0;
  FOR_EACH_CLAUSE (c, r)
    if (c->kind == CLAUSE_FIRSTPRIVATE && DECL_P(c->item) && DECL_NAME(c->item) &&
        id_equal(DECL_NAME(c->item), name)) {
      c->modifiers |= MOD_SAVED;
      count++;
    }
  return count;
}

void apply_replay_marker(region *r) {
  enum { REPLAYABLE, FIRST_NAME };
  apply_task_markers(r);
  tree marker = replay_marker;
  replay_marker = NULL_TREE;
  if (!marker)
    return;
  tree value = integer_operand(marker, REPLAYABLE, "replayable");
  if (value != error_mark_node && TREE_CODE(value) != INTEGER_CST)
    error_at(r->location, "expected a constant in %<replayable%>");
  // If the name does not say which variable is saved, the task is better not replayed.
  for (int i = FIRST_NAME; i < operand_count(marker); i++)
    if (mark_as_saved(r, string_operand(marker, i) ?: "") != 1)
      value = integer_zero_node;
  if (integer_zerop(value) || integer_onep(value))
    add_clause(r, clause_for(marker, CLAUSE_REPLAYABLE, value));
}
