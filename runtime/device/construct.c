// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The device constructs from start to end: the lock, the passes over the table, and the launch.
#include "device/internal.h"

// With `items` NULL it only counts them.
static size_t list_items(const struct construct *construct, struct item *items) {
  size_t count = 0;
  bool any_repeated = false;
  for (size_t i = 0; i < construct->count; i++) {
    uintptr_t single[] = {1, (uintptr_t)construct->addresses[i], construct->sizes[i]};
    const uintptr_t *list = is_repeated(construct->sizes[i], construct->kinds[i], &any_repeated)
                                ? construct->addresses[i]
                                : single;
    for (size_t n = 0; items && n < list[0]; n++)
      items[count + n] = (struct item){list[1 + 2 * n], list[2 + 2 * n], i, construct->kinds[i],
                                       .translated = list[1 + 2 * n]};
    count += list[0];
  }
  return count;
}

// Takes the lock. Returns NULL, without it, if the process is ending.
static struct map_list *begin(struct device *device, const struct construct *construct) {
  size_t count = list_items(construct, NULL);
  struct map_list *maps = allocate(sizeof *maps + count * sizeof *maps->items, 1, "a map list");
  *maps = (struct map_list){
      device, {construct->names, construct->code, WHOLE_CONSTRUCT}, .count = count};
  list_items(construct, maps->items);
  if (!device_lock(device)) {
    free(maps);
    return NULL;
  }
  OBSERVE(device, beginning, device);
  return maps;
}

static void end(struct map_list *maps) {
  struct device *device = maps->device;
  if (!device_lock(device))
    return;
  maps_leave(maps);
  maps_free(maps);
  device_unlock(device);
}

// ---- target ----

static void *function_on(struct device *device, const struct construct *construct) {
  uintptr_t host = (uintptr_t)construct->fn;
  void *function = (void *)host;
  if (!(device->backend->capabilities & RUNS_HOST_CODE)) {
    struct mapping *found = as_mapping(ranges_overlapping(device->functions, host, host + 1));
    function = found ? (void *)found->device_start : NULL;
  }
  if (function && (!device->backend->can_run || device->backend->can_run(function)))
    return function;
  static bool has_warned;
  struct origin origin = {construct->names, construct->code, WHOLE_CONSTRUCT};
  if (settings.offload == OFFLOAD_MANDATORY)
    device_fatal("OMP_TARGET_OFFLOAD is mandatory, but %s was not compiled for device %d (%s)",
                 describe(origin).text, device->number, device->backend->name);
  if (!__atomic_exchange_n(&has_warned, true, __ATOMIC_RELAXED))
    warn("%s was not compiled for device %d (%s), so it runs on the host, with the host's data",
         describe(origin).text, device->number, device->backend->name);
  return NULL;
}

static void launch_observed(const struct map_list *maps, const struct construct *construct,
                            void *function, void **translated) {
  struct mapping **mappings = allocate_zeroed(construct->count * sizeof(void *), 1, "a map list");
  for (const struct item *item = maps->items; item < maps->items + maps->count; item++)
    if (!mappings[item->index] && !is_attach_kind(plain_kind(item->kind)))
      mappings[item->index] = item->mapping;
  OBSERVE(maps->device, launching, construct, mappings, translated);
  launch(maps->device, construct, function, (void *)maps->arguments);
  free(mappings);
}

static bool run(struct device *device, const struct construct *construct) {
  struct map_list *maps = begin(device, construct);
  if (!maps)
    return false;
  void *function = function_on(device, construct);
  if (!function) {
    maps_free(maps);
    device_unlock(device);
    return false;
  }
  void **translated = allocate_zeroed((construct->count + 1) * sizeof(void *), 1, "a map list");
  if (device->shares_memory)
    maps->arguments = (uintptr_t)construct->addresses;
  else
    maps_enter(maps, construct, translated);
  atomic_fetch_add(&device->running, 1);
  device_unlock(device);
  if (device->backend->observer)
    launch_observed(maps, construct, function, translated);
  else
    launch(device, construct, function, (void *)maps->arguments);
  atomic_fetch_sub(&device->running, 1);
  free(translated);
  end(maps);
  return true;
}

// ---- target enter data, target exit data and target update ----

static void move_data(struct device *device, const struct construct *construct) {
  struct map_list *maps = device->shares_memory ? NULL : begin(device, construct);
  if (!maps)
    return;
  if (construct->kind == CONSTRUCT_ENTER)
    maps_enter(maps, construct, NULL);
  else if (construct->kind == CONSTRUCT_EXIT)
    maps_exit_data(maps);
  else
    maps_update(maps);
  maps_free(maps);
  device_unlock(device);
}

bool device_run(struct device *device, const struct construct *construct) {
  struct construct_event event;
  bool is_done = true;
  emit_construct_begin(&event, device, construct->kind, construct->nowait, construct->code);
  if (construct->kind == CONSTRUCT_TARGET)
    is_done = run(device, construct);
  else
    move_data(device, construct);
  emit_construct_end(&event);
  return is_done;
}

// ---- target data ----

// Tasks are tied to their threads, so the regions that a thread is in nest.
static _Thread_local struct map_list *innermost;

bool device_begin_data(struct device *device, const struct construct *construct) {
  struct construct_event event = {0};
  struct map_list *maps = NULL;
  if (device && !device->shares_memory) {
    emit_construct_begin(&event, device, CONSTRUCT_DATA, false, construct->code);
    maps = begin(device, construct);
  }
  guard_tls_access();
  if (!maps) {
    if (innermost)
      innermost->inner_hosts++;
    emit_construct_end(&event);
    return false;
  }
  maps->outer = innermost;
  innermost = maps;
  maps_enter(maps, construct, NULL);
  device_unlock(device);
  emit_construct_end(&event);
  for (const struct item *item = maps->items; item < maps->items + maps->count; item++)
    if (plain_kind(item->kind) == MAP_USE_DEVICE_PTR ||
        plain_kind(item->kind) == MAP_USE_DEVICE_PTR_IF_PRESENT)
      construct->addresses[item->index] = (void *)item->translated;
  return true;
}

bool device_end_data(const void *code) {
  guard_tls_access();
  struct map_list *maps = innermost;
  if (!maps)
    return false;
  if (maps->inner_hosts) {
    maps->inner_hosts--;
    return false;
  }
  innermost = maps->outer;
  struct construct_event event;
  emit_construct_begin(&event, maps->device, CONSTRUCT_EXIT, false, code);
  end(maps);
  emit_construct_end(&event);
  return true;
}
