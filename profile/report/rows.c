// SPDX-License-Identifier: GPL-3.0-or-later
// Sums the sites of all threads and processes into a row for each construct and source line.
#include "report.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static const char *const construct_names[KINDS] = {
    [KIND_SERIAL] = "serial",     [KIND_PARALLEL] = "parallel", [KIND_TEAMS] = "teams",
    [KIND_LOOP] = "loop",         [KIND_DYNAMIC_LOOP] = "loop", [KIND_SECTIONS] = "sections",
    [KIND_SINGLE] = "single",     [KIND_TASKLOOP] = "taskloop", [KIND_TASK] = "task",
    [KIND_BARRIER] = "barrier",   [KIND_TASKWAIT] = "taskwait", [KIND_TASKGROUP] = "taskgroup",
    [KIND_CRITICAL] = "critical", [KIND_LOCK] = "lock",         [KIND_ORDERED] = "ordered",
    [KIND_ATOMIC] = "atomic"};

static bool is_loop(enum kind kind) {
  return kind == KIND_LOOP || kind == KIND_DYNAMIC_LOOP;
}

const char *construct_of(const struct row *row) {
  return row->loop ? "parallel loop" : construct_names[row->kind];
}

const char *short_location_of(const struct row *row) {
  const struct location *location = &row->location;
  return location->line ? format("%s:%u", basename(location->file), location->line)
                        : location->function;
}

bool has_imbalance(const struct row *row) {
  return row->threads > 1 && row->busiest_work > 0 &&
         (is_region(row->kind) || is_loop(row->kind) || row->kind == KIND_SECTIONS ||
          row->kind == KIND_BARRIER);
}

double imbalance_of(const struct row *row) {
  return has_imbalance(row) ? fmax(0, 1 - row->mean_work / row->busiest_work) : 0;
}

double waiting_share_of(const struct row *row) {
  return row->thread_time > 0 ? fmin(1, row->wait / row->thread_time) : 0;
}

// ---- Which row a site belongs to ----

static int compare_locations(const void *first, const void *second) {
  const struct row *a = first, *b = second;
  int order = strcmp(a->location.file, b->location.file);
  if (!order)
    order = (a->location.line > b->location.line) - (a->location.line < b->location.line);
  if (!order && !a->location.line)
    order = strcmp(a->location.function, b->location.function);
  return order ? order : (int)a->kind - (int)b->kind;
}

static struct row *row_for(struct profile *profile, void **tree, const struct row *wanted) {
  struct row **found = tfind(wanted, tree, compare_locations);
  if (found)
    return *found;
  struct row *row = allocate(1, sizeof *row);
  *row = *wanted;
  row->index = profile->row_count;
  tsearch(row, tree, compare_locations);
  return profile->rows[profile->row_count++] = row;
}

// Whether a site is the loop of a combined construct: the only work that its region shares out, run
// once in each call, and nearly all of its work.
static bool is_whole_region(const struct process *process, unsigned number) {
  const struct header *header = process->header;
  const struct site *loop = &header->sites[number];
  if (!is_loop(loop->kind) || header->sites[loop->region].kind != KIND_PARALLEL)
    return false;
  for (unsigned i = KINDS; i < header->site_count; i++) {
    enum kind kind = header->sites[i].kind;
    if (i != number && header->sites[i].region == loop->region &&
        ((kind >= KIND_LOOP && kind <= KIND_SINGLE) || kind == KIND_BARRIER))
      return false;
  }
  double outside = 0, inside = 0;
  for (unsigned i = 0; i < header->thread_count; i++) {
    const struct totals *totals = process->lanes[i].ledger->totals;
    if (totals[number].entries != totals[loop->region].entries)
      return false;
    inside += (double)totals[number].work;
    // Setting a loop up and reducing its results take a moment.
    outside += (double)totals[loop->region].work - (double)totals[number].work -
               1000 * (double)totals[number].entries;
  }
  // A static loop with no barrier of its own is not timed.
  return inside == 0 || outside <= inside / 4;
}

// A region's site comes before those inside it.
static void assign_rows(struct profile *profile, void **tree, struct process *process) {
  process->rows = allocate(MAX_SITES, sizeof *process->rows);
  for (unsigned i = 0; i < MAX_SITES; i++) {
    // A process that is still running may have added sites since they were counted.
    if (i >= process->header->site_count) {
      process->rows[i] = process->rows[KIND_SERIAL];
      continue;
    }
    const struct site *site = &process->header->sites[i];
    struct row *region = site->region ? process->rows[site->region] : NULL;
    if (region && is_whole_region(process, i)) {
      region->loop = site->kind;
      process->rows[i] = region;
    } else {
      struct row wanted = {.location = process->locations[i], .kind = site->kind, .region = region};
      process->rows[i] = row_for(profile, tree, &wanted);
    }
  }
}

// ---- Sums ----

