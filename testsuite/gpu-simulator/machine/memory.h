// Global memory: every allocation that a kernel can reach, on a device or on the host.
#pragma once

#include "support.h"

enum memory_kind { DEVICE, VARIABLE, CONSTANT, HEAP, MANAGED, PINNED, REGISTERED };

// Memory as the host reaches it. Each byte is stored exclusive-ored with the key's, so that pages
// that nothing has touched, and that cost nothing, read as poison.
struct place {
  char *bytes;
  uint64_t key;
};

struct allocation {
  uint64_t start, size;
  struct place place;
  enum memory_kind kind;
  struct gpu *owner;
};

// The part of a context that kernels know.
struct gpu {
  int device;
  uint64_t stack_limit, heap_limit, heap_used;
  // The first fault, as a CUresult. It is permanent.
  int error;
};

static inline bool host_can_reach(enum memory_kind kind) {
  return kind >= MANAGED;
}

// These return NULL on failure. What they return is good until the next allocation or release.
const struct allocation *new_allocation(struct gpu *, enum memory_kind, uint64_t size,
                                        uint64_t align);
const struct allocation *register_host_memory(struct gpu *, void *start, uint64_t size);
// `hint` may be NULL. It speeds up the next search for the same allocation.
const struct allocation *find_allocation(uint64_t address, uint32_t *hint);

void release_allocation(const struct allocation *);
void release_allocations_of(const struct gpu *);
uint64_t free_device_memory(int device);

// Whether the address is in the range kept for devices, allocated or not.
bool is_device_address(uint64_t address);
const char *name_of_kind(enum memory_kind);
// Says where an address is that no allocation holds all of an access to.
void describe_stray_address(uint64_t address, char *text, size_t size);

void copy_bytes(struct place to, struct place from, size_t size);

static inline struct place place_at(struct place place, uint64_t offset) {
  return (struct place){place.bytes + offset, place.key};
}

static inline uint64_t read_place(struct place place, size_t size) {
  const void *at = place.bytes;
  uint64_t value = size == 8   ? *(const uint64_t *)at
                   : size == 4 ? *(const uint32_t *)at
                   : size == 2 ? *(const uint16_t *)at
                               : *(const uint8_t *)at;
  return (value ^ place.key) & UINT64_MAX >> (64 - 8 * size);
}

static inline void write_place(struct place place, size_t size, uint64_t value) {
  value ^= place.key;
  switch (size) {
  case 1: *(uint8_t *)place.bytes = value; break;
  case 2: *(uint16_t *)place.bytes = value; break;
  case 4: *(uint32_t *)place.bytes = value; break;
  default: *(uint64_t *)place.bytes = value;
  }
}
