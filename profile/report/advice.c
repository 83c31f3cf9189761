// SPDX-License-Identifier: GPL-3.0-or-later
// Says in plain words what is wrong with a row, and what to try. It speaks only of what costs a
// noticeable share of the run, and of each loss once, at the innermost construct that shows it.
#include "report.h"

// Shares of the run's time.
static const double NOTICEABLE = 0.02, MUCH_SERIAL = 0.25;
// Shares of a row's time.
static const double UNEVEN = 0.15, MUCH_WAITING = 0.25, CONTENDED = 0.1;
enum { MANY_CALLS = 100, MANY_TASKS = 1000, SHORT_REGION_NS = 20000, SHORT_TASK_NS = 1000 };

static double percent(double share) {
  return 100 * share;
}

// Whether the busiest thread works for less time than it takes to start and join, or to meet.
static bool is_too_short(const struct row *row) {
  return row->threads > 1 && row->calls >= MANY_CALLS && !lacks_calls(row) &&
         row->busiest_work < row->time / 2 && row->time / row->calls < SHORT_REGION_NS;
}

static const char *remedy_for_imbalance(const struct row *row) {
  if (row->kind == KIND_DYNAMIC_LOOP || row->loop == KIND_DYNAMIC_LOOP)
    return "Use smaller chunks, or put the longest iterations first.";
  if (row->kind == KIND_SECTIONS)
    return "Split the longest section.";
  if (row->kind == KIND_LOOP || row->loop == KIND_LOOP)
    return "Try schedule(dynamic) or schedule(static, 1).";
  return "If it is a loop, try schedule(dynamic) or schedule(static, 1).";
}

static const char *advise_on_shared_work(const struct row *row, double noticeable) {
  double waiting = waiting_share_of(row), excess = row->busiest_work - row->mean_work;
  if (row->wait / row->threads < noticeable)
    return NULL;
  if (is_too_short(row) && is_region(row->kind))
    return format("Regions here are shorter than their overhead: %s of work in each %s. Move the "
                  "region outside the loop that calls it, or add an if clause for small sizes.",
                  duration(row->busiest_work / row->calls), duration(row->time / row->calls));
  if (is_too_short(row))
    return format("There is only %s of work between barriers here. Join loops, or add nowait where "
                  "the next one does not need this one's results.",
                  duration(row->busiest_work / row->calls));
  if (row->tasks > 0 && waiting >= MUCH_WAITING)
    return format("Threads have no task to run for %.0f%% of the time. Make more tasks, make them "
                  "sooner, or loosen their dependences.",
                  percent(waiting));
  if (imbalance_of(row) >= UNEVEN && excess >= noticeable && row->tasks == 0)
    return format("The work %sis uneven: an even split would save %s. %s",
                  row->kind == KIND_BARRIER ? "before this barrier " : "", duration(excess),
                  remedy_for_imbalance(row));
  if (waiting >= MUCH_WAITING)
    return format("Threads wait for %.0f%% of the time, though over the run each works about as "
                  "much. A different one is slowest each time, or other programs share the CPUs.",
                  percent(waiting));
  return NULL;
}

static const char *advise_on_region(const struct row *row, double noticeable) {
  if (row->time < noticeable)
    return NULL;
  if (row->threads == 1 && row->cpus > 1 && row->kind == KIND_PARALLEL)
    return row->region ? "This region is nested in another, so it ran on one thread."
                       : "This region ran on one thread. Check OMP_NUM_THREADS, and its if and "
                         "num_threads clauses.";
  if (row->cpus > 0 && row->threads > row->cpus + 0.5)
    return format("%.0f threads share %s here, so they wait for each other's turns. Use no more "
                  "threads than CPUs.",
                  row->threads, counted(row->cpus, "CPU", "CPUs"));
  return row->is_explained ? NULL : advise_on_shared_work(row, noticeable);
}

