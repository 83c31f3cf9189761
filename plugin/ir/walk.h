// SPDX-License-Identifier: GPL-3.0-or-later
// The one walk over a function's code. It meets whatever the function evaluates, in order and once,
// including the sizes of variable-length types and the operands of constructs.
#ifndef OMP_LITE_IR_WALK_H
#define OMP_LITE_IR_WALK_H

struct code_walk {
  // Called for each tree, with input_location at the nearest place that is known. It goes further
  // by calling walk_parts, and may first replace `*slot`.
  void (*visit)(code_walk *walk, tree *slot, region *in);
  void *data;
  hash_set<tree> evaluated; // The nodes that are evaluated once, however often they appear.

  code_walk(decltype(visit) visitor, void *state = NULL) : visit(visitor), data(state) {}
};

void walk_code(code_walk *walk, tree *slot, region *in);
// For an anchor, these are the construct's operands, which are outside it, and then its body.
void walk_parts(code_walk *walk, tree t, region *in);

// The kinds of operand. A clause's are its iterators, its item and its values.
void walk_operands(code_walk *walk, region *r, region *in);
void walk_clause(code_walk *walk, clause *c, region *in);
void walk_iterators(code_walk *walk, clause *c, region *in);
void walk_section_bounds(code_walk *walk, tree item, region *in);
void walk_loop_headers(code_walk *walk, loop_nest *nest, region *in);

bool has_declaration(tree code, tree decl);
void replace_variable(tree *code, tree from, tree to);

#endif
