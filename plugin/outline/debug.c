// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a closure look to a debugger like the part of the user's function that it is. None of this
// depends on -g, which must not change the code.
//
// Many of the user's variables are only names for a value expression: a lambda's captures,
// variable-length arrays, private copies on the heap. The body mentions just the variables of that
// expression, so a closure that captures those gets the names too. A type's bounds are treated
// likewise.
#include "gcc/bridge.h"

#include "emit/closure.h"
#include "outline/frame.h"

// The variables with value expressions, under the first variable that each expression mentions.
static hash_map<tree, auto_vec<tree>> *names_for;

// The symbol keeps the mangled name, but gdb shows this one.
tree readable_name(tree symbol, tree named_after) {
  const char *suffix = strstr(IDENTIFIER_POINTER(symbol), "._omp_");
  if (!suffix || !DECL_NAME(named_after))
    return symbol;
  return get_identifier(ACONCAT((lang_hooks.decl_printable_name(named_after, 1), suffix, NULL)));
}

// gdb does not look in the Fortran module around a nested procedure unless it is told to.
static void import_own_module(tree function) {
  tree module = DECL_CONTEXT(function);
  while (module && TREE_CODE(module) == FUNCTION_DECL)
    module = DECL_CONTEXT(module);
  if (!lang_GNU_Fortran() || !module || TREE_CODE(module) != NAMESPACE_DECL)
    return;
  tree import =
      build_decl(DECL_SOURCE_LOCATION(function), IMPORTED_DECL, NULL_TREE, void_type_node);
  IMPORTED_DECL_ASSOCIATED_DECL(import) = module;
  DECL_CONTEXT(import) = function;
  DECL_CHAIN(import) = BLOCK_VARS(DECL_INITIAL(function));
  BLOCK_VARS(DECL_INITIAL(function)) = import;
}

// A debugger then finds the static variables, types and modules that the construct can see.
void nest_in_scope(const frame *f) {
  DECL_CONTEXT(f->function) = current_function_decl;
  import_own_module(f->function);
  if (!f->scope)
    return;
  DECL_CHAIN(f->function) = BLOCK_VARS(f->scope);
  BLOCK_VARS(f->scope) = f->function;
}

static tree find_local(tree *slot, int *descend, void *) {
  *descend = !TYPE_P(*slot);
  return is_local(*slot) ? *slot : NULL_TREE;
}

void note_value_exprs(tree variables) {
  for (tree decl = variables; decl; decl = DECL_CHAIN(decl)) {
    if (!is_local(decl) || !DECL_HAS_VALUE_EXPR_P(decl) || !DECL_NAME(decl) || DECL_IGNORED_P(decl))
      continue;
    tree value_expr = DECL_VALUE_EXPR(decl), base = walk_tree(&value_expr, find_local, NULL, NULL);
    if (!names_for)
      names_for = new hash_map<tree, auto_vec<tree>>;
    if (base)
      names_for->get_or_insert(base).safe_push(decl);
  }
}

void forget_value_exprs(void) {
  delete names_for;
  names_for = NULL;
}

// Where the code is to be debugged, a closure takes along what only the debugger needs.
static bool may_capture(tree decl) {
  return (!optimize || optimize_debug) && !DECL_HAS_VALUE_EXPR_P(decl) &&
         is_gimple_reg_type(TREE_TYPE(decl)) && is_declared(decl);
}

static tree translate_part(tree *slot, int *descend, void *data) {
  frame *f = (frame *)data;
  *descend = EXPR_P(*slot);
  if (!is_local(*slot))
    return TREE_CODE(*slot) == SAVE_EXPR || TREE_CODE(*slot) == SSA_NAME ? *slot : NULL_TREE;
  if (owner_of(*slot) == f || DECL_CONTEXT(*slot) == f->function)
    return NULL_TREE;
  if (!f->index_of->get(*slot) && !may_capture(*slot))
    return *slot;
  *slot = unshare_expr(resolve(f, *slot));
  // GCC keeps track only of where those variables are that it describes, with or without a name.
  tree local = walk_tree(slot, find_local, NULL, NULL);
  DECL_NAMELESS(local) |= DECL_IGNORED_P(local);
  DECL_IGNORED_P(local) = false;
  return NULL_TREE;
}

