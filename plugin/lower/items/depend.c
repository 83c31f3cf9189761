// SPDX-License-Identifier: GPL-3.0-or-later
// Lists the addresses that depend clauses give, in the form that the runtime takes.
#include "gcc/bridge.h"

#include "lower/items/iterator.h"
#include "lower/items/depend.h"

// The runtime takes an array of addresses in this order, after a header that counts them:
// {total, writers}, or {0, total, writers, exclusive, readers} if there are other kinds. It knows
// `inoutset` only in a dependence object, so we make one for each, at the end of the array.
enum dependence_group { WRITERS, EXCLUSIVE, READERS, OBJECTS, SETS, GROUPS };
enum { SHORT_HEADER = 2, LONG_HEADER = 5, WORDS_IN_OBJECT = 2 };

struct dependence_list {
  iterator_ranges ranges;
  tree array;
  tree positions[GROUPS], next_object;
};

static dependence_group group_of(struct clause *clause) {
  switch (clause->dependence) {
  case DEPEND_IN: return READERS;
  case DEPEND_MUTEXINOUTSET: return EXCLUSIVE;
  case DEPEND_DEPOBJ: return OBJECTS;
  case DEPEND_INOUTSET: return SETS;
  default: return WRITERS;
  }
}

static tree locator_address(struct clause *clause) {
  tree locator = clause->item;

  for (; TREE_CODE(locator) == COMPOUND_EXPR; locator = TREE_OPERAND(locator, 1))
    emit(TREE_OPERAND(locator, 0));
  if (names_all_memory(clause))
    plan_of(current_region()->outer)->target->require_all_memory();
  return evaluate(
      fold_convert(ptr_type_node, integer_zerop(locator) ? locator : address_of(locator)));
}

static void add_dependence(dependence_list *list, dependence_group group, tree address) {
  if (group != SETS)
    return append_word(list->array, list->positions[group], address);
  append_word(list->array, list->positions[group],
              address_of(word_at(list->array, list->next_object)));
  append_word(list->array, list->next_object, address);
  append_word(list->array, list->next_object, size_int(GOMP_DEPEND_INOUTSET));
}

// An affinity is a hint that we take no notice of, but its items are still evaluated.
static void list_items(dependence_list *list, struct clause *clause) {
  auto_vec<counted_loop> loops;
  begin_repeats(&list->ranges, clause, &loops);
  tree address = locator_address(clause);
  if (clause->kind == CLAUSE_DEPEND)
    add_dependence(list, group_of(clause), address);
  end_repeats(clause, &loops);
}

static void lay_out(dependence_list *list, const tree *counts, bool is_long, tree *heap) {
  tree header = size_int(is_long ? LONG_HEADER : SHORT_HEADER), total = size_zero_node;
  for (int group = 0; group < GROUPS; group++) {
    list->positions[group] = temporary_with(binary(PLUS_EXPR, header, total), "position");
    total = evaluate(binary(PLUS_EXPR, total, counts[group]));
  }
  tree end = binary(PLUS_EXPR, header, total);
  list->next_object = temporary_with(end, "position");
  list->array = allocate_words(
      binary(PLUS_EXPR, end, binary(MULT_EXPR, counts[SETS], size_int(WORDS_IN_OBJECT))), heap);
  tree words[] = {size_zero_node, total, counts[WRITERS], counts[EXCLUSIVE], counts[READERS]};
  for (unsigned i = 0; i < tree_to_uhwi(header); i++)
    emit_assign(word_at(list->array, size_int(i)), words[is_long ? i : i + 1]);
}

tree build_dependences(region *r, tree *heap) {
  dependence_list list = {};
  tree counts[GROUPS];
  for (tree &count : counts)
    count = size_zero_node;
  bool is_long = false;
  *heap = NULL_TREE;
  FOR_EACH_CLAUSE (clause, r) {
    if (clause->kind == CLAUSE_AFFINITY) {
      count_repeats(&list.ranges, clause);
      list_items(&list, clause);
    } else if (clause->kind == CLAUSE_DEPEND) {
      dependence_group group = group_of(clause);
      counts[group] =
          evaluate(binary(PLUS_EXPR, counts[group], count_repeats(&list.ranges, clause)));
      // A short header with a total of zero would be taken for a long one.
      is_long |= (group != WRITERS && group != READERS) || clause->iterators;
    }
  }
  if (!find_clause(r, CLAUSE_DEPEND))
    return NULL_TREE;
  if (r->plan->follows_all_siblings)
    emit(runtime_call(RT_GOMP_taskwait));
  lay_out(&list, counts, is_long, heap);
  FOR_EACH_CLAUSE (clause, r)
    if (clause->kind == CLAUSE_DEPEND)
      list_items(&list, clause);
  return list.array;
}
