// SPDX-License-Identifier: GPL-3.0-or-later
// The walk of walk.h.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"

void walk_code(code_walk *walk, tree *slot, region *in) {
  if (!*slot || error_operand_p(*slot))
    return;
  location_t outer = input_location;
  input_location = EXPR_LOC_OR_LOC(*slot, outer);
  walk->visit(walk, slot, in);
  input_location = outer;
}

// ---- Constructs ----

void walk_iterators(code_walk *walk, clause *c, region *in) {
  for (clause_iterator *i = c->iterators; i; i = i->next)
    for (tree *part : {&i->begin, &i->end, &i->step, &i->written_step})
      walk_code(walk, part, in);
}

// Of a reduction's item, but not the variable that it is a section of.
void walk_section_bounds(code_walk *walk, tree item, region *in) {
  if (TREE_CODE(item) != MEM_REF)
    return;
  walk_code(walk, &TYPE_MAX_VALUE(TYPE_DOMAIN(TREE_TYPE(item))), in);
  if (TREE_CODE(TREE_OPERAND(item, 0)) == POINTER_PLUS_EXPR)
    walk_code(walk, &TREE_OPERAND(TREE_OPERAND(item, 0), 1), in);
}

void walk_clause(code_walk *walk, clause *c, region *in) {
  walk_iterators(walk, c, in);
  if (clause_sharing(c) == REDUCTION)
    walk_section_bounds(walk, c->item, in);
  for (tree *operand : {&c->item, &c->value, &c->second})
    walk_code(walk, operand, in);
}

void walk_loop_headers(code_walk *walk, loop_nest *nest, region *in) {
  walk_code(walk, &nest->pre_body, in);
  for (loop_header &h : nest->headers)
    for (tree *part : {&h.lower.factor, &h.lower.offset, &h.upper.factor, &h.upper.offset, &h.step})
      walk_code(walk, part, in);
}

void walk_operands(code_walk *walk, region *r, region *in) {
  FOR_EACH_CLAUSE (c, r)
    walk_clause(walk, c, in);
  if (r->loops && (has_trait(r, TRANSFORMS) || !composite_outer(r)))
    walk_loop_headers(walk, r->loops, in);
  if (r->directive == DIR_ATOMIC)
    for (tree *operand : {&r->atomic->address, &r->atomic->new_value})
      walk_code(walk, operand, in);
}

// ---- The user's code ----

static void walk_declaration(code_walk *walk, tree decl, region *in) {
  if (!DECL_P(decl) || error_operand_p(decl))
    return;
  tree type = TREE_TYPE(decl);
  for (; type && (POINTER_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE); type = TREE_TYPE(type)) {
    if (TREE_CODE(type) == ARRAY_TYPE && TYPE_DOMAIN(type)) {
      walk_code(walk, &TYPE_MAX_VALUE(TYPE_DOMAIN(type)), in);
      walk_code(walk, &TYPE_SIZE_UNIT(type), in);
    }
  }
  if (type && RECORD_OR_UNION_TYPE_P(type))
    walk_code(walk, &TYPE_SIZE_UNIT(type), in);
  if (VAR_P(decl) && !is_global_var(decl))
    walk_code(walk, &DECL_INITIAL(decl), in);
}

static void walk_block(code_walk *walk, tree block, region *in) {
  walk_code(walk, &BIND_EXPR_BODY(block), in);
  for (tree decl = BIND_EXPR_VARS(block); decl; decl = DECL_CHAIN(decl))
    if (tree directive = allocate_directive_of(decl))
      walk_code(walk, &TREE_PURPOSE(directive), in);
}

// C++'s AGGR_INIT_EXPR names a temporary to construct, which is never declared, and never used, if
// the object is constructed somewhere else.
static bool is_spare_slot(tree expr, int operand) {
  enum { SLOT_OPERAND = 2 };
  tree slot = TREE_OPERAND(expr, operand);
  return operand == SLOT_OPERAND && VL_EXP_CLASS_P(expr) && TREE_CODE(expr) != CALL_EXPR && slot &&
         VAR_P(slot) && !DECL_NAME(slot);
}

void walk_parts(code_walk *walk, tree t, region *in) {
  tree_code code = TREE_CODE(t);
  if (region *r = region_of(t)) {
    walk_operands(walk, r, in);
    walk_code(walk, &ANCHORED_BODY(t), r);
  } else if (code == BIND_EXPR) {
    walk_block(walk, t, in);
  } else if (code == DECL_EXPR) {
    walk_declaration(walk, DECL_EXPR_DECL(t), in);
  } else if (code == STATEMENT_LIST) {
    for (tree_stmt_iterator i = tsi_start(t); !tsi_end_p(i); tsi_next(&i))
      walk_code(walk, tsi_stmt_ptr(i), in);
  } else if (code == CONSTRUCTOR) {
    for (unsigned i = 0; i < CONSTRUCTOR_NELTS(t); i++)
      walk_code(walk, &CONSTRUCTOR_ELT(t, i)->value, in);
  } else if (code == TREE_LIST) { // As for the operands of an asm.
    for (; t; t = TREE_CHAIN(t))
      walk_code(walk, &TREE_VALUE(t), in);
  } else if (EXPR_P(t) && !((code == SAVE_EXPR || code == TARGET_EXPR) && walk->evaluated.add(t))) {
    for (int i = 0; i < TREE_OPERAND_LENGTH(t); i++)
      if (!is_spare_slot(t, i))
        walk_code(walk, &TREE_OPERAND(t, i), in);
  }
}

static tree find_declaration(tree *slot, int *, void *decl) {
  return TREE_CODE(*slot) == DECL_EXPR && DECL_EXPR_DECL(*slot) == decl ? *slot : NULL_TREE;
}

bool has_declaration(tree code, tree decl) {
  return walk_tree_without_duplicates(&code, find_declaration, decl);
}

static void replace_in(code_walk *walk, tree *slot, region *in) {
  const tree *pair = (const tree *)walk->data;
  if (*slot == pair[0])
    *slot = pair[1];
  else
    walk_parts(walk, *slot, in);
}

void replace_variable(tree *code, tree from, tree to) {
  tree pair[] = {from, to};
  code_walk walk(replace_in, pair);
  walk_code(&walk, code, NULL);
}
