// SPDX-License-Identifier: GPL-3.0-or-later
// GNU C nested functions that are defined inside a construct.
//
// GCC moves each variable that a nested function uses into one frame for its whole host, where the
// function would see neither a private copy nor its own thread's local. So in a host that defines
// any inside a construct, all of them reach their variables through pointers:
//
//   { int get(void) { return i; } ... }      { int *p = &i; int get(void) { return *p; } ... }
//
// `&i` is then a use like any other in the construct. The frame is left with only the pointers,
// and so each thread can have a copy of it: see outline/nested.c.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "read/read.h"
#include "read/reader.h"

static bool is_nested_definition(tree decl) {
  return TREE_CODE(decl) == FUNCTION_DECL && DECL_SAVED_TREE(decl) && decl_function_context(decl);
}

static tree defined_function(tree stmt) {
  bool defines = TREE_CODE(stmt) == DECL_EXPR && is_nested_definition(DECL_EXPR_DECL(stmt));
  return defines ? DECL_EXPR_DECL(stmt) : NULL_TREE;
}

static bool is_inside(tree decl, tree function) {
  while (decl && decl != function)
    decl = decl_function_context(decl);
  return decl;
}

// ---- One function's variables ----

struct conversion {
  tree function;
  bool is_in_construct;
  hash_set<tree> *saved_by_host; // Its SAVE_EXPRs, which a type's size can bring into the function.
  hash_map<tree, tree> aliases;
  tree declared = NULL_TREE; // A chain of the aliases.
  tree block;                // The host's, in which the function is declared.
  vec<tree> *settings;       // Assignments to that block's pointers.
};

static bool needs_pointer(tree decl, const conversion *c) {
  if (!is_variable(decl) || is_inside(decl, c->function))
    return false;
  // A construct can privatise a static variable too.
  return !is_global_var(decl) || (c->is_in_construct && !is_threadprivate(decl) &&
                                  !DECL_HARD_REGISTER(decl) && !TREE_READONLY(decl));
}

static void declare_in(tree block, tree decl) {
  tree *last = &BIND_EXPR_VARS(block);
  *last = chainon(*last, decl);
}

// Of the function that is being read.
static hash_set<tree> pointed_to;

bool is_used_by_nested_function(tree decl) {
  return pointed_to.contains(decl);
}

// It keeps the variable's name, and can stand in the clauses of the function's own directives.
static tree make_alias(tree decl, conversion *c) {
  tree pointer = create_tmp_var_raw(build_pointer_type(TREE_TYPE(decl)), get_name(decl));
  DECL_CONTEXT(pointer) = current_function_decl;
  declare_in(c->block, pointer);
  make_addressable(decl);
  pointed_to.add(decl);
  c->settings->safe_push(build2_loc(DECL_SOURCE_LOCATION(c->function), MODIFY_EXPR, void_type_node,
                                    pointer, build1(ADDR_EXPR, TREE_TYPE(pointer), decl)));
  tree alias = build_decl(DECL_SOURCE_LOCATION(decl), VAR_DECL, DECL_NAME(decl), TREE_TYPE(decl));
  DECL_CONTEXT(alias) = c->function;
  TREE_USED(alias) = TREE_ADDRESSABLE(alias) = DECL_HAS_VALUE_EXPR_P(alias) = true;
  TREE_THIS_VOLATILE(alias) = TREE_SIDE_EFFECTS(alias) = TREE_THIS_VOLATILE(decl);
  // Like a member's stand-in, that of a static variable is not private to the function.
  DECL_ARTIFICIAL(alias) = DECL_IGNORED_P(alias) = is_global_var(decl) || DECL_IGNORED_P(decl);
  SET_DECL_VALUE_EXPR(alias, object_at(pointer, TREE_TYPE(decl)));
  DECL_CHAIN(alias) = c->declared;
  return c->declared = alias;
}

static tree use_alias(tree *slot, int *descend, void *data) {
  conversion *c = (conversion *)data;
  if (tree inner = defined_function(*slot)) {
    walk_tree(&DECL_SAVED_TREE(inner), use_alias, c, NULL);
  } else if (TREE_CODE(*slot) == SAVE_EXPR) {
    *descend = !c->saved_by_host->contains(*slot);
  } else if (TREE_CODE(*slot) == ADDR_EXPR) {
    walk_tree(&TREE_OPERAND(*slot, 0), use_alias, c, NULL);
    recompute_tree_invariant_for_addr_expr(*slot);
    *descend = false;
  } else if (TREE_CODE(*slot) == BIND_EXPR) { // What initialises a static must stay constant.
    for (tree decl = BIND_EXPR_VARS(*slot); decl; decl = DECL_CHAIN(decl))
      if (VAR_P(decl) && !is_global_var(decl))
        for (tree *part : {&DECL_INITIAL(decl), &DECL_SIZE(decl), &DECL_SIZE_UNIT(decl)})
          walk_tree(part, use_alias, c, NULL);
    walk_tree(&BIND_EXPR_BODY(*slot), use_alias, c, NULL);
    *descend = false;
  } else if (needs_pointer(*slot, c)) {
    tree *alias = &c->aliases.get_or_insert(*slot);
    *slot = *alias = *alias ?: make_alias(*slot, c);
  } else if (EXPR_P(*slot) || TREE_CODE(*slot) == CONSTRUCTOR) {
    TREE_CONSTANT(*slot) = false; // It may hold a static variable's address.
  }
  return NULL_TREE;
}

static void convert_function(conversion *c) {
  tree *body = &DECL_SAVED_TREE(c->function);
  walk_tree(body, use_alias, c, NULL);
  if (TREE_CODE(*body) != BIND_EXPR)
    *body = build3(BIND_EXPR, void_type_node, NULL_TREE, *body, NULL_TREE);
  declare_in(*body, c->declared);
  if (tree scope = BIND_EXPR_BLOCK(*body))
    BLOCK_VARS(scope) = BLOCK_VARS(scope) ?: BIND_EXPR_VARS(*body);
}

