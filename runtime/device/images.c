// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Device code. Each program or library registers an image for each type of device as it is loaded,
// with a table of its regions and `declare target` variables. A device loads the images at its next
// use, and the back end answers with their device addresses in the same order.
#include "device/internal.h"

// As GCC's crtoffloadtable.o lays it out. The last pair is there from version 3.
struct host_table {
  const uintptr_t *functions, *functions_end;
  const struct host_variable {
    uintptr_t address;
    size_t size; // With LINK_BIT.
  } * variables, *variables_end;
  uint64_t *indirect, *indirect_end;
};

#define LINK_BIT ((size_t)1 << 63)

struct image {
  struct image *next;
  const struct host_table *table;
  const void *registered, *data;
  unsigned version, requirements;
  unsigned serial; // Its place in the order of registration, from 1.
  int type;
};

atomic_uint images_registered;

// Registering happens under the loader's lock, which a back end may want while we hold ours. So new
// images wait in a list that needs none.
static _Atomic(struct image *) arrivals;
static struct mutex images_lock;
static struct image *images; // The oldest first.
static unsigned last_serial;

static unsigned interface_version(const struct image *image) {
  return image->version >> 16;
}

void image_register(unsigned version, const void *table, int type, const void *data) {
  struct image *image = allocate(sizeof *image, 1, "a device image");
  *image = (struct image){NULL, table, data, data, version, .type = type};
  if (interface_version(image) >= 2) {
    image->requirements = *(const uintptr_t *)data;
    image->data = (const uintptr_t *)data + 1;
  }
  image->next = load_relaxed(&arrivals);
  while (!atomic_compare_exchange_weak(&arrivals, &image->next, image)) {
  }
  atomic_fetch_add(&images_registered, 1);
}

static void lock_images(void) {
  mutex_lock(&images_lock);
  struct image **end = &images;
  while (*end)
    end = &(*end)->next;
  for (struct image *image = atomic_exchange(&arrivals, NULL), *next; image; image = next) {
    next = image->next;
    image->next = *end;
    *end = image;
  }
  for (struct image *image = *end; image; image = image->next)
    image->serial = ++last_serial;
}

void images_in_child_of_fork(void) {
  images_lock = (struct mutex){MUTEX_FREE};
}

unsigned images_types(unsigned *requirements) {
  unsigned types = 0;
  *requirements = 0;
  lock_images();
  for (const struct image *image = images; image; image = image->next) {
    types |= 1U << (image->type & 31);
    *requirements |= image->requirements & ~REQUIRES_NOTHING;
  }
  mutex_unlock(&images_lock);
  return types;
}

// ---- Loading ----

static const char *image_name(const struct image *image) {
  const char *name = module_name(image->table);
  return *name ? name : "the program";
}

static void add_function(struct device *device, const struct image *image, uintptr_t host,
                         uintptr_t address) {
  if (ranges_overlapping(device->functions, host, host + 1))
    return;
  struct mapping *function = allocate(sizeof *function, 1, "a device function");
  *function = (struct mapping){
      .start = host, .end = host + 1, .device_start = address, .origin.code = image};
  ranges_insert(&device->functions, &function->range);
}

static void write_variable(struct device *device, uintptr_t address, void *value, size_t size) {
  if (!device->backend->host2dev(device->ordinal, (void *)address, value, size))
    device_fatal("could not set up the code on device %d", device->number);
}

static void add_variable(struct device *device, const struct image *image,
                         struct host_variable host, struct address_range copy) {
  bool is_link = host.size & LINK_BIT;
  if (!is_link && host.size != copy.end - copy.start)
    device_fatal("the declare target variable at %p in %s has %zu bytes, but %zu on device %d",
                 (void *)host.address, image_name(image), host.size,
                 (size_t)(copy.end - copy.start), device->number);
  if (is_link && device->shares_memory)
    write_variable(device, copy.start, &host.address, sizeof host.address);
  declare_variable(device, host.address, host.size & ~LINK_BIT, copy.start,
                   is_link ? LINK : DECLARED);
}

// The device's libgomp has a variable with the first of these in GCC 12, and all of them since.
static void set_controls(struct device *device, struct address_range variable) {
  const struct settings *own = device->settings;
  int icvs[] = {device->number, MAX(own->initial.default_device, 0), (int)own->teams,
                (int)own->teams_thread_limit};
  if (variable.start)
    write_variable(device, variable.start, icvs, MIN(variable.end - variable.start, sizeof icvs));
}

