// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the files of the device layer share. All of it needs the device's lock, unless it says not.
#ifndef OMP_LITE_DEVICE_INTERNAL_H
#define OMP_LITE_DEVICE_INTERNAL_H

#include "device/observer.h"
#include "device/ompt.h"

// OpenMP 5.1 lets a pointer to what is not mapped keep its value. Before, and up to GCC 13, it
// became null.
#define UNMAPPED_POINTERS_SURVIVE (__GNUC__ >= 14)

// ---- devices.c ----

// Stops all use of the devices, so that exit handlers do not wait for a lock that we hold.
void devices_stop(void);
#define device_fatal(...) (devices_stop(), fatal(__VA_ARGS__))
// For GOMP_DEBUG, and for the message that a device is missing.
__attribute__((format(printf, 1, 2))) void note_missing_devices(const char *format, ...);

struct description {
  char text[256];
};

static inline struct description describe(struct origin origin) {
  struct description description;
  describe_origin(origin, description.text, sizeof description.text);
  return description;
}

// ---- plugins.c. No lock. ----

// Returns NULL, having noted why, if the plugin for this type of image cannot be used.
const struct backend *plugin_load(int type);

// ---- images.c. These take the device's lock themselves. ----

enum {
  REQUIRES_SHARED_MEMORY = 0x20,
  REQUIRES_REVERSE_OFFLOAD = 0x80,
  REQUIRES_NOTHING = 0x200, // But that no other file requires anything.
  REQUIRES_SELF_MAPS = 0x400,
};

extern atomic_uint images_registered;

// A bit for each type of image, and what they require of a device.
unsigned images_types(unsigned *requirements);
void images_load(struct device *device);
void images_in_child_of_fork(void);

// ---- memory.c ----

// Device memory that mappings and constructs share.
struct block {
  uintptr_t start;
  size_t size;
  unsigned users;
  struct block *next;
};

// It has one user, and room for `size` bytes from its first address that has `alignment`. If the
// device has no room the program ends, naming `origin`.
struct block *block_take(struct device *device, size_t size, size_t alignment,
                         struct origin origin);
void block_drop(struct device *device, struct block *block);
// As the back end's, but it empties the pool rather than fail.
void *pool_allocate(struct device *device, size_t size);
void pool_trim(struct device *device);

// ---- transfer.c ----

// While device memory is staged, transfers within it only touch a copy on the host.
void stage_for_writing(struct device *device, uintptr_t start, size_t size);
void stage_for_reading(struct device *device, uintptr_t start, size_t size, struct origin origin);
// Sends what was written, all at once.
void unstage(struct device *device, struct origin origin);
// One call of the back end. `bytes` is the host's end of it, or the source within the device.
bool transfer_now(struct device *device, const struct transfer *transfer, void *bytes);
// The same through the stage. A failure ends the program.
void transfer_bytes(struct device *device, struct transfer transfer, void *bytes);
// Copies part of a mapping, except for the pointers that are attached in it.
void copy_mapped(struct device *device, bool to_device, struct mapping *mapping, uintptr_t start,
                 uintptr_t end, struct origin origin);
// Sets the device's copy of the pointer at `host`.
void write_pointer(struct device *device, struct mapping *mapping, uintptr_t host, uintptr_t value,
                   struct origin origin);

// ---- table.c ----

// The mappings that come and go together: one, or the members of a structure.
struct group {
  size_t references; // OpenMP's count. At 0 its mappings leave the table.
  size_t pins;       // Entries of open constructs that point to it, and 1 while it is in the table.
  uint64_t born, counted; // Values of `step`. A construct changes the count only once.
  bool is_listed;
  struct block *block;
  size_t count;
  struct mapping members[];
};

// A pointer in a mapping that has a device address on the device.
struct attachment {
  struct range range;
  uintptr_t value;
  size_t count; // Of attach entries. A descriptor's pointer has none, and is never detached.
};

static inline uintptr_t translate(const struct mapping *mapping, uintptr_t host) {
  return mapping->device_start + (host - mapping->start);
}