// `expr` in terms of the closure's variables, if it can be put so.
static tree translate(frame *f, tree expr) {
  expr = unshare_expr(expr);
  return expr && walk_tree(&expr, translate_part, f, NULL) ? NULL_TREE : expr;
}

// With a bound that the closure lacks, it is an array of unknown length.
static tree translate_type(frame *f, tree type) {
  if (POINTER_TYPE_P(type)) {
    tree target = translate_type(f, TREE_TYPE(type));
    return target == TREE_TYPE(type)           ? type
           : TREE_CODE(type) == REFERENCE_TYPE ? build_reference_type(target)
                                               : build_pointer_type(target);
  }
  if (TREE_CODE(type) != ARRAY_TYPE)
    return type;
  // Fortran's arrays are flat, and have their shape in the type that names them.
  tree name = TYPE_NAME(type), shaped = type;
  if (name && TREE_CODE(name) == TYPE_DECL && DECL_ORIGINAL_TYPE(name))
    shaped = DECL_ORIGINAL_TYPE(name);
  tree range = TYPE_DOMAIN(shaped);
  if (TREE_CODE(shaped) != ARRAY_TYPE || !range || !variably_modified_type_p(shaped, NULL_TREE))
    return type;
  tree array = make_node(ARRAY_TYPE), bounds = build_distinct_type_copy(range);
  TREE_TYPE(array) = translate_type(f, TREE_TYPE(shaped));
  TYPE_MIN_VALUE(bounds) =
      translate(f, TYPE_MIN_VALUE(range)) ?: build_one_cst(TREE_TYPE(range) ?: range);
  TYPE_MAX_VALUE(bounds) = translate(f, TYPE_MAX_VALUE(range));
  TYPE_DOMAIN(array) = bounds;
  TYPE_STRING_FLAG(array) = TYPE_STRING_FLAG(shaped);
  SET_TYPE_STRUCTURAL_EQUALITY(array);
  return array;
}

static void add_alias(frame *f, tree decl, tree value_expr) {
  tree alias = add_debug_local(f, decl);
  SET_DECL_VALUE_EXPR(alias, value_expr);
  DECL_HAS_VALUE_EXPR_P(alias) = true;
}

// The code needs the type that a variable has, so an alias takes over the name.
static void show_with_own_bounds(frame *f, tree decl) {
  tree type = DECL_NAME(decl) && !DECL_IGNORED_P(decl) && !DECL_NAMELESS(decl)
                  ? translate_type(f, TREE_TYPE(decl))
                  : TREE_TYPE(decl);
  if (type == TREE_TYPE(decl))
    return;
  if (!DECL_HAS_VALUE_EXPR_P(decl)) {
    tree alias = copy_node(decl);
    SET_DECL_VALUE_EXPR(alias, decl);
    DECL_HAS_VALUE_EXPR_P(alias) = DECL_NAMELESS(decl) = true;
    DECL_CHAIN(alias) = DECL_CHAIN(decl);
    DECL_CHAIN(decl) = alias;
    decl = alias;
  }
  TREE_TYPE(decl) = type;
}

void show_variables(frame *f) {
  for (unsigned i = 0; i < f->captures.length(); i++) {
    tree decl = f->captures[i].decl, described = lang_hooks.decls.omp_report_decl(decl);
    // An array argument's shape is in its descriptor, which the code has finished with.
    if (described != decl && is_local(described))
      translate(f, described);
    const vec<tree> *names = names_for ? names_for->get(decl) : NULL;
    for (unsigned n = 0; names && n < names->length(); n++)
      if (tree value_expr =
              owner_of((*names)[n]) != f ? translate(f, DECL_VALUE_EXPR((*names)[n])) : NULL)
        add_alias(f, (*names)[n], value_expr);
  }
  for (unsigned i = 0; i < f->shown.length(); i++)
    show_with_own_bounds(f, f->shown[i]);
}
