// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The recorder: an OMPT tool that keeps a recording of the process that it is loaded into.
//
//   recording.c   the file, and each thread's part of it
//   sites.c       from code addresses to sites
//   constructs.c  the events of regions, worksharing and waiting; the tool's entry point
//   tasks.c       the events of tasks, which are sampled when they come too fast
//   clock.c       a cheap clock
#ifndef PROFILE_RECORD_H
#define PROFILE_RECORD_H

#include "../ledger.h"

#include <omp-tools.h>
#include <pthread.h>
#include <stdatomic.h>

// See clock.c.
struct clock {
  uint64_t time, ticks, first_time, first_ticks; // the latest reading and the first
  uint64_t tick_length, longest_guess;
};

// A thread's working state, which the reporter has no need of.
struct thread {
  struct ledger *ledger;
  bool is_worker, is_refused;
  struct clock clock;
  // The last event ended a worksharing construct, or a worker's region, and the next needs no
  // clock.
  bool has_just_ended, has_just_left;

  // The worksharing construct that has just ended, which may own the next barrier.
  unsigned ended_site;
  // The barrier that the thread last waited at, and the site that it was booked to.
  const void *barrier_address;
  unsigned barrier_site;
  // The thread's count of work when it last left a barrier or entered a region.
  uint64_t work_at_barrier;

  // See tasks.c.
  unsigned sampling_turn;
  uint64_t paid_until;
  uint64_t window, window_clock, window_wait;
  unsigned window_tasks;
};

extern _Thread_local struct thread this_thread;

// ---- clock.c ----

void clock_prepare(void);
// Nanoseconds of CLOCK_MONOTONIC. It may step back by a few.
uint64_t clock_now(void);

// ---- recording.c ----

// Null until a thread has needed its ledger. Changes to it are made under the lock.
extern struct header *recording;
extern pthread_mutex_t recording_lock;

bool recording_prepare(void);
void recording_finish(void);
void recording_note(unsigned flag);
struct ledger *recording_ledger(unsigned number);
struct ledger *recording_claim_ledger(void);
void recording_release_ledger(void);
// Returns the length of what it read, after which it puts a null character.
size_t read_small_file(const char *name, char *text, size_t size);

// This thread's ledger, or null if it cannot have one.
static inline struct ledger *own_ledger(void) {
  return this_thread.ledger ? this_thread.ledger : recording_claim_ledger();
}

// ---- sites.c ----

// ADDRESS is that of an instruction in the construct.
unsigned site_at(uintptr_t address, enum kind kind);
// Forgets all addresses if a library has been unloaded, as another may take its place.
void sites_check_libraries(void);
void sites_forget(void);

static inline enum kind kind_of(unsigned site) {
  return recording->sites[site].kind;
}

static inline unsigned site_of_call(const void *return_address, enum kind kind) {
  return return_address ? site_at((uintptr_t)return_address - 1, kind) : kind;
}

// ---- constructs.c ----

extern ompt_set_callback_t set_callback;

// The frame of the region that the thread is in, or null.
struct frame *region_frame(struct ledger *ledger);
// The site of the region or task that is being made.
unsigned site_of_body(const void *return_address, enum kind kind);
void on_sync_region(ompt_sync_region_t type, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
                    ompt_data_t *task, const void *return_address);

// ---- tasks.c ----

// Changes whenever tasks start or stop being followed one by one.
extern atomic_uint sampling_turn;

extern bool follows_every_task;

// For a process that has no sampler: at the start, and in a child of fork.
void tasks_start(void);
void tasks_forget_running(struct ledger *ledger);

// Books this thread's time up to now. Returns its ledger, or null if it cannot have one.
static inline struct ledger *catch_up(void) {
  struct ledger *ledger = own_ledger();
  if (!ledger)
    return NULL;
  if (this_thread.sampling_turn != atomic_load_explicit(&sampling_turn, memory_order_relaxed))
    tasks_forget_running(ledger);
  ledger_advance(ledger, clock_now());
  return ledger;
}

#endif
