// SPDX-License-Identifier: GPL-3.0-or-later
// Fortran's deferred-length strings. The front end's hooks copy a string by the size of its type,
// which for these is out of date or missing: the length is in a variable or component of its own.
#include "gcc/bridge.h"

#include "region.h"
#include "emit/emit.h"
#include "lower/lower.h"

static tree bytes_in(tree string, tree length) {
  return evaluate(binary(MULT_EXPR, TYPE_SIZE_UNIT(TREE_TYPE(string)), length));
}

// Gives the type of `decl`'s string its present size. Returns the size to put back.
tree use_current_length(tree decl) {
  if (!hidden_length(decl))
    return NULL_TREE;
  tree string = allocated_string_type(decl), stale = TYPE_SIZE_UNIT(string);
  TYPE_SIZE_UNIT(string) = bytes_in(string, whole_object(hidden_length(decl)));
  return stale;
}

void restore_length(tree decl, tree stale) {
  if (hidden_length(decl))
    TYPE_SIZE_UNIT(allocated_string_type(decl)) = stale;
}

// The component `_NAME_length` that goes with a scalar string component NAME.
static tree length_component(tree field) {
  tree type = TREE_TYPE(field);
  if (!POINTER_TYPE_P(type) || TREE_CODE(TREE_TYPE(type)) != ARRAY_TYPE || !DECL_NAME(field))
    return NULL_TREE;
  char *name = concat("_", IDENTIFIER_POINTER(DECL_NAME(field)), "_length", NULL);
  tree length = TYPE_FIELDS(DECL_CONTEXT(field));
  while (length && !(DECL_NAME(length) && id_equal(DECL_NAME(length), name)))
    length = DECL_CHAIN(length);
  free(name);
  return length;
}

static bool has_string_components(tree type) {
  type = strip_array_types(type);
  if (TREE_CODE(type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
      if (length_component(field) || has_string_components(TREE_TYPE(field)))
        return true;
  return false;
}

// A hook has given an allocatable component memory of its own, and left a pointer as it was.
static void recopy_component(tree to, tree from, tree field) {
  tree text = member(to, field), original = member(from, field);
  tree length = length_component(field);
  tree absent = begin_if(original), shared = begin_if(compare(NE_EXPR, text, original));
  tree bytes = bytes_in(TREE_TYPE(TREE_TYPE(field)), member(from, length));
  emit_assign(member(to, length), member(from, length));
  emit_assign(text, build_call_expr(builtin_decl_explicit(BUILT_IN_REALLOC), 2, text,
                                    binary(MAX_EXPR, bytes, size_one_node)));
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3, text, original, bytes));
  end_if(shared);
  end_if(absent);
}

// After a hook has copied `from` to `to`.
void recopy_string_components(tree to, tree from) {
  tree type = TREE_TYPE(to);
  if (!lang_GNU_Fortran() || !has_string_components(type))
    return;
  if (TREE_CODE(type) == ARRAY_TYPE) {
    tree count = evaluate(binary(EXACT_DIV_EXPR, size_of(type), size_of(TREE_TYPE(type))));
    counted_loop loop = begin_loop(size_zero_node, count);
    recopy_string_components(element(to, loop.index), element(from, loop.index));
    return end_loop(&loop);
  }
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
    if (length_component(field))
      recopy_component(to, from, field);
    else
      recopy_string_components(member(to, field), member(from, field));
  }
}
