// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Takes the device layer's events, which tell what each block of device memory is for.
#include "device/check/host.h"

static bool is_checking(const struct device *device) {
  return device->backend == &checking_backend;
}

void observe_begin(struct device *device, const struct construct *construct) {
  (void)construct;
  if (!is_checking(device))
    return;
  guard_tls_access();
  next_launch.absent_count = 0;
  mutex_lock(&checker_lock);
  update_modules(device);
  mutex_unlock(&checker_lock);
}

void observe_mapped(struct device *device, struct mapping *mapping, unsigned kind) {
  (void)kind;
  if (!is_checking(device) || mapping->lifetime == ASSOCIATED)
    return;
  mutex_lock(&checker_lock);
  struct device_block *block = live_block(mapping->device_start);
  if (!block) { // A `link` variable.
    post((struct request){POISON, mapping->device_start, .size = mapping->end - mapping->start},
         NULL, 0);
  } else if (block->mappings++ == 0) {
    block->role = FOR_MAPPING;
    block->origin = mapping->origin;
    block->host = mapping->start;
    block->mapped_at = mapping->device_start;
  }
  mutex_unlock(&checker_lock);
}

void observe_unmapping(struct device *device, struct mapping *mapping, struct origin by,
                       unsigned kind) {
  (void)kind;
  if (!is_checking(device))
    return;
  mutex_lock(&checker_lock);
  struct device_block *block = live_block(mapping->device_start);
  if (block)
    block->unmapped_by = by;
  mutex_unlock(&checker_lock);
}

void observe_transfer(struct device *device, const struct transfer *transfer) {
  bool is_copy = transfer->purpose == MOVES_FIRSTPRIVATE;
  if (!is_checking(device) || !(is_copy || transfer->purpose == MOVES_ARGUMENTS))
    return;
  mutex_lock(&checker_lock);
  struct device_block *block = live_block(transfer->device);
  if (block) {
    block->role = is_copy ? FOR_FIRSTPRIVATE : FOR_ARGUMENTS;
    block->origin = transfer->origin;
    block->host = transfer->host;
  }
  mutex_unlock(&checker_lock);
}

void observe_absent(struct device *device, struct origin origin, unsigned kind, uintptr_t host) {
  (void)device, (void)kind;
  guard_tls_access();
  if (host && next_launch.absent_count < MOST_ABSENT)
    next_launch.absent[next_launch.absent_count++] = origin;
}

void observe_launch(struct device *device, const struct construct *construct,
                    struct mapping *const *mappings, void *const *translated) {
  (void)device;
  guard_tls_access();
  next_launch.construct = construct;
  next_launch.mappings = mappings;
  next_launch.translated = translated;
}

void observe_exit(struct device *device) {
  if (is_checking(device))
    report_leaks(device);
}