// One process's part of a row.
struct share {
  struct totals sum, of_thread;
  unsigned threads;
  double longest_time, busiest_work;
  // Threads may have entered it a different number of times, so they are compared by the entry.
  double most_per_entry, sum_per_entry;
};

static void add_totals(struct totals *sum, const struct totals *more) {
  sum->calls += more->calls;
  sum->entries += more->entries;
  sum->work += more->work;
  sum->wait += more->wait;
  sum->tasks += more->tasks;
  sum->elapsed += more->elapsed;
  sum->capacity += more->capacity;
}

static void fold_thread(struct share *share) {
  const struct totals *own = &share->of_thread;
  double work = (double)own->work, per_entry = work / fmax(1, (double)own->entries);
  share->threads += own->calls || own->entries || own->work || own->wait;
  share->longest_time = fmax(share->longest_time, work + (double)own->wait);
  share->busiest_work = fmax(share->busiest_work, work);
  share->most_per_entry = fmax(share->most_per_entry, per_entry);
  share->sum_per_entry += per_entry;
  add_totals(&share->sum, own);
  share->of_thread = (struct totals){0};
}

static void add_share(struct row *row, const struct share *share, const struct header *header) {
  const struct totals *sum = &share->sum;
  double work = (double)sum->work, wait = (double)sum->wait, threads = share->threads;
  if (is_region(row->kind)) {
    // This takes in the time that workers needed to wake, and none of their wait for the next one.
    wait = fmax(0, (double)sum->capacity - work);
    row->time += (double)sum->elapsed;
    threads = sum->elapsed ? (double)sum->capacity / (double)sum->elapsed : 1;
  } else if (row->kind == KIND_TASK) {
    row->time += work;
  } else if (!is_mere_wait(row->kind)) {
    row->time += share->longest_time;
  }
  row->wait += wait;
  row->thread_time += work + wait;
  row->calls += (double)sum->calls;
  row->tasks += (double)sum->tasks;
  row->busiest_work += share->busiest_work;
  if (share->most_per_entry > 0)
    row->mean_work +=
        share->busiest_work * share->sum_per_entry / share->threads / share->most_per_entry;
  row->threads = fmax(row->threads, threads);
  row->cpus = fmax(row->cpus, header->cpus);
  row->is_sampled |= share->threads && header->flags & SAMPLED_TASKS;
}

static void add_process(struct profile *profile, const struct process *process) {
  const struct header *header = process->header;
  struct share *shares = allocate(profile->row_count, sizeof *shares);
  for (unsigned thread = 0; thread < header->thread_count; thread++) {
    for (unsigned site = 0; site < header->site_count; site++)
      // The loop of a combined construct is already counted in its region.
      if (process->rows[site]->kind == header->sites[site].kind)
        add_totals(&shares[process->rows[site]->index].of_thread,
                   &process->lanes[thread].ledger->totals[site]);
    for (unsigned site = 0; site < header->site_count; site++)
      fold_thread(&shares[process->rows[site]->index]);
  }
  for (unsigned i = 0; i < profile->row_count; i++)
    add_share(profile->rows[i], &shares[i], header);
  free(shares);
}

static double weight_of(const struct row *row) {
  return is_mere_wait(row->kind) ? row->wait : row->time;
}

static int compare_weights(const void *first, const void *second) {
  const struct row *a = *(struct row *const *)first, *b = *(struct row *const *)second;
  int order = (weight_of(a) < weight_of(b)) - (weight_of(a) > weight_of(b));
  return order ? order : compare_locations(a, b);
}

// A row that is dropped shares the index of the serial one, in case a span names it.
static void sort_rows(struct profile *profile) {
  struct row *serial = profile->rows[0];
  qsort(profile->rows, profile->row_count, sizeof *profile->rows, compare_weights);
  unsigned all = profile->row_count, kept = 0;
  for (unsigned i = 0; i < all; i++) {
    struct row *row = profile->rows[i];
    if (row != serial && !row->thread_time && (!row->calls || row->kind == KIND_LOOP))
      continue;
    profile->rows[i] = profile->rows[kept];
    row->index = kept;
    profile->rows[kept++] = row;
  }
  for (unsigned i = kept; i < all; i++)
    profile->rows[i]->index = serial->index;
  profile->row_count = kept;
}

void make_rows(struct profile *profile) {
  void *tree = NULL;
  profile->rows = allocate((size_t)profile->process_count * MAX_SITES, sizeof *profile->rows);
  for (unsigned i = 0; i < profile->process_count; i++)
    assign_rows(profile, &tree, &profile->processes[i]);
  for (unsigned i = 0; i < profile->process_count; i++)
    add_process(profile, &profile->processes[i]);
  sort_rows(profile);
  // A wait with no work of its own is measured against the region that it holds up.
  for (unsigned i = 0; i < profile->row_count; i++) {
    struct row *row = profile->rows[i];
    if (is_mere_wait(row->kind))
      row->thread_time = row->region ? row->region->thread_time : profile->process_time;
  }
}
