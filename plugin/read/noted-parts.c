// SPDX-License-Identifier: GPL-3.0-or-later
// The notes of fortran-front/parts.c. Each keeps the address and size that its twin directive has.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "fortran/objects.h"
#include "read/noted.h"

struct noted_part {
  const note *text;
  tree address, size, scope;
  int leaves_left;
};

static vec<noted_part> sections; // For the directive that follows.

static tree assignment(tree to, tree from) {
  return build2(MODIFY_EXPR, void_type_node, to, fold_convert(TREE_TYPE(to), from));
}

static noted_part keep_part(const found_note *n, tree scope) {
  noted_part part = {n->text, add_hidden_variable(scope, ptr_type_node, "part"), NULL_TREE, scope,
                     n->text->count};
  tree *twin = twin_in(n), object, size;
  if (!find_data(*twin, &object, &size)) {
    sorry_at(n->text->location, "omp-lite cannot tell where this item is");
    object = object_at(null_pointer_node, char_type_node);
    size = size_zero_node;
  }
  *twin = assignment(part.address, build_fold_addr_expr(object));
  part.size = TREE_CONSTANT(size) ? size : add_hidden_variable(scope, ssizetype, "size");
  if (part.size != size)
    *twin = build2(COMPOUND_EXPR, void_type_node, *twin, assignment(part.size, size));
  return part;
}

static omp_clause_depend_kind dependence_called(const char *name) {
  return strcmp(name, "in") == 0              ? OMP_CLAUSE_DEPEND_IN
         : strcmp(name, "mutexinoutset") == 0 ? OMP_CLAUSE_DEPEND_MUTEXINOUTSET
         : strcmp(name, "inoutset") == 0      ? OMP_CLAUSE_DEPEND_INOUTSET
                                              : OMP_CLAUSE_DEPEND_INOUT;
}

tree read_dependence_note(const found_note *n, tree scope) {
  tree node = build_omp_clause(n->text->location, OMP_CLAUSE_DEPEND);
  OMP_CLAUSE_DEPEND_KIND(node) = dependence_called(n->text->name);
  OMP_CLAUSE_DECL(node) = object_at(keep_part(n, scope).address, char_type_node);
  return node;
}

// ---- Reductions. The item takes the form that C gives a section. ----

void hold_section(const found_note *n, tree scope) {
  sections.safe_push(keep_part(n, scope));
}

static tree start_of_array(tree decl) {
  return lang_hooks.decls.omp_array_data(decl, true) ? lang_hooks.decls.omp_array_data(decl, false)
         : by_reference(decl)                        ? decl
                                                     : build_fold_addr_expr(decl);
}

// The bounds are computed by `setup`, before the whole construct.
static void narrow_to_section(tree node, const noted_part *part, tree *setup) {
  tree decl = OMP_CLAUSE_DECL(node), type = object_type(decl);
  tree element =
      is_descriptor_type(type) ? strip_array_types(element_type(type)) : strip_array_types(type);
  if (element == type || OMP_CLAUSE_REDUCTION_CODE(node) == ERROR_MARK ||
      AGGREGATE_TYPE_P(element) || POINTER_TYPE_P(element))
    return sorry_at(part->text->location, "in Fortran, a part of a variable can be reduced only by "
                                          "a built-in operator, if it is of an array");
  if (DECL_P(decl) && !by_reference(decl))
    TREE_ADDRESSABLE(decl) = true;
  tree bias = add_hidden_variable(part->scope, sizetype, "bias");
  append_to_statement_list(
      assignment(bias,
                 binary(MINUS_EXPR, fold_convert(sizetype, part->address), start_of_array(decl))),
      setup);
  tree count =
      binary(TRUNC_DIV_EXPR, binary(MAX_EXPR, fold_convert(ssizetype, part->size), ssize_int(0)),
             size_of(element));
  tree last = fold_convert(sizetype, add_constant(count, -1));
  if (!TREE_CONSTANT(last)) {
    tree value = last;
    append_to_statement_list(
        assignment(last = add_hidden_variable(part->scope, sizetype, "last"), value), setup);
  }
  tree pointer = build_pointer_type(element);
  tree start =
      build2(POINTER_PLUS_EXPR, pointer, build1(NOP_EXPR, pointer, start_of_array(decl)), bias);
  OMP_CLAUSE_DECL(node) = build2(MEM_REF, build_array_type(element, build_index_type(last)), start,
                                 build_int_cst(pointer, 0));
  OMP_CLAUSE_REDUCTION_INIT(node) = OMP_CLAUSE_REDUCTION_MERGE(node) = NULL_TREE;
  OMP_CLAUSE_REDUCTION_PLACEHOLDER(node) = NULL_TREE;
}

static tree narrow_in_leaf(tree *slot, int *, void *setup) {
  if (!is_gcc_directive(*slot))
    return NULL_TREE;
  for (tree node = *clause_nodes_slot(*slot); node; node = OMP_CLAUSE_CHAIN(node)) {
    omp_clause_code code = OMP_CLAUSE_CODE(node);
    bool reduces = code == OMP_CLAUSE_REDUCTION || code == OMP_CLAUSE_IN_REDUCTION ||
                   code == OMP_CLAUSE_TASK_REDUCTION;
    for (const noted_part &part : sections)
      if (reduces && has_noted_name(OMP_CLAUSE_DECL(node), part.text->name))
        narrow_to_section(node, &part, (tree *)setup);
  }
  return --sections[0].leaves_left ? NULL_TREE : *slot;
}

tree apply_sections(tree stmt) {
  tree setup = NULL_TREE;
  if (!sections.is_empty())
    walk_tree(&stmt, narrow_in_leaf, &setup, NULL);
  sections.truncate(0);
  return setup;
}
