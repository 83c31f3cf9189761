// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What an omp_interop_t points to. `code` is the return address of the construct's call.
#ifndef OMP_LITE_DEVICE_INTEROP_H
#define OMP_LITE_DEVICE_INTEROP_H

#include "device/device.h"

struct interop {
  struct device *device;
  struct stream *stream; // NULL without `targetsync`.
  struct foreign_handles handles;
  int runtime; // An omp_interop_fr_t.
};

// NULL for the host, and for a device that has no foreign runtime.
struct interop *interop_create(struct device *device, bool has_stream, int runtime,
                               const void *code);
// From here on, the object's stream and another each wait for the work that the other has now.
void interop_join(const struct interop *interop, struct stream *stream, const void *code);
void interop_synchronize(const struct interop *interop, const void *code);
// Its stream has no work.
void interop_destroy(struct interop *interop);

#endif
