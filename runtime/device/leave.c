// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The end of `target` and `target data`, `target exit data` and `target update`.
#include "device/internal.h"

// Another construct may have deleted the mapping that an item had.
static bool has_mapping(const struct item *item) {
  return item->mapping && item->mapping->group->is_listed;
}

static bool has_reference(const struct item *item) {
  return has_mapping(item) && !is_attach_kind(plain_kind(item->kind)) &&
         !is_component_holder(item) && item->mapping->lifetime == COUNTED;
}

static void drop_dynamic_references(const struct item *item) {
  struct group *group = item->mapping->group;
  size_t dropped = item->is_final ? group->dynamic : MIN(group->dynamic, 1);
  group->dynamic -= dropped;
  group->references -= dropped;
}

static void drop_reference(const struct map_list *maps, const struct item *item) {
  if (is_openacc(maps) && maps->kind == CONSTRUCT_EXIT)
    return drop_dynamic_references(item);
  struct device *device = maps->device;
  struct group *group = item->mapping->group;
  enum map_kind kind = plain_kind(item->kind);
  if (maps->kind == CONSTRUCT_EXIT && group->counted != device->step && group->dynamic)
    group->dynamic--;
  ASSERT(group->references > 0 || group->counted == device->step);
  if (kind == MAP_DELETE || kind == MAP_DELETE_EMPTY_SECTION)
    group->references = 0;
  else if (group->counted != device->step)
    group->references--;
  group->dynamic = MIN(group->dynamic, group->references);
  group->counted = device->step;
}

// The part of an item that is copied back if its mapping goes. It may be empty.
static struct address_range possible_results_of(const struct item *item) {
  if (!has_mapping(item) || !copies_from(plain_kind(item->kind)))
    return (struct address_range){0, 0};
  return (struct address_range){MAX(item->host, item->mapping->start),
                                MIN(item->host + item->size, item->mapping->end)};
}

// The part that is to be copied back now.
static struct address_range results_of(const struct item *item) {
  if (!item->mapping)
    return (struct address_range){0, 0};
  bool stays = item->mapping->group->references && !is_always(plain_kind(item->kind));
  return stays ? (struct address_range){0, 0} : possible_results_of(item);
}

// The span of the results that are in the packed block, and their number.
static unsigned span_results(const struct map_list *maps,
                             struct address_range (*results_of)(const struct item *),
                             struct address_range *all) {
  unsigned count = 0;
  *all = (struct address_range){0, 0};
  for (EACH_ITEM(item, maps)) {
    struct address_range results = results_of(item);
    if (item->mapping && results.start < results.end && maps->packed &&
        item->mapping->group->block == maps->packed) {
      uintptr_t start = translate(item->mapping, results.start);
      all->start = count++ ? MIN(all->start, start) : start;
      all->end = MAX(all->end, translate(item->mapping, results.end));
    }
  }
  return count;
}

struct address_range maps_packed_results(const struct map_list *maps) {
  struct address_range all;
  span_results(maps, possible_results_of, &all);
  return all;
}

// Fetches at once all the results that are in the packed block, if there are several.
static void stage_results(struct map_list *maps) {
  struct address_range all;
  if (maps->fetched_bytes && !maps->is_packed_shared)
    stage_fetched(maps->device, maps->fetched, maps->fetched_bytes);
  else if (span_results(maps, results_of, &all) > 1)
    stage_for_reading(maps->device, all.start, all.end - all.start, maps->origin);
}

// The region has run, so what it sent has arrived.
void maps_end_flight(struct map_list *maps) {
  for (EACH_ITEM(item, maps))
    if (item->mapping && item->is_in_flight)
      item->mapping->group->in_flight--;
  if (maps->packs_mappings)
    maps->packed->sender = NULL;
  if (maps->sent)
    maps->device->backend->streams->forget(maps->sent);
}