static void check_image(const struct device *device, const struct image *image) {
  if (interface_version(image) > device->backend->version)
    device_fatal("%s was compiled by a newer GCC than that of libgomp-plugin-%s.so.1: its device "
                 "code has version %u, and the plugin loads up to %u",
                 image_name(image), device->backend->name, interface_version(image),
                 device->backend->version);
  if (image->requirements & REQUIRES_REVERSE_OFFLOAD ||
      (image->requirements & (REQUIRES_SHARED_MEMORY | REQUIRES_SELF_MAPS) &&
       !device->shares_memory))
    device_fatal("device %d is already in use, and does not meet the requires directives of %s",
                 device->number, image_name(image));
}

static void load(struct device *device, const struct image *image) {
  check_image(device, image);
  const struct host_table *table = image->table;
  size_t functions = table->functions_end - table->functions;
  size_t both = functions + (table->variables_end - table->variables);
  bool has_indirect = interface_version(image) >= 3 && table->indirect != table->indirect_end;
  struct address_range *addresses = NULL;
  int count = device->backend->load_image(device->ordinal, image->version, image->data, &addresses,
                                          NULL, has_indirect ? table->indirect : NULL);
  if (count < 0)
    device_fatal("device %d (%s) could not load the code of %s; OMP_TARGET_OFFLOAD=disabled runs "
                 "it on the host",
                 device->number, device->backend->name, image_name(image));
  if ((size_t)count != both && (size_t)count != both + 1)
    device_fatal("%s has %zu regions and declare target variables, but its code for device %d has "
                 "%d: were all of its files compiled with the same -foffload?",
                 image_name(image), both, device->number, count - 1);
  for (size_t i = 0; i < both; i++)
    if (i < functions)
      add_function(device, image, table->functions[i], addresses[i].start);
    else
      add_variable(device, image, table->variables[i - functions], addresses[i]);
  if ((size_t)count > both)
    set_controls(device, addresses[both]);
  free(addresses);
  emit_image(device, module_name(table), image->data, image->serial);
}

static bool suits(const struct image *image, const struct device *device) {
  return device->backend->load_image && image->type == device->backend->type;
}

void images_load(struct device *device) {
  lock_images();
  if (device_lock(device)) {
    for (const struct image *image = images; image; image = image->next)
      if (image->serial > load_relaxed(&device->images_seen) && suits(image, device))
        load(device, image);
    store_release(&device->images_seen, last_serial);
    device_unlock(device);
  }
  mutex_unlock(&images_lock);
}

// ---- Unloading ----

// A variable that two modules define is the first one's, and stays when the second goes.
static void unload(struct device *device, const struct image *image) {
  const struct host_table *table = image->table;
  for (const uintptr_t *host = table->functions; host < table->functions_end; host++) {
    struct mapping *function = as_mapping(ranges_overlapping(device->functions, *host, *host + 1));
    if (function && function->origin.code == image) {
      ranges_remove(&device->functions, &function->range);
      free(function);
    }
  }
  for (const struct host_variable *host = table->variables; host < table->variables_end; host++)
    if (module_at((const void *)host->address).dynamic == module_at(table).dynamic)
      forget_variable(device, host->address);
  // This binds the thread to an NVIDIA GPU, which unloading needs but does not do.
  void *scrap = device->backend->alloc(device->ordinal, 1);
  if (scrap)
    device->backend->free(device->ordinal, scrap);
  emit_image(device, NULL, image->data, image->serial);
  if (!device->backend->unload_image(device->ordinal, image->version, image->data))
    warn("device %d could not unload the code of %s", device->number, image_name(image));
}

// After a fatal error this thread may hold the lock, and the devices have no more use for images.
void image_unregister(const void *data) {
  struct device *device = device_if_found(0);
  if (device && atomic_load(&device->state) >= DEVICE_STOPPED)
    return;
  lock_images();
  struct image **link = &images;
  while (*link && (*link)->registered != data)
    link = &(*link)->next;
  struct image *image = *link;
  for (int i = 0; image && (device = device_if_found(i)); i++)
    if (suits(image, device) && image->serial <= load_relaxed(&device->images_seen) &&
        device_lock(device)) {
      unload(device, image);
      device_unlock(device);
    }
  if (image)
    *link = image->next;
  free(image);
  mutex_unlock(&images_lock);
}
