// SPDX-License-Identifier: GPL-3.0-or-later
// The scopes of scopes.h, as far as the tokens before each brace tell.
#include "gcc/bridge.h"

#include "front/scopes.h"

// `extern "C"` counts as a namespace with no name.
enum scope_kind { BLOCK_SCOPE, LAMBDA_SCOPE, CLASS_SCOPE, NAMESPACE_SCOPE };

struct open_scope {
  scope_kind kind;
  unsigned number;
  const char *name;
  bool is_in_static;      // A declaration that has this word has not yet ended.
  const char *class_name; // Its own, or the one that qualifies its function's.
};

static vec<open_scope> scopes;
static open_scope awaited = {BLOCK_SCOPE, 0, "", false, NULL}; // What a brace would now open.

static hash_set<cpp_hashnode *> *after_ampersand;

static bool is_word(const cpp_token *t, const char *word) {
  return t->type == CPP_NAME && strcmp((const char *)NODE_NAME(t->val.node.node), word) == 0;
}

static bool is_class_key(const cpp_token *t) {
  return is_word(t, "struct") || is_word(t, "class") || is_word(t, "union");
}

static vec<static_name> static_names; // Of the blocks that are open, the innermost's last.

static void follow_static_names(const cpp_token *name) {
  if (!lang_GNU_CXX() || is_at_file_scope() || is_in_class_body())
    return;
  open_scope *block = &scopes.last();
  if (block->is_in_static)
    static_names.safe_push({name->val.node.node, name->src_loc, block->number});
  block->is_in_static |= is_word(name, "static");
}

static void close_scope(void) {
  unsigned number = scopes.pop().number;
  while (!static_names.is_empty() && static_names.last().block == number)
    static_names.pop();
}

static void follow_name(const cpp_token *previous, const cpp_token *name) {
  follow_static_names(name);
  if (previous->type == CPP_AND && lang_GNU_CXX()) {
    after_ampersand = after_ampersand ?: new hash_set<cpp_hashnode *>;
    after_ampersand->add(name->val.node.node);
  }
  if (awaited.kind == NAMESPACE_SCOPE) {
    if (is_word(previous, "namespace") || previous->type == CPP_SCOPE)
      awaited.name = concat(awaited.name,
                            *awaited.name ? " :: " : ":: ", NODE_NAME(name->val.node.node), NULL);
  } else if (is_word(name, "namespace") && lang_GNU_CXX() && is_at_file_scope()) {
    awaited.kind = NAMESPACE_SCOPE;
  } else if (is_class_key(name)) {
    awaited.kind = CLASS_SCOPE;
  } else if (is_class_key(previous)) {
    awaited.class_name = (const char *)NODE_NAME(name->val.node.node);
  }
}

// In `name::function(` or `name<...>::function(`, outside any function.
static void follow_qualifier(const cpp_token *previous, const cpp_token *next) {
  static const char *last_name, *qualifier;
  static int angles;
  angles += (next->type == CPP_LESS) - (next->type == CPP_GREATER) - 2 * (next->type == CPP_RSHIFT);
  if (angles < 0 || next->type == CPP_SEMICOLON || next->type == CPP_OPEN_BRACE)
    angles = 0;
  if (angles > 0)
    return;
  if (next->type == CPP_OPEN_PAREN && qualifier &&
      (awaited.kind == CLASS_SCOPE || !awaited.class_name))
    awaited = {BLOCK_SCOPE, 0, "", false, qualifier};
  if (next->type == CPP_SCOPE)
    qualifier = last_name;
  else if (previous->type != CPP_SCOPE && previous->type != CPP_COMPL)
    qualifier = NULL;
  if (next->type == CPP_NAME)
    last_name = (const char *)NODE_NAME(next->val.node.node);
}

void follow_scopes(const cpp_token *previous, const cpp_token *next) {
  static unsigned count;
  if (lang_GNU_CXX() && is_at_file_scope())
    follow_qualifier(previous, next);
  if (next->type == CPP_NAME)
    return follow_name(previous, next);
  if (next->type == CPP_SEMICOLON && !scopes.is_empty())
    scopes.last().is_in_static = false;
  if (previous->type == CPP_CLOSE_SQUARE && awaited.kind == BLOCK_SCOPE && !is_at_file_scope() &&
      (next->type == CPP_OPEN_PAREN || next->type == CPP_OPEN_BRACE))
    awaited.kind = LAMBDA_SCOPE;
  if (next->type == CPP_OPEN_BRACE) {
    if (previous->type == CPP_STRING && is_at_file_scope())
      awaited.kind = NAMESPACE_SCOPE;
    scopes.safe_push({awaited.kind, ++count, awaited.name, false, awaited.class_name});
  } else if (next->type == CPP_CLOSE_BRACE && !scopes.is_empty()) {
    close_scope();
  } else if (next->type != CPP_SEMICOLON &&
             (next->type != CPP_CLOSE_PAREN || awaited.kind != CLASS_SCOPE)) {
    return;
  }
  awaited = {BLOCK_SCOPE, 0, "", false, NULL};
}

bool is_at_file_scope(void) {
  return scopes.is_empty() || scopes.last().kind == NAMESPACE_SCOPE;
}

bool is_in_class_body(void) {
  return !scopes.is_empty() && scopes.last().kind == CLASS_SCOPE;
}

const char *current_class_name(void) {
  return is_in_class_body() ? scopes.last().class_name : NULL;
}

bool is_in_member_of(const char *class_name) {
  for (const open_scope &scope : scopes)
    if (class_name && scope.kind == BLOCK_SCOPE && scope.class_name == class_name)
      return true;
  return false;
}

bool may_be_reference(cpp_hashnode *name) {
  for (const open_scope &scope : scopes)
    if (scope.kind == LAMBDA_SCOPE)
      return true;
  return after_ampersand && after_ampersand->contains(name);
}

void list_static_names(cpp_hashnode *node, vec<static_name> *found) {
  for (const static_name &name : static_names)
    if (name.node == node && name.block == current_block_number())
      found->safe_push(name);
}

unsigned current_block_number(void) {
  return is_at_file_scope() ? 0 : scopes.last().number;
}

bool is_block_open(unsigned number) {
  for (const open_scope &scope : scopes)
    if (scope.number == number)
      return true;
  return number == 0;
}

const char *current_namespace_name(void) {
  const char *name = "";
  for (const open_scope &scope : scopes)
    if (*scope.name)
      name = concat(name, *name ? " " : "", scope.name, NULL);
  return name;
}
