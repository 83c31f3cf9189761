// SPDX-License-Identifier: GPL-3.0-or-later
// The depend and affinity clauses, with their iterators.
#include "gcc/bridge.h"

#include "region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lower/loop-nest.h"

// The runtime takes an array of addresses in this order, after a header that counts them:
// {total, writers}, or {0, total, writers, exclusive, readers} if there are other kinds.
enum dependence_group { WRITERS, EXCLUSIVE, READERS, OBJECTS, GROUPS };
enum { SHORT_HEADER = 2, LONG_HEADER = 5 };

// An iterator is a vector of these, chained to the next of its clause.
enum { ITERATOR_VARIABLE, ITERATOR_BEGIN, ITERATOR_END, ITERATOR_STEP, ITERATOR_WRITTEN_STEP };

struct measured_iterator {
  loop_level level;
  tree iterator;
};

static dependence_group group_of(tree clause) {
  switch (OMP_CLAUSE_DEPEND_KIND(clause)) {
  case OMP_CLAUSE_DEPEND_IN: return READERS;
  case OMP_CLAUSE_DEPEND_MUTEXINOUTSET: return EXCLUSIVE;
  case OMP_CLAUSE_DEPEND_DEPOBJ: return OBJECTS;
  default: return WRITERS;
  }
}

static tree iterators_of(tree clause) {
  tree item = OMP_CLAUSE_DECL(clause);
  return TREE_CODE(item) == TREE_LIST ? TREE_PURPOSE(item) : NULL_TREE;
}

static loop_level measure_iterator(tree iterator) {
  loop_level level = {};
  level.variable = TREE_VEC_ELT(iterator, ITERATOR_VARIABLE);
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(level.variable));
  level.first = evaluate(fold_convert(type, TREE_VEC_ELT(iterator, ITERATOR_BEGIN)));
  tree end = evaluate(fold_convert(type, TREE_VEC_ELT(iterator, ITERATOR_END)));
  level.step = evaluate(fold_convert(step_type(type), TREE_VEC_ELT(iterator, ITERATOR_STEP)));
  level.count = temporary(COUNT_TYPE, "count");
  tree branch = begin_if(
      compare(GT_EXPR, evaluate(TREE_VEC_ELT(iterator, ITERATOR_WRITTEN_STEP)), integer_zero_node));
  level.condition = lang_GNU_Fortran() ? LE_EXPR : LT_EXPR;
  emit_assign(level.count, trip_count(&level, level.first, end));
  branch = begin_else(branch);
  level.condition = lang_GNU_Fortran() ? GE_EXPR : GT_EXPR;
  level.descends = true;
  emit_assign(level.count, trip_count(&level, level.first, end));
  end_if(branch);
  return level;
}

// The items of one clause share their iterators, whose ranges are evaluated only once.
static const loop_level *range_of(vec<measured_iterator> *known, tree iterator) {
  for (unsigned i = known->length(); i-- > 0;)
    if ((*known)[i].iterator == iterator)
      return &(*known)[i].level;
  return &known->safe_push({measure_iterator(iterator), iterator})->level;
}

static tree count_items(vec<measured_iterator> *known, tree clause) {
  tree count = size_one_node;
  for (tree iterator = iterators_of(clause); iterator; iterator = next_iterator(iterator))
    count = binary(MULT_EXPR, count, range_of(known, iterator)->count);
  return count;
}

static tree locator_address(tree locator) {
  for (; TREE_CODE(locator) == COMPOUND_EXPR; locator = TREE_OPERAND(locator, 1))
    emit(TREE_OPERAND(locator, 0));
  return evaluate(fold_convert(ptr_type_node, address_of(locator)));
}

static tree word_at(tree array, tree index) {
  return object_at(offset_by(array, binary(MULT_EXPR, size_of(ptr_type_node), index)),
                   ptr_type_node);
}

// Evaluates the clause's item for each value of its iterators, appending to `array` if there is
// one.
static void list_items(vec<measured_iterator> *known, tree clause, tree array, tree position) {
  auto_vec<counted_loop> loops;
  for (tree iterator = iterators_of(clause); iterator; iterator = next_iterator(iterator)) {
    const loop_level *level = range_of(known, iterator);
    tree index = loops.safe_push(begin_loop(integer_zero_node, level->count))->index;
    tree value = temporary(TREE_TYPE(level->first), get_name(level->variable));
    TREE_ADDRESSABLE(value) = TREE_ADDRESSABLE(level->variable);
    emit_assign(value, value_at(level, level->first, index));
    DECL_SEEN_IN_BIND_EXPR_P(level->variable) = true;
    rebind(level->variable, value);
  }
  tree address = locator_address(iterators_of(clause) ? TREE_VALUE(OMP_CLAUSE_DECL(clause))
                                                      : OMP_CLAUSE_DECL(clause));
  if (array) {
    emit_assign(word_at(array, position), address);
    emit_increment(position);
  }
  while (!loops.is_empty())
    end_loop(&loops.pop());
  for (tree iterator = iterators_of(clause); iterator; iterator = next_iterator(iterator))
    rebind(TREE_VEC_ELT(iterator, ITERATOR_VARIABLE), NULL_TREE);
}

static void write_header(tree array, bool is_long, tree total, const tree *counts) {
  tree words[] = {size_zero_node, total, counts[WRITERS], counts[EXCLUSIVE], counts[READERS]};
  for (unsigned i = 0; i < (is_long ? LONG_HEADER : SHORT_HEADER); i++)
    emit_assign(word_at(array, size_int(i)), words[is_long ? i : i + 1]);
}

// Returns the array for the runtime, or nothing if there are no dependences. `heap` gets what to
// give free_buffer after the call.
tree build_dependences(region *r, tree *heap) {
  auto_vec<measured_iterator> known;
  tree counts[GROUPS] = {size_zero_node, size_zero_node, size_zero_node, size_zero_node};
  bool is_long = false;
  *heap = NULL_TREE;
  FOR_EACH_CLAUSE (clause, r) {
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_AFFINITY) { // A hint that we take no notice of.
      count_items(&known, clause);
      list_items(&known, clause, NULL_TREE, NULL_TREE);
    } else if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DEPEND) {
      dependence_group group = group_of(clause);
      counts[group] = evaluate(binary(PLUS_EXPR, counts[group], count_items(&known, clause)));
      // A short header with a total of zero would be taken for a long one.
      is_long |= group == EXCLUSIVE || group == OBJECTS || iterators_of(clause);
    }
  }
  if (!find_clause(r, OMP_CLAUSE_DEPEND))
    return NULL_TREE;

  tree end = size_int(is_long ? LONG_HEADER : SHORT_HEADER), total = size_zero_node,
       positions[GROUPS];
  for (int group = 0; group < GROUPS; group++) {
    positions[group] = temporary_with(binary(PLUS_EXPR, end, total), "position");
    total = evaluate(binary(PLUS_EXPR, total, counts[group]));
  }
  tree array =
      allocate_buffer(binary(MULT_EXPR, binary(PLUS_EXPR, end, total), size_of(ptr_type_node)),
                      TYPE_ALIGN_UNIT(ptr_type_node), heap);
  write_header(array, is_long, total, counts);
  FOR_EACH_CLAUSE (clause, r)
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DEPEND)
      list_items(&known, clause, array, positions[group_of(clause)]);
  return array;
}
