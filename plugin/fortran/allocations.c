// SPDX-License-Identifier: GPL-3.0-or-later
// Writes code that visits the allocatable components of an object, at any depth.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/items.h"
#include "emit/emit.h"
#include "fortran/fortran.h"
#include "fortran/objects.h"

static const allocation_visitor *visitor;

static bool has_allocatables(tree record) {
  return record && derived_type_of(record)->has_allocatables;
}

static void visit_entity(tree decl, tree object, tree);

// What a component holds, if that and its rank say all about it.
static tree content_of(tree field) {
  tree type = TREE_TYPE(field);
  if (kind_of(field) == DERIVED)
    return has_allocatables(declared_record(field)) ? TYPE_MAIN_VARIANT(type) : NULL_TREE;
  if (kind_of(field) != ALLOCATABLE || is_parameterised(DECL_CONTEXT(field)))
    return NULL_TREE;
  for (type = element_type(type); TREE_CODE(type) == ARRAY_TYPE; type = TREE_TYPE(type))
    if (TYPE_STRING_FLAG(type))
      return NULL_TREE;
  return TYPE_MAIN_VARIANT(type);
}

static bool are_alike(tree a, tree b) {
  return a == b || (TREE_CODE(a) == FIELD_DECL && content_of(a) && content_of(a) == content_of(b) &&
                    kind_of(a) == kind_of(b) && rank_of(TREE_TYPE(a)) == rank_of(TREE_TYPE(b)) &&
                    tree_int_cst_equal(DECL_SIZE(a), DECL_SIZE(b)));
}

// A type may have hundreds of components. Those that are alike share their code, in a loop.
static void visit_alike(const vec<tree> &fields, tree address) {
  tree first = fields[0];
  if (fields.length() == 1)
    return visit_entity(first, member(untyped_object_at(address, DECL_CONTEXT(first)), first),
                        NULL_TREE);
  tree offsets = array_temporary(sizetype, fields.length(), "offsets");
  for (unsigned i = 0; i < fields.length(); i++)
    emit_assign(element(offsets, i), byte_position(fields[i]));
  counted_loop loop = begin_loop(size_zero_node, size_int(fields.length()));
  tree place = evaluate(offset_by(address, element(offsets, loop.index)));
  visit_entity(first, untyped_object_at(place, TREE_TYPE(first)), NULL_TREE);
  end_loop(&loop);
}

static void visit_components(const elements &e) {
  counted_loop loop = begin_loop(size_zero_node, e.count);
  tree address = address_of_element(e, loop.index);
  hash_set<tree> visited;
  for (tree field = TYPE_FIELDS(e.record); field; field = DECL_CHAIN(field)) {
    if (visited.contains(field))
      continue;
    auto_vec<tree, 8> alike;
    alike.quick_push(field);
    for (tree other = DECL_CHAIN(field); other; other = DECL_CHAIN(other))
      if (are_alike(field, other))
        visited.add(*alike.safe_push(other));
    visit_alike(alike, address);
  }
  end_loop(&loop);
}

static void visit_elements(const elements &e) {
  if (!has_allocatables(e.record))
    return;
  if (derived_type_of(e.record)->is_recursive)
    walk_recursive_type(visit_entity, e, e, NULL_TREE);
  else
    visit_components(e);
}

static elements target_of_class_pointer(tree container) {
  elements e = scalar_at(data_pointer(container), as_derived(element_type(TREE_TYPE(container))));
  e.size = evaluate(dynamic_size(container, component(container, "_vptr")));
  return e;
}

