// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// observer.h for a runtime that has no checking device.
#include <stdio.h>

#include "device/observer.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static int no_devices(unsigned requirements) {
  return 0;
}

const struct backend checking_backend = {"check", .get_num_devices = no_devices};

const struct map_site *site_of_construct(struct construct *construct) {
  return NULL;
}

void describe_origin(struct origin origin, char *text, size_t size) {
  snprintf(text, size, "an item of the construct at %p", origin.code);
}

void observe_begin(struct device *device, const struct construct *construct) {}
void observe_mapped(struct device *device, struct mapping *mapping, unsigned kind) {}
void observe_unmapping(struct device *device, struct mapping *mapping, struct origin by,
                       unsigned kind) {}
void observe_transfer(struct device *device, const struct transfer *transfer) {}
void observe_absent(struct device *device, struct origin origin, unsigned kind, uintptr_t host) {}
void observe_launch(struct device *device, const struct construct *construct,
                    struct mapping *const *mappings, void *const *translated) {}
void observe_return(struct device *device, const struct construct *construct,
                    struct mapping *const *mappings) {}
void observe_exit(struct device *device) {}
