// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The compiler's list of a task's dependences.
#ifndef OMP_LITE_CORE_DEPEND_LIST_H
#define OMP_LITE_CORE_DEPEND_LIST_H

#include "base/base.h"

// The numbers are those in a depobj.
enum access { ACCESS_IN = 1, ACCESS_OUT, ACCESS_INOUT, ACCESS_MUTEX, ACCESS_SET };

struct depend_list {
  void **items;
  size_t out_end, mutex_end, in_end, count; // Addresses of each kind in turn, and then depobjs.
};

static inline struct depend_list read_list(void **depend) {
  const uintptr_t *header = (const uintptr_t *)depend;
  if (header[0])
    return (struct depend_list){depend + 2, header[1], header[1], header[0], header[0]};
  if (!header[1]) // An iterator with an empty range.
    return (struct depend_list){0};
  size_t mutex_end = header[2] + header[3];
  return (struct depend_list){depend + 5, header[2], mutex_end, mutex_end + header[4], header[1]};
}

static inline void *list_item(const struct depend_list *list, size_t i, enum access *access) {
  *access = i < list->out_end ? ACCESS_OUT : i < list->mutex_end ? ACCESS_MUTEX : ACCESS_IN;
  if (i < list->in_end)
    return list->items[i];
  void **object = list->items[i];
  intptr_t kind = (intptr_t)object[1];
  if (kind < ACCESS_IN || kind > ACCESS_SET)
    fatal("a depend clause names a depobj that is destroyed or was never set");
  *access = kind == ACCESS_INOUT ? ACCESS_OUT : kind;
  return object[0];
}

static inline bool is_all_memory(const void *address, enum access access) {
  return unlikely(!address) && access == ACCESS_OUT;
}

#endif
