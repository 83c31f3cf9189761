// SPDX-License-Identifier: GPL-3.0-or-later
// Where private copies live, and how the body's references are turned to them.
#include "gcc/bridge.h"

#include "lower/data/copy.h"

// An object whose size is known only at run time goes on the stack up to this many bytes.
static const size_t SMALL_BUFFER = 2048;

static tree heap_memory(tree size, tree alignment, tree allocator) {
  size = binary(MAX_EXPR, size, size_one_node); // No memory for no bytes would look like a failure.
  if (has_runtime())
    return evaluate(runtime_call(RT_GOMP_alloc, alignment, size, allocator));
  tree memory =
      evaluate(runtime_call(RT_aligned_alloc, alignment, round_up(size, tree_to_uhwi(alignment))));
  tree got = begin_if(compare(EQ_EXPR, memory, null_pointer_node));
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_TRAP), 0));
  end_if(got);
  return memory;
}

// `heap` gets what free_buffer takes.
tree allocate_buffer(tree size, unsigned alignment, tree *heap) {
  size = evaluate(fold_convert(size_type_node, size));
  bool is_fixed = tree_fits_uhwi_p(size) && tree_to_uhwi(size) <= LARGEST_STACK_OBJECT;
  tree buffer = array_temporary(unsigned_char_type_node,
                                is_fixed ? tree_to_uhwi(size) : SMALL_BUFFER, "buffer");
  SET_DECL_ALIGN(buffer, MAX(DECL_ALIGN(buffer), alignment * BITS_PER_UNIT));
  DECL_USER_ALIGN(buffer) = true;
  tree address = temporary_with(fold_convert(ptr_type_node, address_of(buffer)), NULL);
  *heap = NULL_TREE;
  if (!is_fixed) {
    *heap = temporary_with(null_pointer_node, "heap");
    tree small = begin_if(compare(GT_EXPR, size, size_int(SMALL_BUFFER)));
    emit_assign(*heap, heap_memory(size, size_int(alignment), size_int(DEFAULT_MEMORY_ALLOCATOR)));
    emit_assign(address, *heap);
    end_if(small);
  }
  return address;
}

static void free_with(tree heap, tree allocator) {
  if (!heap)
    return;
  tree none = begin_if(heap);
  emit(runtime_call(has_runtime() ? RT_GOMP_free : RT_free, heap, allocator));
  end_if(none);
}

void free_buffer(tree heap) {
  free_with(heap, size_int(DEFAULT_MEMORY_ALLOCATOR));
}

static tree allocator_of(const variable *v) {
  if (!v->allocate_clause)
    return size_int(DEFAULT_MEMORY_ALLOCATOR);
  tree named = v->allocate_clause->value;
  return named ? named : size_zero_node;
}

static unsigned alignment_of(const variable *v) {
  unsigned alignment = TYPE_ALIGN_UNIT(v->copy->type);
  if (!POINTER_TYPE_P(TREE_TYPE(v->decl)) || !(v->copy->count || by_reference(v->decl)))
    alignment = MAX(alignment, DECL_ALIGN_UNIT(v->decl));
  if (tree asked = v->allocate_clause ? v->allocate_clause->second : NULL_TREE)
    alignment = MAX(alignment, tree_to_uhwi(asked));
  return alignment;
}

// What `decl` should stand for if its object is at `address`.
tree stand_in(tree decl, tree address) {
  if (by_reference(decl)) {
    tree pointer = lasting(temporary(TREE_TYPE(decl), get_name(decl)));
    TREE_ADDRESSABLE(pointer) = TREE_ADDRESSABLE(decl);
    emit_assign(pointer, address);
    return pointer;
  }
  tree type = TREE_TYPE(decl);
  if (!ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(type))) // A copy is in ordinary memory.
    type = build_qualified_type(type, TYPE_QUALS_NO_ADDR_SPACE(type));
  tree object = object_at(lasting(temporary_with(address, get_name(decl))), type);
  TREE_THIS_NOTRAP(object) = true;
  return object;
}

