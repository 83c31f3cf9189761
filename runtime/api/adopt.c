// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A thread's first call of the runtime, which sets up each layer for it.
#include "api/device.h"

// Setting up a thread calls malloc, and a program's own malloc may call OpenMP's queries. This
// member answers them as the thread's initial one will. It can run no construct.
static struct team team = {.shape = {.initial = &team, .size = 1, .width = 1}, .team_count = 1};
static struct thread thread; // It counts as bound already, so no query binds anything.
static struct member member = {
    .team = &team, .thread = &thread, .size = 1, .task = &member.implicit};

static void take_settings(void) {
  member.implicit.icvs = settings.initial;
  member.placement.count = settings.places.count;
}

static struct member *stand_in(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (settings_are_being_read()) // They may yet change, and no other thread can get here.
    take_settings();
  else
    pthread_once(&once, take_settings);
  return &member;
}

NOINLINE struct member *adopt_this_thread(void) {
  struct member *self = thread_adopt();
  if (!self)
    return stand_in();
  if (watched(WATCH_ANY))
    tool_begin_initial_thread(self, device_count);
  return self;
}

NOINLINE bool is_still_watched(void) {
  this_member();
  return watched(WATCH_ANY);
}
