// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The member of every thread that is still being set up.
#include "core/stand_in.h"

#include "core/team.h"

static struct team team = {.shape = {.initial = &team, .size = 1, .width = 1}, .team_count = 1};
static struct thread thread; // It counts as bound already, so no query binds anything.
static struct member member = {
    .team = &team, .thread = &thread, .size = 1, .task = &member.implicit};

static void take_settings(void) {
  member.implicit.icvs = settings.initial;
  member.placement.count = settings.places.count;
}

struct member *stand_in(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (settings_are_being_read()) // They may yet change, and no other thread can get here.
    take_settings();
  else
    pthread_once(&once, take_settings);
  return &member;
}