// Where the elements of `decl` start, whether it is an array or a pointer, or a reference to one.
tree base_address(tree decl) {
  tree object = lang_hooks.decls.omp_array_data(decl, true)
                    ? lang_hooks.decls.omp_array_data(decl, false)
                    : whole_object(decl);
  return fold_convert(ptr_type_node,
                      POINTER_TYPE_P(TREE_TYPE(object)) ? object : address_of(object));
}

tree stand_in_for_descriptor(tree decl, tree data, tree present) {
  tree descriptor = addressable_temporary(TYPE_MAIN_VARIANT(object_type(decl)), get_name(decl));
  tree absent = present ? begin_if(present) : NULL_TREE;
  emit_assign(descriptor, whole_object(decl));
  emit_assign(lang_hooks.decls.omp_array_data(descriptor, false), data);
  end_if(absent);
  return stand_in(decl, address_of(descriptor));
}

// What `decl` should stand for if its elements start at `address`.
tree stand_in_for_base(tree decl, tree address) {
  if (lang_hooks.decls.omp_array_data(decl, true))
    return stand_in_for_descriptor(decl, address, NULL_TREE);
  tree type = object_type(decl);
  if (!POINTER_TYPE_P(type))
    return stand_in(decl, address);
  tree pointer = lasting(temporary(type, get_name(decl)));
  TREE_ADDRESSABLE(pointer) = TREE_ADDRESSABLE(decl) || by_reference(decl);
  emit_assign(pointer, address);
  return by_reference(decl) ? stand_in(decl, address_of(pointer)) : pointer;
}

// The body reaches a section as part of a larger object that does not exist. The optimisers must
// not know which object the address is in, or they would take such accesses to be out of bounds.
static tree hide_origin(tree address) {
  tree hidden = temporary_with(address, NULL);
  vec<tree, va_gc> *inputs = NULL, *outputs = NULL;
  vec_safe_push(outputs,
                build_tree_list(build_tree_list(NULL_TREE, build_string(3, "=r")), hidden));
  vec_safe_push(inputs, build_tree_list(build_tree_list(NULL_TREE, build_string(2, "0")), hidden));
  emit_statement(gimple_build_asm_vec("", inputs, outputs, NULL, NULL));
  return hidden;
}

static bool is_part_of_variable(const variable *v) {
  tree type = object_type(v->decl);
  if (!v->copy->count)
    return false;
  if (POINTER_TYPE_P(type))
    return !integer_zerop(v->copy->bias) || TREE_CODE(TREE_TYPE(type)) == ARRAY_TYPE;
  return !tree_fits_uhwi_p(TYPE_SIZE_UNIT(type)) || !tree_fits_uhwi_p(v->copy->size) ||
         tree_to_uhwi(TYPE_SIZE_UNIT(type)) != tree_to_uhwi(v->copy->size);
}

void place_copy(variable *v, tree address) {
  copy *c = v->copy;
  if (c->lead)
    address = offset_by(fold_convert(ptr_type_node, address), c->lead);
  if (is_part_of_variable(v))
    address = hide_origin(fold_convert(ptr_type_node, address));
  address = lasting(
      temporary_with(fold_convert(build_pointer_type(c->type), address), get_name(v->decl)));
  c->object = object_at(address, c->type);
  if (c->count)
    c->replacement =
        stand_in_for_base(v->decl, offset_by(address, fold_build1(NEGATE_EXPR, sizetype, c->bias)));
  else if (c->present)
    c->replacement = stand_in(v->decl, choose(c->present, address, null_pointer_node));
  else
    c->replacement = stand_in(v->decl, address);
}

static void allocate_on_heap(variable *v) {
  v->copy->heap = heap_memory(v->copy->size, size_int(alignment_of(v)), allocator_of(v));
  place_copy(v, v->copy->heap);
}

