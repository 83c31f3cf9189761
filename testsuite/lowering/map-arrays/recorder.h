// Stands in for the runtime's target entry points and keeps the last call's map arrays, which a
// host-only run would otherwise never look at. The regions themselves are not run.

#ifndef RECORDER_H
#define RECORDER_H

#include <stddef.h>

#include "../check.h"

// The low byte of a kind in libgomp's ABI. The high byte is the logarithm of the alignment.
enum {
  ALLOC = 0x00,
  TO = 0x01,
  FROM = 0x02,
  TOFROM = 0x03,
  PRESENT = 0x06,
  DELETE = 0x07,
  FIRSTPRIVATE = 0x0c,
  FIRSTPRIVATE_INT = 0x0d,
  USE_DEVICE_PTR = 0x0e,
  ZERO_LENGTH_SECTION = 0x0f,
  ALWAYS = 0x10,
  RELEASE = 0x17,
  STRUCT = 0x1c,
  ATTACH = 0x50,
  DETACH = 0x51,
  IMPLICIT = 0x60,
  ALWAYS_PRESENT = 0x94,
  SITE = 0xff0f, // A whole kind, and ours: the names for messages.
};

enum { DEFAULT_DEVICE = -1, HOST_FALLBACK = -2, NOWAIT_FLAG = 1, EXIT_DATA_FLAG = 2 };

enum entry_point { REGION, DATA, UPDATE, ENTER_OR_EXIT };

static struct {
  enum entry_point entry_point;
  int device, count, open_data_regions;
  unsigned flags;
  struct {
    void *address;
    size_t size;
    unsigned short kind;
  } entries[32];
} last;

static inline void add_entry(void *address, size_t size, unsigned short kind) {
  CHECK(last.count < 32);
  last.entries[last.count].address = address;
  last.entries[last.count].size = size;
  last.entries[last.count++].kind = kind;
}

static inline void record(enum entry_point entry_point, int device, size_t count, void **addresses,
                          const size_t *sizes, const unsigned short *kinds, unsigned flags) {
  last.entry_point = entry_point, last.device = device, last.count = 0, last.flags = flags;
  for (size_t i = 0; i < count; i++) {
    // An entry for a clause with iterators points to a count, and then addresses and sizes.
    void **repeats = sizes[i] == (size_t)-1 ? (void **)addresses[i] : NULL;
    if (!repeats && kinds[i] != SITE)
      add_entry(addresses[i], sizes[i], kinds[i]);
    for (size_t k = 0; repeats && k < (size_t)repeats[0]; k++)
      add_entry(repeats[1 + 2 * k], (size_t)repeats[2 + 2 * k], kinds[i]);
  }
}

// Returns the index of the last call's entry with these values, or -1.
static inline int find_entry(const void *address, size_t size, int kind) {
  for (int i = 0; i < last.count; i++)
    if (last.entries[i].address == address && last.entries[i].size == size &&
        (last.entries[i].kind & 0xff) == kind)
      return i;
  return -1;
}

static inline bool has_entry(const void *address, size_t size, int kind) {
  return find_entry(address, size, kind) >= 0;
}

#ifdef __cplusplus
extern "C" {
#endif

void GOMP_target_ext(int device, void (*region)(void *), size_t count, void **addresses,
                     size_t *sizes, unsigned short *kinds, unsigned flags, void **depend,
                     void **arguments) {
  CHECK(region && !depend && arguments);
  record(REGION, device, count, addresses, sizes, kinds, flags);
}

void GOMP_target_data_ext(int device, size_t count, void **addresses, size_t *sizes,
                          unsigned short *kinds) {
  record(DATA, device, count, addresses, sizes, kinds, 0);
  last.open_data_regions++;
}

void GOMP_target_end_data(void) {
  last.open_data_regions--;
}

#define STANDALONE(name, entry_point)                                                              \
  void name(int device, size_t count, void **addresses, size_t *sizes, unsigned short *kinds,      \
            unsigned flags, void **depend) {                                                       \
    CHECK(!depend);                                                                                \
    record(entry_point, device, count, addresses, sizes, kinds, flags);                            \
  }

STANDALONE(GOMP_target_update_ext, UPDATE)
STANDALONE(GOMP_target_enter_exit_data, ENTER_OR_EXIT)

#ifdef __cplusplus
}
#endif

#endif
