// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A back end: the GOMP_OFFLOAD_* functions of one of libgomp's plugins, or the checking device's.
// Each takes the device's ordinal among those of its own back end.
#ifndef OMP_LITE_DEVICE_BACKEND_H
#define OMP_LITE_DEVICE_BACKEND_H

#include "base/base.h"

enum {
  SHARES_MEMORY = 1 << 0,  // Nothing needs mapping.
  RUNS_HOST_CODE = 1 << 1, // `run` takes the host's own function, so there are no images.
  RUNS_OPENMP = 1 << 2,
};

struct address_range {
  uintptr_t start, end;
};

// Any of these may be called by several threads at once.
struct backend {
  const char *name;
  unsigned capabilities;
  unsigned version; // Of the interface: 1 up to GCC 12, 2 in GCC 13, and 3 since.
  int type;         // Of the images that it loads.
  // Negative if there are devices, but they cannot meet what the program requires.
  int (*get_num_devices)(unsigned requirements);
  bool (*init_device)(int ordinal);
  bool (*fini_device)(int ordinal); // At exit.
  void *(*alloc)(int ordinal, size_t size);
  bool (*free)(int ordinal, void *memory);
  bool (*host2dev)(int ordinal, void *to, const void *from, size_t size);
  bool (*dev2host)(int ordinal, void *to, const void *from, size_t size);
  bool (*dev2dev)(int ordinal, void *to, const void *from, size_t size);
  // `addresses` is in device memory. `hints` is GOMP_target_ext's last argument.
  void (*run)(int ordinal, void *function, void *addresses, void **hints);
  // Needed unless it RUNS_HOST_CODE. Earlier versions ignore the last two arguments.
  int (*load_image)(int ordinal, unsigned version, const void *image, struct address_range **table,
                    uint64_t **reverse_functions, uint64_t *indirect_functions);
  bool (*unload_image)(int ordinal, unsigned version, const void *image);
  // These may be NULL.
  void *(*alloc_aligned)(int ordinal, size_t size, size_t alignment); // No plugin has it.
  bool (*can_run)(void *function);
  const char *(*get_uid)(int ordinal);
  bool (*memset)(int ordinal, void *memory, int value, size_t size);
  int (*is_accessible_ptr)(int ordinal, const void *memory, size_t size);
  const struct observer *observer; // Only the checking device has one.
};

#endif