static void visit_allocatable(tree decl, tree object) {
  tree done = new_label();
  for (const named_component &named : visitor->left_out)
    if (are_alike(decl, named.field))
      emit_goto_if(compare(EQ_EXPR, named.address, address_of(object)), done);
  visitor->visit_holder(visitor->data, object);
  if (tree length = length_component(decl, object))
    visitor->visit_holder(visitor->data, length);
  emit_goto_if(compare(EQ_EXPR, data_pointer(object), null_pointer_node), done);
  elements e = kind_of(decl) == PLAIN ? target_of_class_pointer(object) : elements_of(decl, object);
  // gfortran gives an empty array a byte, so that it has an address.
  visitor->visit_memory(visitor->data, data_pointer(object),
                        binary(MAX_EXPR, bytes_in(e), size_one_node));
  visit_elements(moved_to(e, data_pointer(object))); // The visitor may have changed that.
  emit_label(done);
}

static void visit_entity(tree decl, tree object, tree) {
  if (holds_memory(decl))
    visit_allocatable(decl, object);
  else if (kind_of(decl) == DERIVED && has_allocatables(declared_record(decl)))
    visit_elements(elements_of(decl, object));
}

// ---- The item of a clause ----

// What layout.c needs to know of an object that has no declaration of its own.
static tree variable_like(tree object) {
  return build_decl(UNKNOWN_LOCATION, VAR_DECL, NULL_TREE, TREE_TYPE(object));
}

tree holder_of(tree pointer) {
  while (TREE_CODE(pointer) == COMPONENT_REF) {
    tree outer = TREE_OPERAND(pointer, 0), type = TREE_TYPE(outer);
    if ((!is_descriptor_type(type) && !is_class_container(type)) ||
        !integer_zerop(byte_position(TREE_OPERAND(pointer, 1))))
      break;
    pointer = outer;
  }
  return pointer;
}

// That of the elements which the item is, if it has one.
static tree holder_of_item(tree item) {
  while (TREE_CODE(item) == ARRAY_REF)
    item = TREE_OPERAND(item, 0);
  return INDIRECT_REF_P(item) ? holder_of(base_pointer_of(item)) : NULL_TREE;
}

// GCC 11 gives a section the type of a byte.
tree record_of_item(tree item) {
  tree holder = holder_of_item(item), type = strip_array_types(TREE_TYPE(item));
  if (holder && TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) == BITS_PER_UNIT)
    type = strip_array_types(element_type(TREE_TYPE(holder)));
  return as_derived(type);
}

// For a polymorphic object, the front end lists only the container. An array that is not
// allocatable may have gaps, or any rank.
bool is_polymorphic_item(tree item) {
  tree type = TREE_TYPE(item);
  if (!is_class_container(type))
    return false;
  const char *name = record_name(type);
  return (kind_of(variable_like(item)) == POLYMORPHIC || TREE_CODE(item) != COMPONENT_REF) &&
         (name[strlen(name) - 1] == 'a' || POINTER_TYPE_P(TREE_TYPE(TYPE_FIELDS(type))));
}

bool holds_allocations(tree item) {
  return lang_GNU_Fortran() &&
         (is_polymorphic_item(item) || has_allocatables(record_of_item(item)));
}

tree allocatable_component(tree object) {
  object = holder_of(tree_strip_nop_conversions(object));
  return TREE_CODE(object) == COMPONENT_REF && holds_memory(TREE_OPERAND(object, 1)) ? object
                                                                                     : NULL_TREE;
}

void visit_allocations(const allocation_visitor *v, tree item, tree address, tree bytes) {
  visitor = v;
  tree absent = begin_if(address), holder = holder_of_item(item);
  if (is_polymorphic_item(item)) {
    visit_allocatable(variable_like(item), untyped_object_at(address, TREE_TYPE(item)));
  } else if (allocatable_component(item) == item) {
    visit_allocatable(TREE_OPERAND(item, 1), item);
  } else {
    elements e = scalar_at(address, record_of_item(item));
    if (holder && is_class_container(TREE_TYPE(holder)))
      e.size = evaluate(dynamic_size(holder, component(holder, "_vptr")));
    e.count = evaluate(binary(TRUNC_DIV_EXPR, bytes, e.size));
    visit_elements(e);
  }
  end_if(absent);
}