static const char *advise_on_mutex(const struct row *row, double noticeable) {
  if (row->threads < 2 || row->wait / row->threads < noticeable ||
      waiting_share_of(row) < CONTENDED)
    return NULL;
  return format("Threads spend %.0f%% of their time queuing here. %s",
                percent(waiting_share_of(row)),
                row->kind == KIND_ORDERED
                    ? "Move work out of the ordered block, or use schedule(static, 1)."
                    : "Do less while holding it, or gather results in each thread or with a "
                      "reduction, and combine them once.");
}

static const char *advise(const struct profile *profile, const struct row *row) {
  double noticeable = NOTICEABLE * profile->process_time;
  switch (row->kind) {
  case KIND_SERIAL:
    if (row->time < MUCH_SERIAL * profile->process_time || row->time == 0)
      return NULL;
    return format("%.0f%% of the run is serial, so no number of threads can make it more than %.1f "
                  "times as fast.",
                  percent(row->time / profile->process_time), profile->process_time / row->time);
  case KIND_PARALLEL:
  case KIND_TEAMS: return advise_on_region(row, noticeable);
  case KIND_LOOP:
  case KIND_DYNAMIC_LOOP:
  case KIND_SECTIONS:
  case KIND_BARRIER:
    // Where there are tasks, the region's row tells the story.
    if (row->threads < 2 || (row->region && row->region->tasks > 0))
      return NULL;
    return advise_on_shared_work(row, noticeable);
  case KIND_SINGLE:
    if (row->threads < 2 || row->tasks > 0 || row->busiest_work < noticeable ||
        waiting_share_of(row) < MUCH_WAITING)
      return NULL;
    return "The other threads wait while one runs this. Add nowait if they can go on, or share the "
           "work.";
  case KIND_TASK:
    if (row->calls < MANY_TASKS || row->time < noticeable || row->time / row->calls > SHORT_TASK_NS)
      return NULL;
    return format("Tasks here last at most %s, which is too little to be worth moving to another "
                  "thread. Below some size, call the function directly.",
                  duration(row->time / row->calls));
  case KIND_CRITICAL:
  case KIND_LOCK:
  case KIND_ORDERED:
  case KIND_ATOMIC: return advise_on_mutex(row, noticeable);
  default: return NULL;
  }
}

// For a program that crashed, or hung and was stopped.
static void note_last_locations(struct profile *profile, const struct process *process) {
  enum { MOST_LISTED = 8 };
  const struct header *header = process->header;
  const char *list = "";
  unsigned listed = 0;
  for (unsigned i = 0, end = 0; i < header->thread_count && listed < MOST_LISTED; i = end) {
    const struct lane *lane = &process->lanes[i];
    while (end < header->thread_count && process->lanes[end].last_site == lane->last_site &&
           process->lanes[end].last_state == lane->last_state)
      end++;
    if (!lane->last_site)
      continue;
    const struct row *row = process->rows[lane->last_site];
    list = format("%s%s %s %s the %s at %s", list, listed++ ? ";" : "",
                  end - i > 1 ? format("threads %u to %u were", i, end - 1)
                              : format("thread %u was", i),
                  lane->last_state == STATE_WORKING ? "working in" : "waiting in",
                  construct_of(row), short_location_of(row));
  }
  if (listed)
    add_note(profile, format("Process %u stopped without exiting:%s.", header->pid, list));
}

void give_advice(struct profile *profile) {
  bool lacks_lines = false;
  for (unsigned i = 0; i < profile->row_count; i++) {
    struct row *row = profile->rows[i];
    lacks_lines |= !row->location.line && row->location.file[0];
    if (is_region(row->kind))
      continue;
    row->advice = advise(profile, row);
    if (row->advice && row->region && row->kind != KIND_TASK)
      row->region->is_explained = true;
  }
  for (unsigned i = 0; i < profile->row_count; i++)
    if (is_region(profile->rows[i]->kind))
      profile->rows[i]->advice = advise(profile, profile->rows[i]);
  if (lacks_lines)
    add_note(profile, "Compile with -g to see source lines. It does not slow the program.");
  for (unsigned i = 0; i < profile->process_count; i++)
    if (!(profile->processes[i].header->flags & RAN_TO_EXIT))
      note_last_locations(profile, &profile->processes[i]);
}
