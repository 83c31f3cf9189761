// SPDX-License-Identifier: GPL-3.0-or-later
// The notes of fortran-front/iterators.c. gfortran works out an item in statements before its
// directive, so a clause cannot repeat that. The note's loops list each address and size in place
// of the twin directive, and the real one gets nodes with an iterator over that list.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "fortran/fortran.h"
#include "gcc/gfortran.h"
#include "gcc/gfortran-lines.h"
#include "read/marked-maps.h"
#include "read/noted.h"

enum { START, BYTES, WORDS_OF_PART };
enum { MALLOC_ALIGNMENT = 16 };

// A component has a descriptor and a pointer beside its data.
struct item_part {
  tree object, size;
  gomp_map_kind kind;
};

struct item_list {
  auto_vec<item_part, 3> parts; // The data comes first.
  tree words, count;
};

static tree find_twin(tree *slot, int *, void *found) {
  return TREE_CODE(*slot) == OMP_TARGET_ENTER_DATA ? *(*(tree **)found = slot) : NULL_TREE;
}

tree *twin_in(const found_note *n) {
  tree *twin = NULL;
  walk_tree(&BIND_EXPR_BODY(n->block), find_twin, &twin, NULL);
  gcc_assert(twin);
  return twin;
}

static tree size_in(tree node) {
  return OMP_CLAUSE_SIZE(node) ?: TYPE_SIZE_UNIT(TREE_TYPE(OMP_CLAUSE_DECL(node)));
}

static bool is_data(tree node) {
  return OMP_CLAUSE_MAP_KIND(node) == GOMP_MAP_TO &&
         !is_descriptor_type(TREE_TYPE(OMP_CLAUSE_DECL(node)));
}

bool find_data(tree twin, tree *object, tree *size) {
  *object = *size = NULL_TREE;
  for (tree node = *clause_nodes_slot(twin); node; node = OMP_CLAUSE_CHAIN(node)) {
    if (is_data(node)) {
      *object = OMP_CLAUSE_DECL(node);
      *size = size_in(node);
    }
  }
  return *size && !DECL_P(*object);
}

// A variable's own descriptor or pointer is left for a region to map.
static void list_holders(tree twin, vec<item_part> *parts) {
  for (tree node = *clause_nodes_slot(twin); node; node = OMP_CLAUSE_CHAIN(node)) {
    tree object = tree_strip_nop_conversions(OMP_CLAUSE_DECL(node));
    if (!is_data(node) && TREE_CODE(holder_of(object)) == COMPONENT_REF &&
        !OMP_CLAUSE_MAP_SIZE_NEEDS_ADJUSTMENT(node))
      parts->safe_push(
          {object, size_in(node),
           is_descriptor_type(TREE_TYPE(object)) ? GOMP_MAP_TO_PSET : GOMP_MAP_ATTACH_DETACH});
  }
}

// ---- Making the list ----

static tree word_of(const item_list *list, tree item, unsigned part, int word) {
  tree first = binary(MULT_EXPR, item, size_int(list->parts.length() * WORDS_OF_PART));
  return element_at(list->words, add_constant(first, part * WORDS_OF_PART + word), size_type_node);
}

static void append_assignment(tree *code, tree to, tree from) {
  append_to_statement_list(
      build2(MODIFY_EXPR, void_type_node, to, fold_convert(TREE_TYPE(to), unshare_expr(from))),
      code);
}

static tree branch(tree condition, tree if_true, tree if_false) {
  return build3(COND_EXPR, void_type_node, condition, if_true,
                if_false ?: build_empty_stmt(input_location));
}

static tree address_in(const item_part *part) {
  return fold_convert(size_type_node, build_fold_addr_expr(unshare_expr(part->object)));
}

// The list doubles whenever its count is a power of two.
static tree append_item(const item_list *list) {
  tree code = NULL_TREE, growth = NULL_TREE, count = list->count;
  tree bytes = binary(MULT_EXPR, add_constant(binary(MULT_EXPR, count, size_int(2)), 1),
                      size_int(list->parts.length() * WORDS_OF_PART * POINTER_SIZE_UNITS));
  append_assignment(
      &growth, list->words,
      build_call_expr(builtin_decl_explicit(BUILT_IN_REALLOC), 2, list->words, bytes));
  append_to_statement_list(check_allocation(list->words), &growth);
  append_to_statement_list(
      branch(compare(EQ_EXPR, binary(BIT_AND_EXPR, count, add_constant(count, -1)), size_zero_node),
             growth, NULL_TREE),
      &code);
  for (unsigned i = 0; i < list->parts.length(); i++) {
    append_assignment(&code, word_of(list, count, i, START), address_in(&list->parts[i]));
    append_assignment(&code, word_of(list, count, i, BYTES), list->parts[i].size);
  }
  append_assignment(&code, count, add_constant(count, 1));
  return code;
}

