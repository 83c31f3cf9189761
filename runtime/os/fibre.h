// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Fibres: stacks of their own, among which one thread switches when it chooses.
#ifndef OMP_LITE_OS_FIBRE_H
#define OMP_LITE_OS_FIBRE_H

#include <stdbool.h>

enum { FIBRE_STACK_SIZE = 256 << 10 };

// A zeroed one can stand for the stack that a thread is already on.
struct fibre {
  void *registers[5];
  char *memory;
  void (*start)(void); // Until it has first run.
};

// `start` must not return. Returns false if there is no room for a stack.
bool fibre_create(struct fibre *fibre, void (*start)(void));
void fibre_destroy(struct fibre *fibre);
// Returns when some fibre switches back to `from`, which is the one that is running.
void fibre_switch(struct fibre *from, struct fibre *to);

#endif
