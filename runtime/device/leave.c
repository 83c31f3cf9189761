// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The end of `target` and `target data`, `target exit data` and `target update`.
#include "device/internal.h"

#define EACH_ITEM(item, maps)                                                                      \
  struct item *item = (maps)->items;                                                               \
  (item) < (maps)->items + (maps)->count;                                                          \
  (item)++

// Another construct may have deleted the mapping that an item had.
static bool has_mapping(const struct item *item) {
  return item->mapping && item->mapping->group->is_listed;
}

static bool has_reference(const struct item *item) {
  return has_mapping(item) && !is_attach_kind(plain_kind(item->kind)) &&
         item->mapping->lifetime == COUNTED;
}

static void drop_reference(struct device *device, const struct item *item) {
  struct group *group = item->mapping->group;
  enum map_kind kind = plain_kind(item->kind);
  ASSERT(group->references > 0 || group->counted == device->step);
  if (kind == MAP_DELETE || kind == MAP_DELETE_EMPTY_SECTION)
    group->references = 0;
  else if (group->counted != device->step)
    group->references--;
  group->counted = device->step;
}

// The part of an item that is to be copied back. It may be empty.
static struct address_range results_of(const struct item *item) {
  enum map_kind kind = plain_kind(item->kind);
  if (!has_mapping(item) || !copies_from(kind) ||
      (item->mapping->group->references && !is_always(kind)))
    return (struct address_range){0, 0};
  return (struct address_range){MAX(item->host, item->mapping->start),
                                MIN(item->host + item->size, item->mapping->end)};
}

// Fetches at once all the results that are in the packed block, if there are several.
static void stage_results(struct map_list *maps) {
  struct address_range all = {UINTPTR_MAX, 0};
  unsigned count = 0;
  for (EACH_ITEM(item, maps)) {
    struct address_range results = results_of(item);
    if (results.start < results.end && item->mapping->group->block == maps->packed) {
      all.start = MIN(all.start, translate(item->mapping, results.start));
      all.end = MAX(all.end, translate(item->mapping, results.end));
      count++;
    }
  }
  if (count > 1 && maps->packed)
    stage_for_reading(maps->device, all.start, all.end - all.start, maps->origin);
}

// Pointers are detached after the copying, which therefore leaves the host's values alone.
void maps_leave(struct map_list *maps) {
  struct device *device = maps->device;
  device->step++;
  for (EACH_ITEM(item, maps))
    if (has_reference(item))
      drop_reference(device, item);
  stage_results(maps);
  for (EACH_ITEM(item, maps)) {
    struct address_range results = results_of(item);
    if (results.start < results.end)
      copy_mapped(device, false, item->mapping, results.start, results.end, origin_of(maps, item));
  }
  unstage(device, maps->origin);
  for (EACH_ITEM(item, maps))
    if (has_mapping(item) && is_attach_kind(plain_kind(item->kind)))
      detach_pointer(maps, item);
  for (EACH_ITEM(item, maps))
    if (has_reference(item) && !item->mapping->group->references)
      group_remove(device, item->mapping->group, origin_of(maps, item));
}

static struct mapping *find_named(const struct map_list *maps, const struct item *item) {
  struct mapping *mapping = mapping_in(maps->device, item->host, item->host + item->size);
  if (!mapping && must_be_present(plain_kind(item->kind)))
    fail_absent(maps, item);
  if (!mapping && item->host)
    OBSERVE(maps->device, absent, origin_of(maps, item));
  return mapping;
}

void maps_exit_data(struct map_list *maps) {
  for (EACH_ITEM(item, maps)) {
    enum map_kind kind = plain_kind(item->kind);
    if (kind == MAP_DETACH || kind == MAP_EMPTY_SECTION || kind == MAP_DELETE_EMPTY_SECTION)
      item->mapping = mapping_at(maps->device, item->host);
    else if (item->host && item->size && !has_bias(kind) && kind != MAP_STRUCT)
      item->mapping = find_named(maps, item);
    if (item->mapping)
      item->mapping->group->pins++;
  }
  maps_leave(maps);
}

void maps_update(struct map_list *maps) {
  for (EACH_ITEM(item, maps)) {
    enum map_kind kind = plain_kind(item->kind);
    if (!item->host || !item->size || has_bias(kind))
      continue;
    struct mapping *mapping = find_named(maps, item);
    uintptr_t end = item->host + item->size;
    if (mapping && (item->host < mapping->start || end > mapping->end))
      fail_overlapping(maps, item, mapping);
    if (mapping)
      copy_mapped(maps->device, copies_to(kind), mapping, item->host, end, origin_of(maps, item));
  }
}

void maps_free(struct map_list *maps) {
  for (EACH_ITEM(item, maps)) {
    if (item->mapping)
      group_unpin(maps->device, item->mapping->group);
    if (item->own_block)
      block_drop(maps->device, item->own_block);
  }
  if (maps->packed)
    block_drop(maps->device, maps->packed);
  free(maps);
}
