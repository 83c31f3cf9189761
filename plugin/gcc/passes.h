// SPDX-License-Identifier: GPL-3.0-or-later
// Adding passes to GCC's. A pass whose name starts with `*` has no dump.
#ifndef OMP_LITE_PASSES_H
#define OMP_LITE_PASSES_H

// Puts `run` in the place of GCC's pass `replaced`. With no `run`, the pass is just taken out.
void replace_pass(const char *replaced, const char *name, unsigned provides, void (*run)(void));
// Has `run` called on each function, before the pass `next`.
void add_pass(const char *next, const char *name, void (*run)(void));
// Has `run` called once, before the interprocedural pass `next`.
void add_whole_file_pass(const char *next, const char *name, void (*run)(void));

// For a pass to call: the current function goes no further, and nothing of it is written out.
void discard_function(void);

#endif
