// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps the remarks of remarks.h.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "ir/remarks.h"

static bool is_keeping;
static vec<remark> remarks;
static hash_map<int_hash<unsigned, 0, UINT_MAX>, remark> *fields;          // By DECL_UID.
static hash_map<int_hash<unsigned, 0, UINT_MAX>, construct_id> *functions; // Likewise.

void start_keeping_remarks(void) {
  is_keeping = true;
  fields = new hash_map<int_hash<unsigned, 0, UINT_MAX>, remark>;
  functions = new hash_map<int_hash<unsigned, 0, UINT_MAX>, construct_id>;
}

const vec<remark> &all_remarks(void) {
  return remarks;
}

static remark new_remark(construct_id construct, enum remark_kind kind) {
  remark made = {};
  made.construct = construct;
  made.kind = kind;
  return made;
}

#define DEFINE_REMARK(function, kind)                                                              \
  void function(construct_id construct, const char *format, ...) {                                 \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    if (is_keeping)                                                                                \
      remarks.safe_push(new_remark(construct, kind))->text = xvasprintf(format, arguments);        \
    va_end(arguments);                                                                             \
  }

DEFINE_REMARK(remark_optimised, OPTIMISED_REMARK)
DEFINE_REMARK(remark_missed, MISSED_REMARK)

void remark_function(construct_id construct, tree function) {
  if (is_keeping)
    functions->put(DECL_UID(function), construct);
}

construct_id construct_of_function(tree function) {
  const construct_id *found = is_keeping ? functions->get(DECL_UID(DECL_ORIGIN(function))) : NULL;
  return found ? *found : 0;
}

static remark about_variable(construct_id construct, enum remark_kind kind, tree decl) {
  const char *written = user_name(decl);
  const char *name = written ?: DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";
  remark made = new_remark(construct, kind);
  made.variable = {xstrndup(name, strcspn(name, ".")), !written, POINTER_TYPE_P(TREE_TYPE(decl))};
  return made;
}

void remark_passing(construct_id construct, tree decl, enum passed how) {
  if (is_keeping)
    remarks.safe_push(about_variable(construct, PASSING_REMARK, decl))->passed = how;
}

void remark_field(construct_id construct, tree decl, tree field) {
  if (is_keeping)
    fields->put(DECL_UID(field), about_variable(construct, CONSTANT_REMARK, decl));
}

void remark_constant(tree field, tree constant, bool in_clone) {
  const remark *capture = is_keeping ? fields->get(DECL_UID(field)) : NULL;
  if (!capture)
    return;
  tree object = TREE_CODE(constant) == ADDR_EXPR ? TREE_OPERAND(constant, 0) : constant;
  bool is_literal = TREE_CODE(object) == CONST_DECL;
  bool has_referent = is_literal || (VAR_P(object) && TREE_READONLY(object));
  remarks.safe_push(*capture)->constant = {
      print_generic_expr_to_str(constant), object != constant,
      has_referent ? print_generic_expr_to_str(DECL_INITIAL(object) ?: constant) : NULL, is_literal,
      in_clone};
}
