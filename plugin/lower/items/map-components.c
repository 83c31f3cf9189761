// SPDX-License-Identifier: GPL-3.0-or-later
// What Fortran moves along with an object: all that is allocated in it, at any depth. The program
// walks the object twice, to count that and to list it.
#include "gcc/bridge.h"

#include "fortran/fortran.h"
#include "lower/items/iterator.h"
#include "lower/items/map.h"

struct word_list {
  tree count, words, position;
};

struct component_walk {
  word_list holders, memory, pointers;
};

static void count_holder(void *walk, tree) {
  emit_increment(((component_walk *)walk)->holders.count);
}

static void count_memory(void *walk, tree, tree) {
  emit_increment(((component_walk *)walk)->memory.count);
}

static void append_item(const word_list *list, tree address, tree size) {
  if (!list->words)
    return;
  append_word(list->words, list->position, address);
  append_word(list->words, list->position, size);
}

static void list_holder(void *walk, tree holder) {
  append_item(&((component_walk *)walk)->holders, address_of(holder), size_of(TREE_TYPE(holder)));
}

static void list_memory(void *walk, tree pointer, tree bytes) {
  append_item(&((component_walk *)walk)->memory, pointer, bytes);
  append_item(&((component_walk *)walk)->pointers, address_of(pointer), size_zero_node);
}

static void open_list(map_list *maps, word_list *list, tree count) {
  list->words = allocate_words(add_constant(binary(MULT_EXPR, count, size_int(2)), 1),
                               maps->heaps.safe_push(NULL_TREE));
  list->position = temporary_with(size_zero_node, "position");
  append_word(list->words, list->position, count);
}

tree list_of_one(map_list *maps, tree object) {
  word_list list = {};
  open_list(maps, &list, size_one_node);
  append_item(&list, address_of(object), size_of(TREE_TYPE(object)));
  return list.words;
}

// Those that the construct names have their own map types and bounds.
static void list_named_components(const map_list *maps, vec<named_component> *named) {
  for (const map_entry *entry : maps->entries)
    if (tree object = entry->item && entry->clause ? allocatable_component(entry->item) : NULL_TREE)
      named->safe_push({TREE_OPERAND(object, 1), entry->address});
}

component_lists list_components(map_list *maps, const region *r, const map_entry *whole,
                                gomp_map_kind kind) {
  auto_vec<named_component> named;
  list_named_components(maps, &named);
  // With no device, a large object is not worth walking.
  tree address = evaluate(
      choose(is_nonzero(runtime_call(RT_omp_get_num_devices)), whole->address, null_pointer_node));
  component_walk walk = {};
  walk.holders.count = temporary_with(size_zero_node, "count");
  walk.memory.count = temporary_with(size_zero_node, "count");
  allocation_visitor counting = {count_holder, count_memory, &walk, named};
  visit_allocations(&counting, whole->item, address, whole->size);

  open_list(maps, &walk.memory, walk.memory.count);
  if (r->directive != DIR_TARGET_UPDATE)
    open_list(maps, &walk.pointers, walk.memory.count);
  // Before they are copied back, the runtime makes sure that they are the host's.
  if ((r->directive != DIR_TARGET_UPDATE && r->directive != DIR_TARGET_EXIT_DATA) ||
      GOMP_MAP_COPY_FROM_P(kind))
    open_list(maps, &walk.holders, walk.holders.count);
  allocation_visitor listing = {list_holder, list_memory, &walk, named};
  visit_allocations(&listing, whole->item, address, whole->size);
  return {walk.memory.words, walk.holders.words, walk.pointers.words};
}

// ---- For firstprivate. The buffer starts with the item's size, and each block is aligned. ----

static void pass_block(void *position, tree, tree bytes) {
  emit_assign((tree)position, binary(PLUS_EXPR, (tree)position,
                                     round_up(fold_convert(sizetype, bytes), MALLOC_ALIGNMENT)));
}

static void pack_block(void *position, tree pointer, tree bytes) {
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3,
                       fold_convert(ptr_type_node, (tree)position), pointer, bytes));
  pass_block(position, pointer, bytes);
}

static void unpack_block(void *position, tree pointer, tree bytes) {
  emit_assign(pointer, (tree)position);
  pass_block(position, pointer, bytes);
}

// Returns where the blocks end.
static tree visit_blocks(void (*visit)(void *, tree, tree), tree item, tree address, tree bytes,
                         tree buffer) {
  tree position =
      temporary_with(add_constant(fold_convert(sizetype, buffer), MALLOC_ALIGNMENT), "position");
  auto_vec<named_component> none;
  allocation_visitor visitor = {[](void *, tree) {}, visit, position, none};
  visit_allocations(&visitor, item, address, bytes);
  return position;
}

tree pack_components(map_list *maps, tree item, tree address, tree bytes, tree *size) {
  *size = visit_blocks(pass_block, item, address, bytes, null_pointer_node);
  tree packed = allocate_buffer(*size, MALLOC_ALIGNMENT, maps->heaps.safe_push(NULL_TREE));
  emit_assign(object_at(packed, size_type_node), bytes);
  visit_blocks(pack_block, item, address, bytes, packed);
  return packed;
}

void unpack_components(tree item, tree address, tree packed) {
  visit_blocks(unpack_block, item, address, evaluate(object_at(packed, size_type_node)), packed);
}
