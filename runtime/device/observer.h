// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The events that the checking device's reports and the trace are made from.
#ifndef OMP_LITE_DEVICE_OBSERVER_H
#define OMP_LITE_DEVICE_OBSERVER_H

#include "device/names.h"

// With OMP_LITE_DEVICE=check this has the only device, and no plugin is loaded.
extern const struct backend checking_backend;

// ---- Events, if the device is the checking one or OMP_LITE_TRACE is set ----
//
// Such a device gets one `alloc` for each mapping (or structure), and each transfer by itself, at
// once: nothing is pooled or coalesced. The device's lock is held, except where it says otherwise.

// Before a construct or a routine looks at the table. `construct` is NULL for a routine.
void observe_begin(struct device *device, const struct construct *construct);
// A mapping has been made, and nothing copied to it yet. `kind` is from kinds.h.
void observe_mapped(struct device *device, struct mapping *mapping, unsigned kind);
// A mapping is about to go, after any copying back. `by` is the entry that ends it.
void observe_unmapping(struct device *device, struct mapping *mapping, struct origin by,
                       unsigned kind);

struct transfer {
  enum { TO_DEVICE, FROM_DEVICE, WITHIN_DEVICE } direction;
  enum {
    MOVES_DATA,
    MOVES_POINTER,      // The runtime attaches, detaches or sets a pointer inside `mapping`.
    MOVES_FIRSTPRIVATE, // No mapping.
    MOVES_ARGUMENTS,    // The region's array of addresses. No mapping.
    MOVES_BY_ROUTINE,   // omp_target_memcpy and the like. No mapping, and no lock.
  } purpose;
  struct mapping *mapping;
  uintptr_t host, device; // WITHIN_DEVICE, `host` is the source.
  size_t size;
  struct origin origin;
};

// After the bytes have moved. The first, in trace.c, calls the second.
void report_transfer(struct device *device, const struct transfer *transfer);
void observe_transfer(struct device *device, const struct transfer *transfer);
// An entry looked for something that is not mapped: a pointer's target (see internal.h for its
// value), or an item of `target update`, `exit data` or use_device_ptr.
void observe_absent(struct device *device, struct origin origin, unsigned kind, uintptr_t host);

// Before the back end's `run`, on the same thread and without the lock. `mappings` has the mapping
// of each of the construct's entries, or NULL; `translated` is a host copy of what `run` gets.
void observe_launch(struct device *device, const struct construct *construct,
                    struct mapping *const *mappings, void *const *translated);
// At exit, before the back end's fini_device. The table still has all that is left.
void observe_exit(struct device *device);

#endif