// They are often in a frame that will be gone before the region ends. And the next region, which
// brings its own, need not wait for them to go.
void maps_drop_descriptors(struct map_list *maps) {
  for (EACH_ITEM(item, maps)) {
    enum map_kind kind = plain_kind(item->kind);
    if ((kind == MAP_DESCRIPTOR || is_pointer_kind(kind)) && has_mapping(item) &&
        !is_component_holder(item) && is_new(maps->device, item->mapping) &&
        item->mapping->group->pins == 2 && !link_in(maps->device, item->host, item->host + 1))
      group_remove(maps->device, item->mapping->group, origin_of(maps, item));
  }
}

// Pointers are detached after the copying, which therefore leaves the host's values alone.
void maps_leave(struct map_list *maps) {
  struct device *device = maps->device;
  device->step++;
  for (EACH_ITEM(item, maps))
    if (has_reference(item))
      drop_reference(maps, item);
  if (!maps->is_queued)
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
  for (EACH_ITEM(item, maps))
    if (device->loose_pointers && plain_kind(item->kind) == MAP_DETACH)
      forget_loose_pointer(maps, item);
}

static struct mapping *find_named(const struct map_list *maps, const struct item *item) {
  struct mapping *mapping = mapping_in(maps->device, item->host, item->host + item->size);
  if (!mapping && must_be_present(plain_kind(item->kind)))
    fail_absent(maps, item);
  if (!mapping && item->host)
    OBSERVE(maps->device, absent, origin_of(maps, item));
  bool must_lie_inside = is_openacc(maps) || maps->kind == CONSTRUCT_UPDATE;
  if (mapping && must_lie_inside &&
      (item->host < mapping->start || item->host + item->size > mapping->end))
    fail_overlapping(maps, item, mapping);
  return mapping;
}

// A component may have been allocated or deallocated since its structure was mapped. Copying the
// structure back must not undo that.
static void renew_holder(const struct map_list *maps, const struct item *holder) {
  uintptr_t start = holder->host, end = start + holder->size;
  struct mapping *mapping = mapping_in(maps->device, start, end);
  const struct attachment *record = attachment_in(maps->device, start, start + 1);
  if (mapping && mapping->start <= start && end <= mapping->end && !(record && record->count))
    copy_mapped(maps->device, true, mapping, start, end, origin_of(maps, holder));
}

void maps_exit_data(struct map_list *maps) {
  for (EACH_ITEM(item, maps)) {
    enum map_kind kind = plain_kind(item->kind);
    if (is_component_holder(item))
      renew_holder(maps, item);
    else if (kind == MAP_DETACH || kind == MAP_EMPTY_SECTION || kind == MAP_DELETE_EMPTY_SECTION)
      item->mapping = mapping_at(maps->device, item->host);
    else if (item->host && item->size && !has_bias(kind) && kind != MAP_STRUCT)
      item->mapping = find_named(maps, item);
    if (item->mapping)
      item->mapping->group->pins++;
  }
  maps_leave(maps);
}

// In OpenACC, an update that names just an attached pointer gets the device's value of it.
static void fetch_word(const struct map_list *maps, const struct item *item) {
  transfer_bytes(maps->device,
                 (struct transfer){FROM_DEVICE, MOVES_DATA, item->mapping, item->host,
                                   translate(item->mapping, item->host), item->size,
                                   origin_of(maps, item)},
                 (void *)item->host);
}

void maps_update(struct map_list *maps) {
  maps->device->step++;
  for (EACH_ITEM(item, maps)) {
    enum map_kind kind = plain_kind(item->kind);
    if (is_openacc(maps) && kind == MAP_ALWAYS_POINTER && item > maps->items && item[-1].mapping &&
        copies_to(plain_kind(item[-1].kind)))
      update_pointer(maps, item);
    if (is_component_holder(item))
      renew_holder(maps, item);
    if (!item->host || !item->size || has_bias(kind) || is_component_holder(item))
      continue;
    struct mapping *mapping = find_named(maps, item);
    uintptr_t end = item->host + item->size;
    if (!mapping)
      continue;
    item->mapping = mapping;
    mapping->group->pins++;
    if (is_openacc(maps) && copies_from(kind) && item->size == sizeof(void *))
      fetch_word(maps, item);
    else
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
