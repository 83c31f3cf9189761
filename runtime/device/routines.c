// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the device memory routines do on a device.
#include "device/internal.h"

// The most that goes through the host at a time.
enum { BUFFER_BYTES = 4 << 20 };

static bool is_usable(const struct device *device) {
  return !device || load_acquire(&device->state) == DEVICE_OPEN;
}

static bool begin(struct device *device) {
  if (!device_lock(device))
    return false;
  if (device->is_observed)
    observe_begin(device, NULL);
  return true;
}

void *device_allocate(struct device *device, size_t size) {
  if (!size || !begin(device))
    return NULL;
  void *memory = pool_allocate(device, size);
  device_unlock(device);
  return memory;
}

void device_free(struct device *device, void *memory) {
  if (memory && is_usable(device) && !device->backend->free(device->ordinal, memory))
    device_fatal("omp_target_free: device %d could not free %p", device->number, memory);
}

void device_trim(struct device *device) {
  if (!device_lock(device))
    return;
  pool_trim(device);
  device_unlock(device);
}

// ---- Copying ----

// NVIDIA's plugin binds a thread to its GPU in a copy to or from the host, but not in one within
// the device, which needs it just as much.
static bool bind_thread(const struct device *device, const void *memory) {
  static _Thread_local const struct device *bound;
  guard_tls_access();
  if (bound == device || device->backend == &checking_backend)
    return true;
  bound = device;
  return device->backend->dev2host(device->ordinal, &(char){0}, memory, 1);
}

static bool copy_once(struct device *device, struct transfer transfer) {
  const struct backend *backend = device->backend;
  void *host = (void *)transfer.host, *memory = (void *)transfer.device;
  bool is_done;
  if (transfer.direction == TO_DEVICE)
    is_done = backend->host2dev(device->ordinal, memory, host, transfer.size);
  else if (transfer.direction == FROM_DEVICE)
    is_done = backend->dev2host(device->ordinal, host, memory, transfer.size);
  else
    is_done =
        bind_thread(device, host) && backend->dev2dev(device->ordinal, memory, host, transfer.size);
  transfer.purpose = MOVES_BY_ROUTINE;
  if (is_done && device->is_observed)
    observe_transfer(device, &transfer);
  return is_done;
}

static bool copy_through_host(struct device *to_device, char *to, struct device *from_device,
                              const char *from, size_t size) {
  char *buffer = allocate(MIN(size, BUFFER_BYTES), 1, "a copy between devices");
  bool is_done = true;
  for (size_t at = 0; is_done && at < size; at += BUFFER_BYTES) {
    size_t piece = MIN(size - at, BUFFER_BYTES);
    is_done = device_copy(NULL, buffer, from_device, from + at, piece) &&
              device_copy(to_device, to + at, NULL, buffer, piece);
  }
  free(buffer);
  return is_done;
}

bool device_copy(struct device *to_device, void *to, struct device *from_device, const void *from,
                 size_t size) {
  if (!size)
    return true;
  if (!is_usable(to_device) || !is_usable(from_device))
    return false;
  if (!to_device && !from_device)
    return memmove(to, from, size);
  if (to_device && from_device && to_device != from_device)
    return copy_through_host(to_device, to, from_device, from, size);
  if (!to_device)
    return copy_once(from_device, (struct transfer){FROM_DEVICE, .host = (uintptr_t)to,
                                                    .device = (uintptr_t)from, .size = size});
  return copy_once(to_device, (struct transfer){from_device ? WITHIN_DEVICE : TO_DEVICE,
                                                .host = (uintptr_t)from, .device = (uintptr_t)to,
                                                .size = size});
}

bool device_fill(struct device *device, void *memory, int value, size_t size) {
  if (device->backend->memset && !device->is_observed)
    return device->backend->memset(device->ordinal, memory, value, size);
  size_t most = MIN(size, BUFFER_BYTES);
  char *buffer = memset(allocate(most, 1, "omp_target_memset"), value, most);
  bool is_done = true;
  for (size_t at = 0; is_done && at < size; at += most)
    is_done = device_copy(device, (char *)memory + at, NULL, buffer, MIN(size - at, most));
  free(buffer);
  return is_done;
}

// ---- The table ----

void *device_address(struct device *device, const void *host) {
  if (!begin(device))
    return NULL;
  struct mapping *mapping = mapping_at(device, (uintptr_t)host);
  uintptr_t address = mapping ? translate(mapping, (uintptr_t)host) : 0;
  device_unlock(device);
  return (void *)address;
}

bool device_associate(struct device *device, const void *host, const void *memory, size_t size) {
  if (!begin(device))
    return false;
  struct mapping wanted = {.start = (uintptr_t)host,
                           .end = (uintptr_t)host + MAX(size, 1),
                           .device_start = (uintptr_t)memory,
                           .lifetime = ASSOCIATED};
  const struct mapping *mapping = mapping_in(device, wanted.start, wanted.end);
  if (!mapping)
    mapping = group_add(device, group_create(device, 1, NULL), wanted);
  bool agrees = mapping->start <= wanted.start && wanted.end <= mapping->end &&
                translate(mapping, wanted.start) == wanted.device_start;
  device_unlock(device);
  return agrees;
}

bool device_disassociate(struct device *device, const void *host) {
  if (!begin(device))
    return false;
  struct mapping *mapping = mapping_at(device, (uintptr_t)host);
  bool is_associated =
      mapping && mapping->lifetime == ASSOCIATED && mapping->start == (uintptr_t)host;
  if (is_associated)
    group_remove(device, mapping->group, mapping->origin, MAP_DELETE);
  device_unlock(device);
  return is_associated;
}
