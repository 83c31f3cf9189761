// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the jumps into and out of constructs, and those that cross the code between two loops of a
// nest. One can come from anywhere in the function, so they are judged when all of it has been
// read.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"
#include "read/reader.h"

struct jump_end {
  const region *in;
  tree intervening_code;
};

struct jump {
  tree label;
  jump_end from;
  location_t location;
};

struct open_switch {
  const region *in;
  location_t location;
  bool is_reported;
};

static hash_map<tree, jump_end> *labels; // Those that are in a construct.
static vec<jump> jumps;
static open_switch *innermost_switch;
static tree intervening_code;

static void report_jump(location_t location, const region *from, const region *to) {
  const region *around = to;
  while (around && around != from)
    around = around->outer;
  auto_diagnostic_group group;
  if (around == from) {
    error_at(location, "jump into the body of a %qs construct", spelling(to));
    inform(to->location, "the %qs construct is here", spelling(to));
  } else {
    error_at(location, "jump out of the body of a %qs construct", spelling(from));
    note_enclosing(from);
  }
}

static void add_jump(tree label, const region *in, location_t location) {
  jumps.safe_push({label, {in, intervening_code}, location});
}

static void note_label(tree label, const region *in) {
  if (!in && !intervening_code)
    return;
  if (!labels)
    labels = new hash_map<tree, jump_end>;
  labels->put(label, {in, intervening_code});
}

static void note_case_label(const region *in) {
  open_switch *owner = innermost_switch;
  if (owner && owner->in != in && !owner->is_reported) {
    owner->is_reported = true;
    report_jump(owner->location, owner->in, in);
  }
}

// A nested function's jumps count as made from where it is defined.
static void note_non_local_jumps(tree decl, const region *in) {
  auto_vec<tree> found;
  list_non_local_jumps(decl, &found);
  for (tree stmt : found)
    add_jump(GOTO_DESTINATION(stmt), in, EXPR_LOC_OR_LOC(stmt, input_location));
}

void note_jumps(tree stmt, const region *in) {
  switch (TREE_CODE(stmt)) {
  case LABEL_EXPR: return note_label(LABEL_EXPR_LABEL(stmt), in);
  case CASE_LABEL_EXPR: return note_case_label(in);
  case DECL_EXPR: return note_non_local_jumps(DECL_EXPR_DECL(stmt), in);
  case GOTO_EXPR:
    if (TREE_CODE(GOTO_DESTINATION(stmt)) == LABEL_DECL)
      add_jump(GOTO_DESTINATION(stmt), in, input_location);
    return;
  case ASM_EXPR:
    for (tree label = ASM_LABELS(stmt); label; label = TREE_CHAIN(label))
      add_jump(TREE_VALUE(label), in, input_location);
    return;
  case RETURN_EXPR:
    if (in)
      report_jump(input_location, in, NULL);
    return;
  default: return;
  }
}

void read_switch_body(code_walk *walk, tree stmt, region *in) {
  walk_code(walk, &SWITCH_COND(stmt), in);
  open_switch opened = {in, input_location, false}, *outer = innermost_switch;
  innermost_switch = &opened;
  walk_code(walk, &SWITCH_BODY(stmt), in);
  innermost_switch = outer;
}

// The front end has moved it into the innermost loop's body, and marked it only for this check.
void read_intervening_code(code_walk *walk, tree *slot, region *in) {
  tree outer = intervening_code;
  intervening_code = *slot;
  *slot = TREE_OPERAND(*slot, 0);
  walk_code(walk, slot, in);
  intervening_code = outer;
}

void check_jumps(void) {
  for (const jump &j : jumps) {
    jump_end *known = labels ? labels->get(j.label) : NULL, to = known ? *known : jump_end{};
    if (to.in != j.from.in)
      report_jump(j.location, j.from.in, to.in);
    else if (to.intervening_code != j.from.intervening_code)
      error_at(j.location, "jump %s the code between two loops of a nest",
               to.intervening_code ? "into" : "out of");
  }
  jumps.truncate(0);
  delete labels;
  labels = NULL;
}
