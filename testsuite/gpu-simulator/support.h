// What every part of the simulator uses: settings, the log, lists and seeded choices.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, position + 1)))

// Huge as an integer, a float and a double, so that it spoils a sum; and no valid address.
#define POISON 0x7f7f7f7f7f7f7f7full

extern struct settings {
  uint64_t seed, memory;
  int devices, multiprocessors;
  bool shared_memory;
} settings;

// Returns false, after a message, if a variable has a bad value.
bool read_settings(void);
PRINTF_LIKE(1) void log_event(const char *format, ...);
PRINTF_LIKE(1) void report(const char *format, ...);

// Zeroed, and aligned for vectors. Stops the program if the host has no memory.
void *allocate(size_t size);

#define LIST(type)                                                                                 \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count;                                                                                  \
  }
#define APPEND(list, ...)                                                                          \
  ((list).items = with_room((list).items, (list).count, sizeof *(list).items),                     \
   (list).items[(list).count++] = (__VA_ARGS__))
#define FOR_EACH(item, list)                                                                       \
  for (__typeof__(*(list).items) *item = (list).items; item != (list).items + (list).count; item++)

void *with_room(void *items, size_t count, size_t size);

uint64_t nanoseconds(void);

static inline uint64_t round_up(uint64_t value, uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

// A number below `bound`, from a linear congruential sequence whose output is mixed.
static inline uint32_t random_below(uint64_t *state, uint32_t bound) {
  *state = *state * 6364136223846793005ull + 1442695040888963407ull;
  uint64_t mixed = (*state ^ *state >> 29) * 0x9e3779b97f4a7c15ull;
  return (mixed >> 32) * bound >> 32;
}