// A run that starts where the last one ends is part of that, and so is every run if `is_one`.
static tree append_run(const item_list *list, bool is_one) {
  auto last = [&](int word) { return word_of(list, add_constant(list->count, -1), 0, word); };
  const item_part *run = &list->parts[0];
  tree size = fold_convert(ssizetype, unshare_expr(run->size)), longer = NULL_TREE;
  append_assignment(&longer, last(BYTES),
                    binary(MINUS_EXPR, binary(PLUS_EXPR, address_in(run), size), last(START)));
  tree goes_on = is_nonzero(list->count);
  if (!is_one)
    goes_on =
        build2(TRUTH_ANDIF_EXPR, boolean_type_node, goes_on,
               compare(EQ_EXPR, binary(PLUS_EXPR, last(START), last(BYTES)), address_in(run)));
  return branch(compare(GT_EXPR, size, ssize_int(0)), branch(goes_on, longer, append_item(list)),
                NULL_TREE);
}

// ---- Nodes ----

static tree build_node(const note *n, bool is_update, gomp_map_kind kind, tree item, tree size) {
  tree node = build_omp_clause(n->location, !is_update            ? OMP_CLAUSE_MAP
                                            : kind == GOMP_MAP_TO ? OMP_CLAUSE_TO
                                                                  : OMP_CLAUSE_FROM);
  OMP_CLAUSE_DECL(node) = item;
  OMP_CLAUSE_SIZE(node) = size;
  if (is_update)
    modifiers_of(node)->is_present = n->is_present;
  else
    OMP_CLAUSE_SET_MAP_KIND(node, n->is_present ? as_present(kind) : kind);
  return node;
}

static tree repeated_nodes(const note *n, const item_list *list, bool is_update, tree scope) {
  tree nodes = NULL_TREE,
       byte = build_aligned_type(char_type_node, MALLOC_ALIGNMENT * BITS_PER_UNIT);
  tree variable = add_hidden_variable(scope, ssizetype, "item");
  clause_iterator *iterator = NEW(clause_iterator);
  tree last = add_constant(fold_convert(ssizetype, list->count), -1), step = ssize_int(1);
  *iterator = {variable, ssize_int(0), last, step, step, NULL};
  for (unsigned i = 0; i < list->parts.length(); i++) {
    tree index = fold_convert(size_type_node, variable);
    tree node = build_node(n, is_update, list->parts[i].kind,
                           object_at(word_of(list, index, i, START), byte),
                           unshare_expr(word_of(list, index, i, BYTES)));
    modifiers_of(node)->iterators = iterator;
    nodes = chainon(nodes, node);
  }
  return nodes;
}

// Only a plain item moves with its allocatable components.
static tree single_node(const note *n, const item_list *list) {
  auto first = [&](int word) {
    return choose(is_nonzero(list->count), word_of(list, size_zero_node, 0, word),
                  build_zero_cst(size_type_node));
  };
  return build_node(n, true, n->map_kind,
                    object_at(first(START), record_of_item(list->parts[0].object)), first(BYTES));
}

static bool can_repeat(const note *n, tree object) {
  if (!fortran_has_extensions)
    sorry_at(n->location, "an iterator, a stride or a mapper for an array needs %<-fopenmp-lite%>");
  else if (!object || is_polymorphic_item(object) ||
           (holds_allocations(object) && !n->may_be_one_run))
    sorry_at(n->location, "an item that has an iterator or a stride cannot be polymorphic, or have "
                          "allocatable components");
  else
    return true;
  return false;
}

tree read_repeated_item(const found_note *n, tree scope, tree *nodes, tree *cleanup) {
  bool is_update = strcmp(n->text->name, "map") != 0;
  tree *twin = twin_in(n), code = NULL_TREE, object, size;
  if (!can_repeat(n->text, find_data(*twin, &object, &size) ? object : NULL_TREE))
    return build_empty_stmt(n->text->location);
  item_list list;
  list.parts.quick_push({object, size, n->text->map_kind});
  if (!is_update)
    list_holders(*twin, &list.parts);
  list.words = add_hidden_variable(scope, ptr_type_node, "items");
  list.count = add_hidden_variable(scope, size_type_node, "count");
  bool is_one = holds_allocations(object);
  *twin = is_update ? append_run(&list, is_one) : append_item(&list);
  *nodes = chainon(*nodes, is_one ? single_node(n->text, &list)
                                  : repeated_nodes(n->text, &list, is_update, scope));
  append_to_statement_list(build_call_expr(builtin_decl_explicit(BUILT_IN_FREE), 1, list.words),
                           cleanup);
  append_assignment(&code, list.words, null_pointer_node);
  append_assignment(&code, list.count, size_zero_node);
  append_to_statement_list(n->block, &code);
  return code;
}
