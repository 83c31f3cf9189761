// SPDX-License-Identifier: GPL-3.0-or-later
// The `iterator` modifier, which repeats a clause's item for each value of some variables.
#ifndef OMP_LITE_LOWER_ITEMS_ITERATOR_H
#define OMP_LITE_LOWER_ITEMS_ITERATOR_H

#include "lower/data/copy.h"

// The items of one clause share their iterators, whose ranges are evaluated only once.
typedef auto_vec<loop_level> iterator_ranges;

// How many times the clause's item is repeated: once, if it has no iterators.
tree count_repeats(iterator_ranges *ranges, struct clause *clause);
// What is emitted between these is repeated. count_repeats must have come first.
void begin_repeats(iterator_ranges *ranges, struct clause *clause, vec<counted_loop> *loops);
void end_repeats(struct clause *clause, vec<counted_loop> *loops);

// For the arrays of pointer-sized words that such items are listed in.
tree word_at(tree array, tree index);
tree allocate_words(tree count, tree *heap);
void append_word(tree array, tree position, tree word);

#endif
