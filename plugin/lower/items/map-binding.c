// SPDX-License-Identifier: GPL-3.0-or-later
// How a construct's body reaches its variables, through the addresses that the runtime translates.
#include "gcc/bridge.h"

#include "lower/items/map.h"

static tree stand_in_for_role(const map_binding *b, tree address) {
  switch (b->role) {
  case VARIABLE_ITSELF:
    return by_reference(b->decl) ? stand_in(b->decl, object_at(address, ptr_type_node))
                                 : stand_in(b->decl, address);
  case POINTER_TO_OBJECT: return stand_in(b->decl, object_at(address, ptr_type_node));
  default: break;
  }
  address = offset_by(address, fold_build1(NEGATE_EXPR, sizetype, b->bias));
  if (b->role == DESCRIPTOR_DATA)
    return stand_in_for_descriptor(b->decl, address, b->present);
  return b->role == ITS_ELEMENTS ? stand_in_for_base(b->decl, address) : stand_in(b->decl, address);
}

// The runtime has copied the bytes. That is all it takes, unless the type says otherwise.
static void receive_firstprivate(variable *v, enum map_role role, tree word) {
  copy *c = v->copy;
  c->source = role == FIRST_VALUE ? from_word(c->type, word)
                                  : object_at(c->lead ? offset_by(word, c->lead) : word, c->type);
  if (!(v->sharing & FIRSTPRIVATE))
    c->original = c->source;
  else if (v->plan->storage == IN_MAPPED_BYTES) {
    place_copy(v, word);
    c->is_borrowed = true;
  }
}

static void receive_elements(const variable *v, tree word) {
  tree holder = v->copy->source, unallocated = begin_if(is_nonzero(word));
  emit_assign(POINTER_TYPE_P(v->copy->type) ? holder
                                            : lang_hooks.decls.omp_array_data(holder, false),
              word);
  end_if(unallocated);
}

void bind_maps(map_list *maps, region *r, tree translated) {
  auto_vec<tree> value_exprs, words;
  words.safe_grow_cleared(maps->entries.length());
  for (map_binding &b : maps->bindings) {
    tree value_expr = NULL_TREE;
    tree slot =
        offset_by(translated, binary(MULT_EXPR, size_of(ptr_type_node), size_int(b.entry->index)));
    // The outliner takes a word that is read as a pointer to be one.
    bool is_number = b.role == FIRST_VALUE && !POINTER_TYPE_P(find_variable(r, b.decl)->copy->type);
    tree word =
        lasting(evaluate(object_at(slot, is_number ? pointer_sized_int_node : ptr_type_node)));
    words[b.entry->index] = word;
    if (b.role == FIRST_COMPONENTS)
      unpack_components(b.entry->packed_item, words[b.entry->whole->index], word);
    else if (b.role == FIRST_VALUE || b.role == FIRST_OBJECT)
      receive_firstprivate(find_variable(r, b.decl), b.role, word);
    else if (b.role == FIRST_ELEMENTS)
      receive_elements(find_variable(r, b.decl), word);
    else
      value_expr = stand_in_for_role(&b, word);
    if (value_expr && b.present)
      emit_assign(value_expr, choose(b.present, value_expr, null_pointer_node));
    value_exprs.safe_push(value_expr);
  }
  for (unsigned i = 0; i < value_exprs.length(); i++) {
    map_binding *b = &maps->bindings[i];
    b->is_bound = value_exprs[i];
    if (!b->is_bound)
      continue;
    show_alias(b->decl, value_exprs[i]);
    b->outer_value_expr = rebind(b->decl, value_exprs[i]);
  }
}

void unbind_maps(map_list *maps) {
  for (unsigned i = maps->bindings.length(); i-- > 0;)
    if (maps->bindings[i].is_bound)
      rebind(maps->bindings[i].decl, maps->bindings[i].outer_value_expr);
}
