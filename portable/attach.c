// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Asks our runtime, if it is there, whether it serves this module. Every reference here is weak:
// as with stock GCC, an object that has only a `flush` needs no runtime at all.
#include "portable.h"

extern atomic_bool omp_lite_watched;
#pragma weak omp_lite_watched
// Unlike the pragma, this leaves the object's own references strong.
static int omp_lite_witness(void) __attribute__((weakref("omp_get_level")));

struct flag omp_lite_is_attached, omp_lite_watched_stub;
SHARED bool omp_lite_has_asked;

// Priorities up to 100 are the implementation's, so these two enclose all of the user's.
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"

__attribute__((constructor(100))) static void attach(void) {
  if (omp_lite_has_asked) // Every object has these two.
    return;
  omp_lite_has_asked = true;
  bool attached = omp_lite_attach && omp_lite_attach(attach, omp_lite_witness);
  store_relaxed(&omp_lite_is_attached.is_set, attached);
  store_relaxed(&omp_lite_watched_stub.is_set, attached);
}

__attribute__((destructor(100))) static void detach(void) {
  if (is_attached())
    omp_lite_detach(attach);
}

// The runtime's byte is set until it has looked for a tool, and then never changes.
void omp_lite_event_stub(unsigned event, unsigned long count) {
  if (load_relaxed(&omp_lite_watched))
    omp_lite_event(event, count);
  else
    store_relaxed(&omp_lite_watched_stub.is_set, false);
}