// ---- The host ----

struct host {
  hash_set<tree> saved;
  auto_vec<tree> settings; // Of the open blocks inside the innermost construct, from `first` on.
  unsigned first = 0;
  bool is_in_construct = false;
  hash_map<tree, auto_vec<tree>> at_definition;
};

static bool has_fixed_address(tree setting) {
  tree decl = TREE_OPERAND(TREE_OPERAND(setting, 1), 0);
  return !DECL_SIZE_UNIT(decl) || TREE_CONSTANT(DECL_SIZE_UNIT(decl));
}

static void add_statement(tree stmt, tree *list) {
  append_to_statement_list_force(stmt, list);
}

// A function can be called before its definition is reached, and a jump can enter its block. So
// the pointers are set at each way in, but those to variable-length arrays at the definition.
static void set_pointers(const host *h, unsigned first, tree *list) {
  for (unsigned i = first; i < h->settings.length(); i++)
    if (has_fixed_address(h->settings[i]))
      add_statement(unshare_expr(h->settings[i]), list);
}

static tree convert_in(tree *slot, int *descend, void *data);

static void convert_block(tree block, bool is_switch_body, host *h) {
  unsigned before = h->settings.length();
  for (tree decl = BIND_EXPR_VARS(block); decl; decl = DECL_CHAIN(decl)) {
    if (!is_nested_definition(decl))
      continue;
    conversion c;
    c.function = decl;
    c.is_in_construct = h->is_in_construct;
    c.saved_by_host = &h->saved;
    c.block = block;
    c.settings = &h->at_definition.get_or_insert(decl);
    convert_function(&c);
    h->settings.safe_splice(*c.settings);
  }
  walk_tree(&BIND_EXPR_BODY(block), convert_in, h, NULL);
  tree body = NULL_TREE;
  if (!is_switch_body)
    set_pointers(h, before, &body);
  if (body) {
    add_statement(BIND_EXPR_BODY(block), &body);
    BIND_EXPR_BODY(block) = body;
  }
  h->settings.truncate(before);
}

static void convert_construct(tree stmt, host *h) {
  unsigned first = h->first;
  bool was_in_construct = h->is_in_construct;
  h->first = h->settings.length();
  h->is_in_construct = true;
  for (int i = 0; i < TREE_OPERAND_LENGTH(stmt); i++)
    walk_tree(&TREE_OPERAND(stmt, i), convert_in, h, NULL);
  h->first = first;
  h->is_in_construct = was_in_construct;
}

static tree convert_in(tree *slot, int *descend, void *data) {
  host *h = (host *)data;
  tree stmt = *slot, list = NULL_TREE;
  if (TREE_CODE(stmt) == BIND_EXPR) {
    convert_block(stmt, false, h);
  } else if (TREE_CODE(stmt) == SWITCH_EXPR && TREE_CODE(SWITCH_BODY(stmt)) == BIND_EXPR) {
    walk_tree(&SWITCH_COND(stmt), convert_in, h, NULL);
    convert_block(SWITCH_BODY(stmt), true, h);
  } else if (is_gcc_directive(stmt)) {
    convert_construct(stmt, h);
  } else if (TREE_CODE(stmt) == LABEL_EXPR || TREE_CODE(stmt) == CASE_LABEL_EXPR) {
    set_pointers(h, h->first, &list);
  } else if (tree function = defined_function(stmt)) {
    for (tree setting : h->at_definition.get_or_insert(function))
      if (!has_fixed_address(setting))
        add_statement(unshare_expr(setting), &list);
  } else {
    return NULL_TREE;
  }
  *descend = false;
  if (list)
    *slot = build2(COMPOUND_EXPR, void_type_node, stmt, list);
  return NULL_TREE;
}

static tree find_definition(tree *slot, int *, void *) {
  return defined_function(*slot);
}

static tree find_definition_in_construct(tree *slot, int *descend, void *) {
  *descend = !is_gcc_directive(*slot);
  return *descend ? NULL_TREE : walk_tree_without_duplicates(slot, find_definition, NULL);
}

static tree note_saved(tree *slot, int *, void *saved) {
  if (TREE_CODE(*slot) == SAVE_EXPR)
    ((hash_set<tree> *)saved)->add(*slot);
  return NULL_TREE;
}

void convert_nested_functions(tree *body) {
  pointed_to.empty();
  if (!lang_GNU_C() || seen_error() ||
      !walk_tree_without_duplicates(body, find_definition_in_construct, NULL))
    return;
  host h;
  walk_tree_without_duplicates(body, note_saved, &h.saved);
  walk_tree(body, convert_in, &h, NULL);
}

// ---- Jumps ----

struct jump_search {
  tree function;
  vec<tree> *found;
};

static tree note_jump(tree *slot, int *, void *data) {
  jump_search *s = (jump_search *)data;
  if (tree inner = defined_function(*slot))
    walk_tree_without_duplicates(&DECL_SAVED_TREE(inner), note_jump, s);
  else if (TREE_CODE(*slot) == GOTO_EXPR && TREE_CODE(GOTO_DESTINATION(*slot)) == LABEL_DECL &&
           !is_inside(GOTO_DESTINATION(*slot), s->function))
    s->found->safe_push(*slot);
  return NULL_TREE;
}

void list_non_local_jumps(tree decl, vec<tree> *jumps) {
  jump_search s = {decl, jumps};
  if (is_nested_definition(decl))
    walk_tree_without_duplicates(&DECL_SAVED_TREE(decl), note_jump, &s);
}
