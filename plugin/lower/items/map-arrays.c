// SPDX-License-Identifier: GPL-3.0-or-later
// Declares and fills the map arrays, once their entries are known.
#include "gcc/bridge.h"

#include "lower/items/map.h"

void store_map_entry(const map_list *maps, unsigned index, tree address, tree size, tree kind) {
  emit_assign(element(maps->addresses, index), address);
  emit_assign(element(maps->sizes, index), size);
  emit_assign(element(maps->kinds, index), kind);
}

// `pointer` gets its address, if its length is known only at run time.
static tree new_array(map_list *maps, tree type, tree length, tree pointer, const char *name) {

  if (!maps->deep_count)
    return array_temporary(type, tree_to_uhwi(length), name);
  emit_assign(pointer, allocate_buffer(binary(MULT_EXPR, length, size_of(type)),
                                       TYPE_ALIGN_UNIT(type), maps->heaps.safe_push(NULL_TREE)));
  return object_at(pointer, build_array_type(type, NULL_TREE));
}

tree emit_map_arrays(map_list *maps, const region *r, unsigned spare) {
  const deep_map_arrays *deep = &maps->deep_arrays;
  tree length = size_int(maps->entries.length() + spare);
  if (maps->deep_count) {
    emit_assign(deep->next, length);
    length = evaluate(binary(PLUS_EXPR, length, maps->deep_count));
  }
  tree room = add_constant(length, r->plan->names_items);
  maps->addresses = new_array(maps, ptr_type_node, room, deep->addresses, "map_addresses");
  maps->sizes = new_array(maps, size_type_node, room, deep->sizes, "map_sizes");
  maps->kinds = new_array(maps, short_unsigned_type_node, room, deep->kinds, "map_kinds");
  for (const map_entry *entry : maps->entries)
    store_map_entry(maps, entry->index, entry->address, entry->size, entry->kind);
  emit_with_cleanup(maps->deep_stores, NULL);
  return length;
}

void free_map_arrays(const map_list *maps) {
  for (tree heap : maps->heaps)
    free_buffer(heap);
}
