// SPDX-License-Identifier: GPL-3.0-or-later
// The depend and affinity clauses, and the taskwait that has only dependences.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lower/loops/loop-nest.h"
#include "lower/items/iterator.h"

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

static dependence_group group_of(tree clause) {
  switch (OMP_CLAUSE_DEPEND_KIND(clause)) {
  case OMP_CLAUSE_DEPEND_IN: return READERS;
  case OMP_CLAUSE_DEPEND_MUTEXINOUTSET: return EXCLUSIVE;
  case OMP_CLAUSE_DEPEND_DEPOBJ: return OBJECTS;
  case OMP_CLAUSE_DEPEND_INOUTSET: return SETS;
  default: return WRITERS;
  }
}

static tree locator_address(tree clause) {
  tree locator = OMP_CLAUSE_DECL(clause);
  if (iterators_of(clause))
    locator = TREE_VALUE(locator);
  for (; TREE_CODE(locator) == COMPOUND_EXPR; locator = TREE_OPERAND(locator, 1))
    emit(TREE_OPERAND(locator, 0));
  // omp_all_memory is a null pointer, both here and to the runtime. A libgomp that would take that
  // for an ordinary address lacks this function too.
  if (integer_zerop(locator) && use_lite_runtime)
    emit(runtime_reference(RT_GOMP_taskwait_depend_nowait));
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
static void list_items(dependence_list *list, tree clause) {
  auto_vec<counted_loop> loops;
  begin_repeats(&list->ranges, clause, &loops);
  tree address = locator_address(clause);
  if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DEPEND)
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

// Returns the array for the runtime, or nothing if there are no dependences. `heap` gets what to
// give free_buffer after the call.
tree build_dependences(region *r, tree *heap) {
  dependence_list list = {};
  tree counts[GROUPS];
  for (tree &count : counts)
    count = size_zero_node;
  bool is_long = false;
  *heap = NULL_TREE;
  FOR_EACH_CLAUSE (clause, r) {
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_AFFINITY) {
      count_repeats(&list.ranges, clause);
      list_items(&list, clause);
    } else if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DEPEND) {
      dependence_group group = group_of(clause);
      counts[group] =
          evaluate(binary(PLUS_EXPR, counts[group], count_repeats(&list.ranges, clause)));
      // A short header with a total of zero would be taken for a long one.
      is_long |= (group != WRITERS && group != READERS) || iterators_of(clause);
    }
  }
  if (!find_clause(r, OMP_CLAUSE_DEPEND))
    return NULL_TREE;
  if (r->follows_all_siblings)
    emit_taskwait();
  lay_out(&list, counts, is_long, heap);
  FOR_EACH_CLAUSE (clause, r)
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_DEPEND)
      list_items(&list, clause);
  return list.array;
}

void lower_taskwait_depend(region *r) {
  tree heap;
  emit(runtime_call(find_clause(r, OMP_CLAUSE_NOWAIT) ? RT_GOMP_taskwait_depend_nowait
                                                      : RT_GOMP_taskwait_depend,
                    build_dependences(r, &heap)));
  free_buffer(heap);
}
