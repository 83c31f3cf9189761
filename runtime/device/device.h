// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Devices, what is mapped on them, and the constructs that change it.
#ifndef OMP_LITE_DEVICE_DEVICE_H
#define OMP_LITE_DEVICE_DEVICE_H

#include "base/mutex.h"
#include "device/backend.h"

enum construct_kind {
  CONSTRUCT_TARGET,
  CONSTRUCT_DATA,
  CONSTRUCT_ENTER,
  CONSTRUCT_EXIT,
  CONSTRUCT_UPDATE,
};

// A device construct, as the compiler passes it.
struct construct {
  enum construct_kind kind;
  size_t count;
  void **addresses;
  const size_t *sizes;
  const unsigned short *kinds; // kinds.h
  void (*fn)(void *);          // These two are for `target` alone.
  void **hints;
  const void *code; // The return address of its call.
  const struct map_site *site;
};

// Where a mapping or a transfer was asked for. It may be kept after the construct has ended.
struct origin {
  const struct map_site *site; // NULL if the compiler left none, and for a routine.
  const void *code;
  size_t index; // In the construct's arrays.
};

// A run of host memory that has a copy on a device. No two overlap.
struct mapping {
  uintptr_t start, end; // On the host. They are equal for an object with no size.
  uintptr_t device_start;
  struct origin origin; // What made it.
  enum lifetime {
    COUNTED,    // By map clauses.
    DECLARED,   // A `declare target` variable.
    LINK,       // A `link` variable, while it is not mapped: `device_start` is its pointer.
    ASSOCIATED, // By omp_target_associate_ptr.
  } lifetime;
  void *note; // The observer's own.
};

struct device {
  const struct backend *backend;
  int number, ordinal;
  bool is_observed;  // See observer.h.
  struct mutex lock; // For the table of mappings.
};

// ---- For the checking device. The first four need the device's lock. ----

// The mapping that holds the byte at `host`, or NULL.
struct mapping *mapping_at(struct device *device, uintptr_t host);
// The first that ends after `host`, or NULL. It serves to list them.
struct mapping *mapping_after(struct device *device, uintptr_t host);
// Enters a `declare target` variable, unless it is there already. For a `link` variable,
// `device_start` is where to keep its device address while it is mapped.
struct mapping *declare_variable(struct device *device, uintptr_t host, size_t size,
                                 uintptr_t device_start, enum lifetime lifetime);
void forget_variable(struct device *device, uintptr_t host);
// Runs a region on the calling thread, in a new contention group with the device's control
// variables, where omp_is_initial_device is false. `device` is NULL for the host.
void run_region_here(const struct device *device, void (*fn)(void *), void *addresses,
                     void **hints);

#endif
