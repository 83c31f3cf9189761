// SPDX-License-Identifier: GPL-3.0-or-later
// The modifiers and mappers that front/ leaves in markers before a construct that moves data.
#ifndef OMP_LITE_READ_MARKED_MAPS_H
#define OMP_LITE_READ_MARKED_MAPS_H

// What a node has no place for.
struct node_modifiers {
  tree mapper_name; // Null for the default one.
  bool is_present;  // Of a `to` or `from`.
  clause_iterator *iterators;
  bool is_deleted; // After it has been copied back.
};

// marked-maps.c
void forget_map_markers(void);
// Whether `*slot` is one of their markers. If so it is read, and replaced.
bool read_map_marker(tree *slot);
node_modifiers *modifiers_of(tree node);
// Takes out the nodes that only bracket an item, and gives the item its modifiers.
tree without_brackets(tree nodes);
// Once the nodes have been read.
void add_modifiers(clause *clauses);
// Whether it is about the pointer or reference that leads to the item before it.
bool follows_item(tree node);
gomp_map_kind as_present(gomp_map_kind kind);

// mappers.c
void forget_mappers(void);
// Likewise for a mapper, which is then one of those that the next construct sees.
bool read_mapper(tree *slot);
// Returns the nodes with those that the mappers add.
tree apply_mappers(const region *r, tree nodes);
// For a variable that `target` maps implicitly. Null if it has no default mapper.
tree implicit_mapper_nodes(const region *target, tree object, gomp_map_kind kind);

#endif
