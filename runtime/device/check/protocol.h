// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the host and the checking device's process say to each other.
//
// Requests go down one socket and are carried out in order, so most need no answer. The host
// chooses every address in the arena, and keeps every name. A region's end, or its failure, comes
// back as an event on a second socket, and what it prints comes through a pipe.
#ifndef OMP_LITE_CHECK_PROTOCOL_H
#define OMP_LITE_CHECK_PROTOCOL_H

#include <unistd.h>

#include "device/binary.h"
#include "device/device.h"

// Tells the runtime, as it is loaded, that this process is the device.
#define DEVICE_MARK "OMP_LITE_IS_CHECKING_DEVICE"
#define DEVICE_NAME "omp-lite-check"

// The device's descriptors. ERRORS becomes its stderr once it has started.
enum { REQUESTS_FD = 3, EVENTS_FD, OUTPUT_FD, ERRORS_FD, RUNTIME_FD, LINES = 3 };

// "Answers" means one word.
enum operation {
  RESERVE,   // Makes an arena of `size` bytes in place of the last. Answers with its address, or 0.
  USE_CPUS,  // A struct cpus follows.
  ALLOCATE,  // Poisons the block and its pages, and watches it.
  PROVIDE,   // Makes a range usable, and poisons it.
  POISON,    // Only poisons it.
  RELEASE,   // Undoes ALLOCATE.
  WRITE,     // The bytes follow. Here and for READ, a bad address ends the device.
  READ,      // The bytes come back.
  COMPARE,   // Answers whether regions have changed the block since the host last knew its bytes.
  CONFIRM,   // Answers whether the process has memory there.
  LOCATE,    // A path follows. Answers with that module's bias, or NO_MODULE.
  LOAD,      // The same, but loads it if need be. After NO_MODULE comes a REASON_SIZE message.
  SHARE,     // A path follows. Lets later modules use that one's symbols.
  UNLOAD,    // Undoes LOCATE or LOAD.
  RUN,       // A struct run follows.
  DUPLICATE, // Forks a device that serves the LINES descriptors which follow. Answers.
};

enum { REASON_SIZE = 512 };
#define NO_MODULE UINTPTR_MAX

struct request {
  size_t operation;
  uintptr_t address; // For a module, these two are where it lies in the host.
  size_t size;
  uintptr_t bias; // Of a module, in the host.
};

// Either side may set these, so they go out with each region and come back with its end.
struct teams_icvs {
  unsigned teams, thread_limit;
};

static inline struct teams_icvs get_teams_icvs(void) {
  return (struct teams_icvs){load_relaxed(&checking_settings.teams),
                             load_relaxed(&checking_settings.teams_thread_limit)};
}

static inline void set_teams_icvs(struct teams_icvs icvs) {
  store_relaxed(&checking_settings.teams, icvs.teams);
  store_relaxed(&checking_settings.teams_thread_limit, icvs.thread_limit);
}

struct run {
  void *launch; // The host's, for the event.
  void (*function)(void *);
  void *addresses;
  void *hints[HINT_WORDS];
  struct teams_icvs icvs;
};

enum event_kind { FINISHED, FAULTED, OVERFLOWED, EXITED, SIGNALLED };

// Its touches follow.
struct event {
  enum event_kind kind;
  int number; // An exit status or a signal.
  void *launch;
  uintptr_t address, code; // Of a fault. The code's is the host's address of that instruction.
  size_t touches;
  struct teams_icvs icvs;
};

// A block that regions have used since the last event.
struct touch {
  uintptr_t block;
  uintptr_t stray; // A byte that was written outside the block but in its pages, or 0.
  bool is_written;
  bool is_doubtful; // It may not have been read: see `has_had_company` in check-server/watch.c.
};

// Both are false if the other side has gone, or the memory is bad.
bool send_all(int socket, const void *bytes, size_t size);
bool receive_all(int socket, void *bytes, size_t size);
bool send_descriptors(int socket, const int descriptors[LINES]);
bool receive_descriptors(int socket, int descriptors[LINES]);

// Whatever is kept in a search tree by address has an extent for its first member.
// Extents that overlap are equal.
int compare_extents(const void *left, const void *right);
// One that overlaps [start, end), or NULL.
void *find_extent(void *const *tree, uintptr_t start, uintptr_t end);
void insert_extent(void **tree, struct extent *extent);

static inline struct extent pages_around(uintptr_t start, size_t size) {
  size_t page = getpagesize();
  return (struct extent){start & -page, align_up(start + size, page)};
}

#endif
