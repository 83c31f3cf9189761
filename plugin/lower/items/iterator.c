// SPDX-License-Identifier: GPL-3.0-or-later
// Loops over the iterators of depend, affinity, map, to and from clauses.
#include "gcc/bridge.h"

#include "lower/items/iterator.h"

static loop_level measure_iterator(const clause_iterator *iterator) {
  loop_level level = {};
  level.variable = iterator->variable;
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(level.variable));
  level.first = evaluate(fold_convert(type, iterator->begin));
  tree end = evaluate(fold_convert(type, iterator->end));
  level.step = evaluate(fold_convert(step_type(type), iterator->step));
  level.count = temporary(COUNT_TYPE, "count");
  tree branch = begin_if(compare(GT_EXPR, evaluate(iterator->written_step), integer_zero_node));
  level.condition = lang_GNU_Fortran() ? LE_EXPR : LT_EXPR;
  emit_assign(level.count, trip_count(&level, level.first, end));
  branch = begin_else(branch);
  level.condition = lang_GNU_Fortran() ? GE_EXPR : GT_EXPR;
  level.descends = true;
  emit_assign(level.count, trip_count(&level, level.first, end));
  end_if(branch);
  return level;
}

static const loop_level *range_of(iterator_ranges *ranges, const clause_iterator *iterator) {
  for (unsigned i = ranges->length(); i-- > 0;)
    if ((*ranges)[i].variable == iterator->variable)
      return &(*ranges)[i];
  return ranges->safe_push(measure_iterator(iterator));
}

tree count_repeats(iterator_ranges *ranges, struct clause *clause) {
  tree count = size_one_node;
  for (const clause_iterator *iterator = clause->iterators; iterator; iterator = iterator->next)
    count = binary(MULT_EXPR, count, range_of(ranges, iterator)->count);
  return count;
}

void begin_repeats(iterator_ranges *ranges, struct clause *clause, vec<counted_loop> *loops) {
  for (const clause_iterator *iterator = clause->iterators; iterator; iterator = iterator->next) {
    const loop_level *level = range_of(ranges, iterator);
    tree index = loops->safe_push(begin_loop(integer_zero_node, level->count))->index;
    tree value = temporary(TREE_TYPE(level->first), get_name(level->variable));
    TREE_ADDRESSABLE(value) = TREE_ADDRESSABLE(level->variable);
    emit_assign(value, value_at(level, level->first, index));
    DECL_SEEN_IN_BIND_EXPR_P(level->variable) = true;
    rebind(level->variable, value);
  }
}

void end_repeats(struct clause *clause, vec<counted_loop> *loops) {
  while (!loops->is_empty())
    end_loop(&loops->pop());
  for (const clause_iterator *iterator = clause->iterators; iterator; iterator = iterator->next)
    rebind(iterator->variable, NULL_TREE);
}

tree word_at(tree array, tree index) {
  return element_at(array, index, ptr_type_node);
}

tree allocate_words(tree count, tree *heap) {
  return allocate_buffer(binary(MULT_EXPR, size_of(ptr_type_node), count),
                         TYPE_ALIGN_UNIT(ptr_type_node), heap);
}

void append_word(tree array, tree position, tree word) {
  emit_assign(word_at(array, position), word);
  emit_increment(position);
}
