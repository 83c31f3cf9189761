// SPDX-License-Identifier: GPL-3.0-or-later
// The `iterator` modifier, which repeats a clause's item for each value of some variables.
#ifndef OMP_LITE_LOWER_ITEMS_ITERATOR_H
#define OMP_LITE_LOWER_ITEMS_ITERATOR_H

struct measured_iterator {
  loop_level level;
  tree iterator;
};

// The items of one clause share their iterators, whose ranges are evaluated only once.
typedef auto_vec<measured_iterator> iterator_ranges;

// How many times the clause's item is repeated: once, if it has no iterators.
tree count_repeats(iterator_ranges *ranges, tree clause);
// What is emitted between these is repeated. count_repeats must have come first.
void begin_repeats(iterator_ranges *ranges, tree clause, vec<counted_loop> *loops);
void end_repeats(tree clause, vec<counted_loop> *loops);

// For the arrays of pointer-sized words that such items are listed in.
tree word_at(tree array, tree index);
tree allocate_words(tree count, tree *heap);
void append_word(tree array, tree position, tree word);

#endif
