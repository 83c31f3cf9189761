// SPDX-License-Identifier: GPL-3.0-or-later
// Which leaves of a compound directive get a clause, and where GCC needs it split. The rules serve
// Fortran too, whose `do` is `for` here.
#ifndef OMP_LITE_FRONT_COMPOUNDS_H
#define OMP_LITE_FRONT_COMPOUNDS_H

// A bit for each leaf of one directive, the outermost lowest.
typedef unsigned leaf_set;

// One that is not compound has one leaf, with its words joined by underscores.
struct compound_name {
  auto_vec<const char *, 8> leaves;
  unsigned first_clause = 0;
};

enum { MAX_LEAVES = 16 };

bool is_leaf(const char *word);
// `list` has words between blanks.
leaf_set leaves_among(const compound_name *name, const char *list);
leaf_set leaves_that_take(const compound_name *name, const char *clause);
leaf_set leaves_that_get(const compound_name *name, const char *clause, leaf_set takers);
bool can_split_after(const compound_name *name, unsigned leaf);
bool is_parsed_after(const compound_name *name, unsigned leaf);

#endif
