// SPDX-License-Identifier: GPL-3.0-or-later
// Walks a type that has allocatable components of its own type. The code for its components is
// written once, in a loop over a stack of the blocks still to visit. That stack is on the heap, so
// a list may be of any length.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "fortran/objects.h"

// The words of an entry on the stack.
enum { NEXT, TO, FROM, COUNT, MEMORY, ENTRY_WORDS };

struct open_walk {
  tree record;
  entity_action *action;
  tree top;
  open_walk *outer;
};

static open_walk *innermost;

static tree word(tree entry, unsigned index) {
  return element_at(entry, size_int(index), ptr_type_node);
}

static void push_block(const open_walk *walk, tree to, tree from, tree count, tree memory) {
  tree entry = emit_malloc(binary(MULT_EXPR, size_of(ptr_type_node), size_int(ENTRY_WORDS)));
  emit_assign(word(entry, NEXT), walk->top);
  emit_assign(word(entry, TO), to);
  emit_assign(word(entry, FROM), from);
  emit_assign(word(entry, COUNT), count);
  emit_assign(word(entry, MEMORY), memory ? memory : null_pointer_node);
  emit_assign(walk->top, entry);
}

// An extension is larger than the declared type, and the loop knows only that one's size. So such
// elements go one by one, on top of an empty block that frees their memory.
static void push(const open_walk *walk, const elements &to, const elements &from, tree memory) {
  if (is_dense(to))
    return push_block(walk, to.start, from.start, to.count, memory);
  if (memory)
    push_block(walk, to.start, from.start, size_zero_node, memory);
  counted_loop loop = begin_loop(size_zero_node, to.count);
  tree left = address_of_element(to, loop.index), right = address_of_element(from, loop.index);
  push_block(walk, left, right, size_one_node, NULL_TREE);
  end_loop(&loop);
}

void walk_recursive_type(entity_action *action, const elements &to, const elements &from,
                         tree memory) {
  for (const open_walk *walk = innermost; walk; walk = walk->outer)
    if (walk->record == to.record && walk->action == action)
      return push(walk, to, from, memory);
  open_walk walk = {to.record, action, temporary_with(null_pointer_node, "pending"), innermost};
  push(&walk, to, from, memory);
  tree next = new_label();
  emit_label(next);
  tree finished = begin_if(walk.top), entry = evaluate(walk.top);
  emit_assign(walk.top, word(entry, NEXT));
  elements block = scalar_at(word(entry, TO), to.record);
  block.count = evaluate(fold_convert(size_type_node, word(entry, COUNT)));
  innermost = &walk;
  act_on_components(action, block, moved_to(block, word(entry, FROM)));
  innermost = walk.outer;
  emit_free(word(entry, MEMORY));
  emit_free(entry);
  emit_goto(next);
  end_if(finished);
}
