// Device addresses are in a range that the host cannot touch, and the bytes are kept elsewhere.
// Addresses are not used again until that range runs out, so a stale pointer stays invalid.
#include "machine/memory.h"

#include <stdio.h>
#include <sys/mman.h>

enum { GAP = 4096, PAGE = 4096, LARGE = 128 << 10, WIDEST_ACCESS = 32 };

// Sorted by address.
static LIST(struct allocation) live;
static struct allocation released[1024];
static size_t releases;
static uint64_t range_start, range_end, cursor;
static uint64_t used[16];

const char *name_of_kind(enum memory_kind kind) {
  static const char *const names[] = {"device",  "variable", "constant",  "heap",
                                      "managed", "pinned",   "registered"};
  return names[kind];
}

bool is_device_address(uint64_t address) {
  return address >= range_start && address < range_end;
}

uint64_t free_device_memory(int device) {
  return settings.memory - used[device];
}

static void *map(uint64_t size, int protection) {
  void *start = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

static void reserve_range(void) {
  for (uint64_t size = 1ull << 39; !range_start && size >= LARGE; size /= 2) {
    cursor = range_start = (uint64_t)map(size, PROT_NONE);
    range_end = range_start ? range_start + size : 0;
  }
}

// The number of allocations that start at or below the address.
static size_t count_up_to(uint64_t address) {
  size_t low = 0, high = live.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (live.items[middle].start <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool holds(const struct allocation *allocation, uint64_t address) {
  return address - allocation->start < allocation->size;
}

const struct allocation *find_allocation(uint64_t address, uint32_t *hint) {
  if (hint && *hint < live.count && holds(&live.items[*hint], address))
    return &live.items[*hint];
  size_t count = count_up_to(address);
  if (!count || !holds(&live.items[count - 1], address))
    return NULL;
  if (hint)
    *hint = count - 1;
  return &live.items[count - 1];
}

static const struct allocation *overlapping(uint64_t start, uint64_t size) {
  size_t count = count_up_to(start + size - 1);
  const struct allocation *last = count ? &live.items[count - 1] : NULL;
  return last && last->start + last->size > start ? last : NULL;
}

static uint64_t find_addresses(uint64_t size, uint64_t align) {
  reserve_range();
  for (int laps = 0; laps < 2;) {
    uint64_t start = round_up(cursor + GAP, align);
    const struct allocation *obstacle = overlapping(start - GAP, size + 2 * GAP);
    if (start + size + GAP > range_end) {
      cursor = range_start, laps++;
    } else if (obstacle) {
      cursor = obstacle->start + obstacle->size;
    } else {
      cursor = start + size;
      return start;
    }
  }
  return 0;
}

static const struct allocation *insert(struct allocation allocation) {
  size_t at = count_up_to(allocation.start);
  APPEND(live, allocation);
  memmove(&live.items[at + 1], &live.items[at], (live.count - 1 - at) * sizeof allocation);
  live.items[at] = allocation;
  return &live.items[at];
}

static bool is_mapped(enum memory_kind kind, uint64_t size) {
  return host_can_reach(kind) || size >= LARGE;
}

// Variables count for nothing, so that a test can leave a device any amount of memory.
static uint64_t *account_for(struct gpu *gpu, enum memory_kind kind) {
  return kind == DEVICE ? &used[gpu->device] : kind == HEAP ? &gpu->heap_used : NULL;
}

static void release_bytes(const struct allocation *allocation) {
  if (is_mapped(allocation->kind, allocation->size))
    munmap(allocation->place.bytes, allocation->size + WIDEST_ACCESS);
  else
    free(allocation->place.bytes);
}

const struct allocation *new_allocation(struct gpu *gpu, enum memory_kind kind, uint64_t size,
                                        uint64_t align) {
  uint64_t *account = account_for(gpu, kind),
           limit = kind == HEAP ? gpu->heap_limit : settings.memory;
  if (size >> 40 || (account && *account + round_up(size, 16) > limit))
    return NULL;
  char *bytes = is_mapped(kind, size) ? map(size + WIDEST_ACCESS, PROT_READ | PROT_WRITE)
                                      : calloc(1, size + WIDEST_ACCESS);
  if (!bytes)
    return NULL;
  struct allocation allocation = {0, size, {bytes, account ? POISON : 0}, kind, gpu};
  allocation.start = host_can_reach(kind) ? (uint64_t)bytes : find_addresses(size, align);
  if (!allocation.start) {
    release_bytes(&allocation);
    return NULL;
  }
  if (account)
    *account += round_up(size, 16);
  return insert(allocation);
}

const struct allocation *register_host_memory(struct gpu *gpu, void *start, uint64_t size) {
  if (overlapping((uint64_t)start, size))
    return NULL;
  return insert((struct allocation){(uint64_t)start, size, {start, 0}, REGISTERED, gpu});
}

void release_allocation(const struct allocation *allocation) {
  uint64_t *account = account_for(allocation->owner, allocation->kind);
  if (account)
    *account -= round_up(allocation->size, 16);
  if (allocation->kind != REGISTERED)
    release_bytes(allocation);
  released[releases++ % COUNT(released)] = *allocation;
  size_t at = allocation - live.items;
  memmove(&live.items[at], &live.items[at + 1], (--live.count - at) * sizeof *allocation);
}

void release_allocations_of(const struct gpu *gpu) {
  for (size_t i = live.count; i--;)
    if (live.items[i].owner == gpu)
      release_allocation(&live.items[i]);
}

void describe_stray_address(uint64_t address, char *text, size_t size) {
  const struct allocation *near = overlapping(address - GAP / 2, GAP);
  const char *state = "out of bounds";
  for (size_t i = 0; i < COUNT(released) && !(near && holds(near, address)); i++)
    if (holds(&released[i], address))
      near = &released[i], state = "freed";
  if (near)
    snprintf(text, size, "%s: at offset %ld of %lu bytes of %s memory", state,
             (int64_t)(address - near->start), near->size, name_of_kind(near->kind));
  else if (is_device_address(address))
    snprintf(text, size, "out of bounds: in no allocation");
  else if (address < PAGE)
    snprintf(text, size, "a null pointer");
  else if (address >> 47)
    snprintf(text, size, address >> 32 == POISON >> 32 ? "an uninitialised pointer" : "no address");
  else
    snprintf(text, size, "a host address that is neither pinned nor managed");
}

void copy_bytes(struct place to, struct place from, size_t size) {
  char key = to.key ^ from.key;
  if (!key)
    memmove(to.bytes, from.bytes, size);
  else
    for (size_t i = 0; i < size; i++)
      to.bytes[i] = from.bytes[i] ^ key;
}
