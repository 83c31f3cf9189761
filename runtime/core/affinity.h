// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Binding threads to places, and describing a thread's affinity in the user's format.
#ifndef OMP_LITE_CORE_AFFINITY_H
#define OMP_LITE_CORE_AFFINITY_H

#include "base/base.h"

#define DEFAULT_AFFINITY_FORMAT "level %L thread %i affinity %A"

struct member;

// Binds the calling thread to its member's place if threads are being bound. Returns whether so.
bool affinity_bind(struct member *self);
// What a thread does on entering a region: bind, and display its affinity if asked to.
void affinity_apply(struct member *self);

// Strings here come with a length, for Fortran's sake. Those returned are to be freed.
void affinity_set_format(const char *format, size_t length);
char *affinity_get_format(void);
// An empty format stands for the current one.
char *affinity_describe(const struct member *self, const char *format, size_t length);
void affinity_display(const struct member *self, const char *format, size_t length);

// The member that a thread descends from at a nesting level, or NULL.
const struct member *ancestor_at(const struct member *self, int level);

#endif