static void allocate_on_stack(variable *v) {
  copy *c = v->copy;
  gcc_assert(tree_fits_shwi_p(c->size) && tree_to_shwi(c->size) == v->plan->size);
  tree type = c->count ? build_array_type_nelts(c->type, MAX(tree_to_uhwi(c->count), 1)) : c->type;
  tree local = c->count ? temporary(type, get_name(v->decl)) : declare_debug_local(v->decl, type);
  if (alignment_of(v) > DECL_ALIGN_UNIT(local)) {
    SET_DECL_ALIGN(local, alignment_of(v) * BITS_PER_UNIT);
    DECL_USER_ALIGN(local) = true;
  }
  if (c->count || by_reference(v->decl)) {
    TREE_ADDRESSABLE(local) = true;
    place_copy(v, address_of(local));
  } else {
    // What the front end knows of a variable with a value expression may be recorded on its base.
    tree base = DECL_HAS_VALUE_EXPR_P(v->decl) ? get_base_address(DECL_VALUE_EXPR(v->decl)) : NULL;
    TREE_ADDRESSABLE(local) = TREE_ADDRESSABLE(v->decl) || TREE_ADDRESSABLE(type) ||
                              (base && (!DECL_P(base) || TREE_ADDRESSABLE(base)));
    DECL_NOT_GIMPLE_REG_P(local) = DECL_NOT_GIMPLE_REG_P(v->decl);
    c->replacement = local;
  }
  if (!c->count)
    c->object = local;
}

static void allocate_on_stack_if_it_fits(variable *v) {
  copy *c = v->copy;
  c->stack_mark = evaluate(build_call_expr(builtin_decl_implicit(BUILT_IN_STACK_SAVE), 0));
  c->heap = temporary_with(null_pointer_node, "heap");
  tree address = temporary(ptr_type_node, NULL);
  tree branch = begin_if(compare(GT_EXPR, c->size, size_int(LARGEST_STACK_OBJECT)));
  emit_assign(c->heap, heap_memory(c->size, size_int(alignment_of(v)), allocator_of(v)));
  emit_assign(address, c->heap);
  branch = begin_else(branch);
  tree on_stack = build_alloca_call_expr(c->size, alignment_of(v) * BITS_PER_UNIT, -1);
  CALL_ALLOCA_FOR_VAR_P(on_stack) = true;
  emit_assign(address, on_stack);
  end_if(branch);
  place_copy(v, address);
}

// The copy outlives its thread's part in the region. The reduction frees it.
static void allocate_in_scratch(variable *v) {
  unsigned alignment = MAX(DECL_ALIGN_UNIT(v->decl), TYPE_ALIGN_UNIT(v->copy->type));
  v->copy->heap =
      current_target()->reductions->allocate_scratch(v->copy->size, MAX(alignment, +CACHE_LINE));
  v->copy->is_borrowed = true;
  place_copy(v, v->copy->heap);
}

void allocate_copy(variable *v) {
  copy *c = v->copy;
  switch (v->plan->storage) {
  case ON_STACK: return allocate_on_stack(v);
  case ON_HEAP: return allocate_on_heap(v);
  case IN_BUFFER: return place_copy(v, allocate_buffer(c->size, alignment_of(v), &c->heap));
  case ON_STACK_IF_IT_FITS: return allocate_on_stack_if_it_fits(v);
  case IN_SCRATCH: return allocate_in_scratch(v);
  default: gcc_unreachable(); // The construct finds the others their places.
  }
}

void free_heap_of(const variable *v, tree heap) {
  free_with(heap, allocator_of(v));
}

void free_copy(variable *v) {
  free_heap_of(v, v->copy->heap);
  if (v->copy->stack_mark)
    emit(build_call_expr(builtin_decl_implicit(BUILT_IN_STACK_RESTORE), 1, v->copy->stack_mark));
  if (DECL_P(v->copy->object))
    emit_end_of_life(v->copy->object);
}

// Wherever the gimplifier meets a variable that has a DECL_VALUE_EXPR, it uses that expression.
tree rebind(tree decl, tree value_expr) {
  tree before = DECL_HAS_VALUE_EXPR_P(decl) ? DECL_VALUE_EXPR(decl) : NULL_TREE;
  if (value_expr)
    SET_DECL_VALUE_EXPR(decl, value_expr);
  DECL_HAS_VALUE_EXPR_P(decl) = value_expr != NULL_TREE;
  return before;
}
