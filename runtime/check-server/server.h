// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The checking device's own process. server.c takes it over and carries out the host's requests.
#ifndef OMP_LITE_CHECK_SERVER_H
#define OMP_LITE_CHECK_SERVER_H

#include "device/check/protocol.h"

// ---- watch.c: blocks of memory, and which of them regions use ----

// Must be held for all of these, and during a transfer.
extern pthread_mutex_t watch_lock;

void poison(uintptr_t start, size_t size);
void provide(uintptr_t start, size_t size);
void watch_block(uintptr_t start, size_t size);
void release_block(uintptr_t start);
void open_for_transfer(uintptr_t start, size_t size, bool is_write);
bool has_changed(uintptr_t start);
void begin_watching(void);
// Lets the access that faulted go ahead next time, if it was to a block.
bool admit(uintptr_t address);
// Returns them on the heap. With `is_over`, a region has ended, and they are forgotten.
struct touch *list_touches(bool is_over, size_t *count);
// In the child of a fork.
void forget_regions(void);

// ---- loader.c ----

struct library {
  void *handle;
  int stub;
  const char *error; // If there is no handle.
};

struct library open_library(const char *path, int flags);
void close_library(struct library library);

// ---- images.c: the device's copies of the host's modules ----

void start_fortran(void);
// Carries out LOCATE or LOAD.
uintptr_t open_image(const struct request *request, const char *path, char reason[REASON_SIZE]);
void close_image(uintptr_t host_start);
// These give 0 for an address that is in no module that the host has told of.
uintptr_t image_address(uintptr_t host);
uintptr_t host_address(uintptr_t image);

// ---- runners.c: the threads that run regions ----

void catch_failures(void);
void start_run(const struct run *run);
// In the child of a fork.
void forget_runners(void);

#endif
