// SPDX-License-Identifier: GPL-3.0-or-later
// The clauses and sizes of Fortran's variables, which come from the front end's hook.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"
#include "fortran/fortran.h"
#include "gcc/gfortran.h"
#include "lower/items/map.h"
#include "read/read.h"

clause *fortran_clauses(const region *r, tree decl, gomp_map_kind kind) {
  gimple_seq setup = NULL;
  tree stale = use_current_length(decl);
  clause *clauses = fortran_map_clauses(r, decl, kind, &setup);
  restore_length(decl, stale);
  emit_with_cleanup(setup, NULL);
  return clauses;
}

// For all of a deferred-length string, or of an array of them, the size in a clause may be stale.
void refresh_size(const region *r, struct clause *clause) {
  tree item = clause->item;
  if (!lang_GNU_Fortran() || !INDIRECT_REF_P(item))
    return;
  tree holder = tree_strip_nop_conversions(TREE_OPERAND(item, 0));
  if (TREE_CODE(holder) == COMPONENT_REF && is_descriptor_type(TREE_TYPE(TREE_OPERAND(holder, 0))))
    holder = TREE_OPERAND(holder, 0);
  else if (!POINTER_TYPE_P(TREE_TYPE(holder)) || TREE_CODE(TREE_TYPE(item)) != ARRAY_TYPE)
    return;
  if (INDIRECT_REF_P(holder))
    holder = TREE_OPERAND(holder, 0);
  if (DECL_P(holder) && hidden_length(holder))
    clause->value = size_of_item(fortran_clauses(r, holder, GOMP_MAP_TO));
}

static tree base_of_item(tree item) {
  return INDIRECT_REF_P(item) ? tree_strip_nop_conversions(TREE_OPERAND(item, 0)) : item;
}

bool is_strided_item(tree item) {
  tree decl = base_of_item(item);
  return is_strided(decl) && (decl == item || TREE_TYPE(item) == TREE_TYPE(TREE_TYPE(decl)));
}

// All of an assumed-shape array lies between its lowest element and its highest, whichever way its
// strides run. An absent one has no strides.
void cover_strides(map_entry *entry, tree item) {
  if (!is_strided_item(item))
    return;
  tree address = temporary_with(entry->address, "lowest"),
       size = temporary_with(entry->size, "span");
  tree absent = begin_if(is_nonzero(address)), lead;
  emit_assign(size, strided_size(base_of_item(item), &lead));
  emit_assign(address, offset_by(address, fold_build1(NEGATE_EXPR, size_type_node, lead)));
  end_if(absent);
  entry->address = lasting(address);
  entry->size = size;
}

bool is_scalar_alias(tree decl) {
  tree type = TREE_TYPE(decl);
  return is_associate_name(decl) && POINTER_TYPE_P(type) && !by_reference(decl) &&
         !lang_hooks.decls.omp_is_allocatable_or_ptr(decl) && TYPE_SIZE_UNIT(TREE_TYPE(type)) &&
         !is_descriptor_type(TREE_TYPE(type));
}

// The walk's data is the pointer, until it finds any use but to read the object.
static void find_write(code_walk *walk, tree *slot, region *in) {
  auto is_object = [&](tree t) { return INDIRECT_REF_P(t) && TREE_OPERAND(t, 0) == walk->data; };
  tree t = *slot, part = TREE_CODE(t) == MODIFY_EXPR || TREE_CODE(t) == ADDR_EXPR
                             ? TREE_OPERAND(t, 0)
                             : NULL_TREE;
  while (part && handled_component_p(part))
    part = TREE_OPERAND(part, 0);
  if (t == walk->data || (part && is_object(part)))
    walk->data = NULL;
  else if (!is_object(t))
    walk_parts(walk, t, in);
}

bool may_write_through(region *r, tree pointer) {
  code_walk walk(find_write, pointer);
  location_t location = input_location;
  walk_code(&walk, &ANCHORED_BODY(r->anchor), r);
  input_location = location;
  return !walk.data;
}
