// SPDX-License-Identifier: GPL-3.0-or-later
// The map arrays of libgomp's ABI: an address, a size and a kind for each thing that moves.
// The runtime gives a target region the same list with each address translated for the device.
#ifndef OMP_LITE_LOWER_ITEMS_MAP_H
#define OMP_LITE_LOWER_ITEMS_MAP_H

#include "lower/data/copy.h"

// What an entry's translated address is to the variable that the body reaches through it.
enum map_role {
  VARIABLE_ITSELF,   // Its own address, even if it is a reference.
  ITS_OBJECT,        // The address of its object.
  POINTER_TO_OBJECT, // The address of a pointer to its object.
  ITS_ELEMENTS,      // `bias` bytes past the start of the elements that it has or points to.
  DESCRIPTOR_DATA,   // The data pointer of its Fortran descriptor.
  FIRST_VALUE,       // The value of its firstprivate copy, in place of an address.
  FIRST_OBJECT,      // The address of the bytes that its private copy is made from.
  FIRST_ELEMENTS,    // The address of what those bytes have allocated, in Fortran.
  FIRST_COMPONENTS,  // The address of all that is allocated in the components of either.
};

struct map_entry {
  tree address, size;
  tree kind; // With the alignment in its high byte.
  // What it is for, which gives its name: a clause, or else a variable or a structure.
  const struct clause *clause;
  tree subject;
  tree item;                     // Null unless it is one object or section.
  const struct map_entry *whole; // If it lists what is allocated in that.
  tree packed_item;              // If it has all those bytes instead: the object, for its type.
  // The entries are sorted by these, and `index` is then the place.
  int rank, group;
  HOST_WIDE_INT offset;
  unsigned index;
};

struct map_binding {
  tree decl;
  enum map_role role;
  map_entry *entry;
  tree bias, present;
  tree outer_value_expr;
  bool is_bound;
};

struct map_list {
  auto_vec<map_entry *> entries;
  auto_vec<map_binding> bindings;
  tree addresses, sizes, kinds; // The arrays.
  auto_vec<tree> heaps;         // For free_buffer, once the runtime has read them.
  // The last entries, such as Fortran's allocatable components: how many, and the code for them.
  tree deep_count;
  deep_map_arrays deep_arrays;
  gimple_seq deep_stores;
};

// Evaluates the construct's clauses and implicit maps.
void collect_maps(map_list *maps, region *r);
// Declares and fills the arrays, leaving `spare` entries after `entries`. Returns their length.
tree emit_map_arrays(map_list *maps, const region *r, unsigned spare);
void free_map_arrays(const map_list *maps);
void store_map_entry(const map_list *maps, unsigned index, tree address, tree size, tree kind);
tree map_kind(gomp_map_kind kind, unsigned alignment);
tree size_of_item(struct clause *clause);

// map-fortran.c
struct clause *fortran_clauses(const region *r, tree decl, gomp_map_kind kind);
void refresh_size(const region *r, struct clause *clause);
bool is_strided_item(tree item); // It is all of an assumed-shape array.
void cover_strides(map_entry *entry, tree item);
// An associate name that gfortran makes a plain pointer to its selector.
bool is_scalar_alias(tree decl);
bool may_write_through(region *r, tree pointer);

// map-components.c
// Each list is that of a repeated entry, or null if the construct needs none.
struct component_lists {
  tree memory, holders, pointers;
};
component_lists list_components(map_list *maps, const region *r, const map_entry *whole,
                                gomp_map_kind kind);
tree list_of_one(map_list *maps, tree object);
enum { MALLOC_ALIGNMENT = 16 };
// Returns a buffer with all that is allocated in the item, and sets its size.
tree pack_components(map_list *maps, tree item, tree address, tree bytes, tree *size);
// Makes the components of a copy of the item's bytes point into a copy of that buffer.
void unpack_components(tree item, tree address, tree packed);

// map-binding.c

// `translated` points to the addresses that the runtime has given back.
void bind_maps(map_list *maps, region *r, tree translated);
void unbind_maps(map_list *maps);

// map-names.c
// Adds the names after the `length` entries of the arrays, if the plan says to. Returns their
// length.
tree append_names(const map_list *maps, const region *r, tree length);
// Lists the file's `declare target` variables, once all of it has been read.
void list_device_variables(void *, void *);

#endif
