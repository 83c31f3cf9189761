// SPDX-License-Identifier: GPL-3.0-or-later
// Task reductions, on libgomp's ABI. The construct that opens one describes it to the runtime,
// which gives each thread a zeroed block. A copy in a block is followed by a flag, and is
// initialised by the first task that runs on that thread and takes part.
#include "gcc/bridge.h"

#include "lower/data/reduction.h"

// The words of the description, and of each item that follows it.
enum { ITEM_COUNT, BLOCK_SIZE, STORAGE, ALLOCATOR, NEXT_DESCRIPTION, HEADER_WORDS = 7 };
enum { ITEM_ORIGINAL, ITEM_OFFSET, ITEM_WORDS = 3 };

struct task_reductions {
  tree description, block_size;
  tree *offsets; // By the variable's place in the region.
};

// A free agent has no thread number by which to find its copy, so it asks as for in_reduction.
static bool takes_part(const region *r, const variable *v) {
  return v->sharing & REDUCTION &&
         (v->reduction_clause->kind == CLAUSE_IN_REDUCTION || r->plan->uses_pool);
}

static tree round_up_to(tree size, unsigned alignment) {
  return round_up(fold_convert(sizetype, size), alignment);
}

tree describe_task_reductions(region *r) {
  unsigned count = 0, alignment = CACHE_LINE;
  for (variable *v : r->variables)
    count += opens_task_reduction(v);
  if (count == 0)
    return NULL_TREE;
  task_reductions *t = r->lowering->task_reductions = NEW(task_reductions);
  t->offsets = (tree *)allocate_for_function(r->variables.length() * sizeof(tree));
  t->description =
      array_temporary(pointer_sized_int_node, HEADER_WORDS + count * ITEM_WORDS, "reductions");
  tree end = size_zero_node;
  unsigned word = HEADER_WORDS;
  for (unsigned i = 0; i < r->variables.length(); i++) {
    if (!opens_task_reduction(r->variables[i]))
      continue;
    copy *c = r->variables[i]->copy;
    alignment = MAX(alignment, TYPE_ALIGN_UNIT(c->type));
    t->offsets[i] = evaluate(round_up_to(end, TYPE_ALIGN_UNIT(c->type)));
    end = add_constant(binary(PLUS_EXPR, t->offsets[i], c->size), 1);
    emit_assign(element(t->description, word + ITEM_ORIGINAL), address_of(c->original));
    emit_assign(element(t->description, word + ITEM_OFFSET), t->offsets[i]);
    word += ITEM_WORDS;
  }
  t->block_size = evaluate(round_up_to(end, alignment));
  emit_assign(element(t->description, ITEM_COUNT), size_int(count));
  emit_assign(element(t->description, BLOCK_SIZE), t->block_size);
  emit_assign(element(t->description, STORAGE), size_int(alignment)); // The runtime replaces it.
  emit_assign(element(t->description, ALLOCATOR), integer_minus_one_node);
  emit_assign(element(t->description, NEXT_DESCRIPTION), integer_zero_node);
  return evaluate(fold_convert(ptr_type_node, address_of(t->description)));
}

// Where the blocks are, once the runtime has seen the description.
tree task_reduction_storage(const region *r) {
  return evaluate(
      fold_convert(ptr_type_node, element(r->lowering->task_reductions->description, STORAGE)));
}

static tree initialised_flag(const variable *v, tree address) {
  return object_at(offset_by(address, v->copy->size), unsigned_char_type_node);
}

static void use_copy_at(variable *v, tree address, tree original) {
  place_copy(v, address);
  v->copy->is_borrowed = true;
  tree flag = initialised_flag(v, address);
  tree ready = begin_if(compare(EQ_EXPR, flag, integer_zero_node));
  emit_identity(v, v->copy->object, original);
  emit_assign(flag, integer_one_node);
  end_if(ready);
}

static tree block_of(const task_reductions *t, tree storage, tree thread) {
  return evaluate(offset_by(storage, binary(MULT_EXPR, t->block_size, thread)));
}

// For the code of the construct that opened the reductions.
void use_own_task_reductions(region *r, tree storage) {
  task_reductions *t = r->lowering->task_reductions;
  tree block = block_of(t, storage, thread_number());
  for (unsigned i = 0; i < r->variables.length(); i++)
    if (variable *v = opens_task_reduction(r->variables[i]) ? r->variables[i] : NULL)
      use_copy_at(v, evaluate(offset_by(block, t->offsets[i])), v->copy->original);
}

// For in_reduction. What the task knows as the original may be another thread's copy; the runtime
// finds this thread's, and the true original too if the initialiser needs it.
void join_task_reductions(region *r) {
  auto_vec<variable *, 8> items;
  bool needs_originals = false;
  FOR_EACH_COPY (v, r) {
    if (!takes_part(r, v))
      continue;
    items.safe_push(v);
    needs_originals |= has_modifier(v->reduction_clause, MOD_USES_ORIGINAL) ||
                       lang_hooks.decls.omp_private_outer_ref(v->decl);
  }
  unsigned count = items.length();
  if (count == 0)
    return;
  tree addresses = array_temporary(ptr_type_node, 2 * count, "copies");
  for (unsigned i = 0; i < count; i++)
    emit_assign(element(addresses, i), address_of(items[i]->copy->original));
  emit(runtime_call(RT_GOMP_task_reduction_remap, size_int(count),
                    size_int(needs_originals ? count : 0), address_of(addresses)));
  for (unsigned i = 0; i < count; i++) {
    copy *c = items[i]->copy;
    use_copy_at(items[i], evaluate(element(addresses, i)),
                needs_originals ? object_at(evaluate(element(addresses, count + i)), c->type)
                                : c->original);
  }
}

// Folds in and destroys the copies of the threads in [first_thread, end_thread).
void finish_task_reductions(region *r, tree first_thread, tree end_thread, tree cancelled) {
  task_reductions *t = r->lowering->task_reductions;
  tree storage = task_reduction_storage(r);
  counted_loop threads = begin_loop(first_thread, end_thread);
  tree block = block_of(t, storage, threads.index);
  for (unsigned i = 0; i < r->variables.length(); i++) {
    variable *v = r->variables[i];
    if (!opens_task_reduction(v))
      continue;
    tree address = evaluate(offset_by(block, t->offsets[i]));
    tree object = object_at(address, v->copy->type);
    tree unused = begin_if(initialised_flag(v, address));
    tree skip = cancelled ? begin_if(compare(EQ_EXPR, cancelled, integer_zero_node)) : NULL_TREE;
    emit_combine(v, v->copy->original, object);
    end_if(skip);
    destroy_object(v, object);
    end_if(unused);
  }
  end_loop(&threads);
}
