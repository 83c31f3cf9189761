// SPDX-License-Identifier: GPL-3.0-or-later
// What the files that list a construct's map entries share.
#ifndef OMP_LITE_LOWER_ITEMS_COLLECTOR_H
#define OMP_LITE_LOWER_ITEMS_COLLECTOR_H

#include "lower/items/iterator.h"
#include "lower/items/map.h"

// The runtime takes entries in order. A structure must be there before a pointer in it is set,
// what is copied before what is only allocated, a whole before its parts, which Fortran's pointers
// may lead to, and both ends before a pointer is attached.
enum rank {
  VALUES,
  IMPLICIT_MAPS,
  STRUCTURES,
  COPIED,
  ALLOCATED,
  POINTEES,
  PARTS,
  ATTACHMENTS,
  LOOKUPS
};

struct structure {
  tree object;
  map_entry *entry;
  unsigned members;
};

// A Fortran object that has allocatable components, and the kind of map that those get.
struct deep_item {
  map_entry *entry;
  gomp_map_kind kind;
};

struct collector {
  map_list *maps;
  region *r;
  auto_vec<structure> structures;
  map_entry *last; // The data that pointer entries and bindings after it refer to.
  tree last_item;
  const struct clause *clause; // These two are for the entries now being added.
  tree subject;
  bool in_descriptor;
  iterator_ranges ranges;
  auto_vec<deep_item> deep_items;
};

// map.c
map_entry *add_entry(collector *c, int rank, tree address, tree size, tree kind);
map_binding *add_binding(collector *c, tree decl, map_role role, map_entry *entry);
unsigned alignment_of(tree item);
bool follows_data(gomp_map_kind kind);
bool is_attachment(gomp_map_kind kind);
bool is_base_pointer(struct clause *clause);
structure *find_structure(collector *c, tree object);
void make_member(collector *c, map_entry *entry, tree object, HOST_WIDE_INT offset);
bool is_member_mapped(const region *r, tree object, HOST_WIDE_INT offset);
gomp_map_kind as_implicit(gomp_map_kind kind);

// map-allocatables.c
// Whether these do so for the item, and not the front end's hook.
bool lists_components_of(const collector *c, tree item);
// For each entry that is one object or section.
void note_item(collector *c, map_entry *entry, tree item, gomp_map_kind kind);
bool try_loose_component(collector *c, struct clause *clause);
// These come once the clauses have their entries, and the second after the implicit maps too.
void add_needed_members(collector *c);
void collect_allocations(collector *c, const deep_item *item);
// For the entry that has the bytes of a firstprivate variable, or its elements.
void collect_packed_components(collector *c, tree decl, map_entry *entry, tree item);

#endif
