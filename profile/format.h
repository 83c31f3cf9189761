// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The layout of a recording: the file that a profiled process keeps mapped while it runs, so that
// it is whole whenever the process dies. docs/profile.md describes it.
//
// Every later release must read version 1. A change to anything here needs a new version, and a
// reader that converts the old one.
#ifndef PROFILE_FORMAT_H
#define PROFILE_FORMAT_H

#include <stdint.h>

#define RECORDING_MAGIC "omp-lite profile"
// How the recorder is told where to write, and not to sample tasks.
#define FOLDER_VARIABLE "OMP_LITE_PROFILE"
#define EVERY_TASK_VARIABLE "OMP_LITE_PROFILE_EVERY_TASK"
// In that folder: a file for each process, numbered from 1, and a mark left by any that were over.
#define RECORDING_NAME "%s/%u.recording"
#define OVERFLOW_NAME "%s/overflow"

enum {
  RECORDING_VERSION = 1,
  MAX_PROCESSES = 256,
  MAX_THREADS = 1024,
  MAX_MODULES = 64,
  MAX_SITES = 4096,
  MAX_FRAMES = 64,
  MAX_SPANS = 16384,
  // The header and each thread's ledger start at a multiple of the largest page size.
  HEADER_BYTES = 6 << 16,
  LEDGER_BYTES = 13 << 16,
};

enum kind {
  KIND_SERIAL,
  KIND_PARALLEL,
  KIND_TEAMS,
  KIND_LOOP,
  KIND_DYNAMIC_LOOP,
  KIND_SECTIONS,
  KIND_SINGLE,
  KIND_TASKLOOP,
  KIND_TASK,
  KIND_BARRIER,
  KIND_TASKWAIT,
  KIND_TASKGROUP,
  KIND_CRITICAL,
  KIND_LOCK,
  KIND_ORDERED,
  KIND_ATOMIC,
  KINDS
};

// An executable or a shared library. Its size and date tell whether it has since been rebuilt.
struct module {
  uint64_t size, modified;
  char path[4080];
};

// A construct in the program. The first KINDS sites have no location: site 0 is the code outside
// all regions, and the others stand in for constructs of their kind that did not fit.
struct site {
  uint64_t address; // as the module was linked
  uint16_t module;  // from 1; 0 if unknown
  uint16_t kind;
  uint16_t region; // the site of the region in which it was first seen
  uint16_t unused;
};

enum { RAN_TO_EXIT = 1, SAMPLED_TASKS = 2, LOST_THREADS = 4, LOST_SITES = 8 };

// All times are nanoseconds of CLOCK_MONOTONIC, but for `date`.
struct header {
  char magic[16];
  uint32_t version;
  uint32_t flags;
  uint64_t started, ended; // `ended` is 0 while unknown
  uint64_t date;           // CLOCK_REALTIME at `started`
  uint32_t pid, cpus;
  uint32_t thread_count, module_count, site_count, unused;
  char command[4024];
  struct module modules[MAX_MODULES];
  struct site sites[MAX_SITES];
};

// What one thread did at one site.
struct totals {
  uint64_t calls;   // counted by one thread of a team
  uint64_t entries; // counted by each
  uint64_t work, wait;
  uint64_t tasks;
  // Of the regions that this thread began: their length, that times their team's size, and the
  // end of the latest.
  uint64_t elapsed, capacity, last_end;
};

// A stretch of a thread's time, from the end of the one before. What is neither work nor waiting is
// idleness. A span made of several parts names the site that took most of it, if any did.
struct span {
  uint64_t end, work, wait;
  float lead; // how far that site is ahead in the vote
  uint16_t site;
  uint16_t parts; // saturates
};

enum state { STATE_IDLE, STATE_WORKING, STATE_WAITING, STATE_JOINING, STATES };

struct counters {
  uint64_t work, wait, tasks;
};

// A construct that a thread is inside.
struct frame {
  uint64_t start;
  struct counters before;
  uint16_t site;
  uint16_t outer_task;
  uint16_t primary; // of a region: the ledger of the thread that began it
  uint16_t threads; // of a region that this thread began, once the team is known
};

// All that is known of one thread. A thread that ends leaves its ledger to the next that starts.
struct ledger {
  uint64_t since; // the time up to which it is complete
  struct counters counters;
  uint16_t number;
  uint16_t state;
  uint16_t task;       // the site of the explicit task that is running, or 0
  uint16_t waiting_at; // the site that is charged for this wait, or 0
  uint32_t depth;      // frames past MAX_FRAMES are counted but not kept
  uint32_t span_count;
  uint64_t resolution; // neighbouring spans shorter than this are merged
  struct frame frames[MAX_FRAMES];
  struct totals totals[MAX_SITES];
  struct span spans[MAX_SPANS];
};

_Static_assert(sizeof(struct header) == 331776 && sizeof(struct header) <= HEADER_BYTES, "frozen");
_Static_assert(sizeof(struct ledger) == 789048 && sizeof(struct ledger) <= LEDGER_BYTES, "frozen");

#endif