static inline struct mapping *as_mapping(struct range *range) {
  return (struct mapping *)range;
}

static inline struct attachment *attachment_in(struct device *device, uintptr_t start,
                                               uintptr_t end) {
  return (struct attachment *)ranges_overlapping(device->attachments, start, end);
}

static inline struct mapping *mapping_in(struct device *device, uintptr_t start, uintptr_t end) {
  return as_mapping(ranges_overlapping(device->mappings, start, end));
}

static inline struct mapping *link_in(struct device *device, uintptr_t start, uintptr_t end) {
  return as_mapping(ranges_overlapping(device->links, start, end));
}

// Whether the construct at hand has made it.
static inline bool is_new(const struct device *device, const struct mapping *mapping) {
  return mapping->group->born == device->step && mapping->lifetime == COUNTED;
}

// It has one reference, and takes over a use of `block`, which may be NULL.
struct group *group_create(struct device *device, size_t capacity, struct block *block);
// Puts a copy of `mapping` in the group and in the table.
struct mapping *group_add(struct device *device, struct group *group, struct mapping mapping);
// Takes it out of the table. It lasts until the last pin goes.
void group_remove(struct device *device, struct group *group, struct origin by);
void group_unpin(struct device *device, struct group *group);
// The record for the pointer at `host`, made if need be.
struct attachment *attachment_make(struct device *device, uintptr_t host);
void attachment_remove(struct device *device, struct attachment *attachment);

// ---- enter.c and leave.c ----

// An entry of a construct, or one value of its iterators.
struct item {
  uintptr_t host;
  size_t size, index;
  unsigned kind;           // With its alignment.
  struct mapping *mapping; // The item pins its group.
  struct block *own_block; // Of firstprivate data.
  uintptr_t translated;
};

// A construct's map list, and all that it holds on the device from its start to its end.
struct map_list {
  struct device *device;
  struct origin origin;
  struct block *packed; // One block for its arguments and its small data.
  uintptr_t arguments;
  struct map_list *outer; // Of a thread's `target data` regions.
  unsigned inner_hosts;   // How many of them inside this one are on the host.
  size_t count;
  struct item items[];
};

static inline struct origin origin_of(const struct map_list *maps, const struct item *item) {
  return (struct origin){maps->origin.names, maps->origin.code, item->index};
}

// For `target`, `translated` gets a copy of the region's arguments.
void maps_enter(struct map_list *maps, const struct construct *construct, void **translated);
// Gives an item its mapping, which gets a reference unless the construct has one already.
void maps_hold(struct map_list *maps, struct item *item, struct mapping *mapping);
// The end of `target` or `target data`.
void maps_leave(struct map_list *maps);
void maps_exit_data(struct map_list *maps);
void maps_update(struct map_list *maps);
// Lets go of what it has pinned, and frees it.
void maps_free(struct map_list *maps);
_Noreturn void fail_overlapping(const struct map_list *maps, const struct item *item,
                                const struct mapping *mapping);
_Noreturn void fail_absent(const struct map_list *maps, const struct item *item);

// ---- pointers.c ----

// Once all of a construct's data is mapped: sets pointers, and looks addresses up.
void maps_set_pointers(struct map_list *maps);
// `host` as the mapping at or just before `inside` translates it; unchanged if there is none.
uintptr_t translate_if_mapped(struct device *device, uintptr_t host, uintptr_t inside);
// Undoes an attach entry.
void detach_pointer(struct map_list *maps, const struct item *item);

static inline uintptr_t pointer_at(uintptr_t host) {
  uintptr_t value;
  memcpy(&value, (const void *)host, sizeof value);
  return value;
}

// Whether `item` is one of the pointers that follow a descriptor and lie in it.
static inline bool is_in_descriptor(const struct item *descriptor, const struct item *item) {
  return descriptor && is_pointer_kind(plain_kind(item->kind)) &&
         item->host - descriptor->host < descriptor->size;
}

// ---- launch.c. No lock. ----

void launch(struct device *device, const struct construct *construct, void *function,
            void *arguments);

#endif
