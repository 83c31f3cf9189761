// SPDX-License-Identifier: GPL-3.0-or-later
// Pairs each address that a target region loads with the one that its launch has stored.
#include "gcc/bridge.h"

#include "emit/closure.h"
#include "outline/order.h"
#include "outline/words.h"

static hash_map<gimple *, mapped_word> *words;

// The entries are stored in a row, shortly before the closure's tuple.
static void read_entries(tree closure, vec<tree> *entries) {
  const vec<gimple *> &statements = numbered_statements();
  unsigned missing = tree_to_uhwi(SLOT(closure, MAP_INDEX));
  entries->safe_grow_cleared(missing);
  for (unsigned i = range_of_closure(closure).first; missing && i-- > 0;) {
    tree to = gimple_assign_single_p(statements[i]) ? gimple_assign_lhs(statements[i]) : NULL_TREE;
    if (to && TREE_CODE(to) == ARRAY_REF && TREE_OPERAND(to, 0) == SLOT(closure, MAP_ADDRESSES)) {
      (*entries)[tree_to_uhwi(TREE_OPERAND(to, 1))] = gimple_assign_rhs1(statements[i]);
      missing--;
    }
  }
}

static int index_loaded(const gimple *stmt, tree closure) {
  tree from = gimple_assign_single_p(stmt) ? gimple_assign_rhs1(stmt) : NULL_TREE;
  if (!from || TREE_CODE(from) != MEM_REF || TREE_OPERAND(from, 0) != SLOT(closure, ARGUMENT) ||
      !POINTER_TYPE_P(TREE_TYPE(from)))
    return -1;
  return tree_to_uhwi(TREE_OPERAND(from, 1)) / int_size_in_bytes(ptr_type_node);
}

static void find_words_of(tree closure) {
  auto_vec<tree> entries;
  read_entries(closure, &entries);
  index_range body = range_of_closure(closure);
  for (unsigned i = body.first; i < body.end; i++) {
    gimple *stmt = numbered_statements()[i];
    int index = index_loaded(stmt, closure);
    if (index >= 0 && entries[index])
      words->put(stmt, {closure, (unsigned)index, entries[index]});
  }
}

// Map arrays whose length is known only at run time are not variables, and are not followed.
void find_mapped_words(void) {
  words = new hash_map<gimple *, mapped_word>;
  for (gimple *stmt : numbered_statements()) {
    tree closure = gimple_code(stmt) == GIMPLE_OMP_TASK ? gimple_omp_task_data_arg(stmt) : NULL;
    if (closure && SLOT(closure, MAP_ADDRESSES) && VAR_P(SLOT(closure, MAP_ADDRESSES)))
      find_words_of(closure);
  }
}

void forget_mapped_words(void) {
  delete words;
  words = NULL;
}

const mapped_word *word_loaded_by(gimple *stmt) {
  return words->get(stmt);
}
