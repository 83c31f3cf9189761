// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a folder's recordings, trusting nothing in them, and finishes their accounts.
#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// All timelines together are coarsened to this, which browsers and Perfetto open at once.
enum { SPANS_SHOWN = 300000, FEWEST_SPANS_PER_THREAD = 16 };
// Over a century: no sum of a few such times overflows.
static const uint64_t LATEST_TIME = (uint64_t)1 << 62;

void add_note(struct profile *profile, const char *note) {
  for (unsigned i = 0; i < profile->note_count; i++)
    if (strcmp(profile->notes[i], note) == 0)
      return;
  profile->notes = resize(profile->notes, profile->note_count + 1, sizeof *profile->notes);
  profile->notes[profile->note_count++] = note;
}

static struct ledger *ledger_in(struct header *header, unsigned number) {
  return (struct ledger *)((char *)header + HEADER_BYTES + (size_t)number * LEDGER_BYTES);
}

static bool is_sound_header(const struct header *header) {
  if (header->thread_count > MAX_THREADS || header->module_count > MAX_MODULES ||
      header->site_count < KINDS || header->site_count > MAX_SITES ||
      header->started > LATEST_TIME || header->ended > LATEST_TIME ||
      !memchr(header->command, 0, sizeof header->command))
    return false;
  for (unsigned i = 0; i < header->module_count; i++)
    if (!memchr(header->modules[i].path, 0, sizeof header->modules[i].path))
      return false;
  for (unsigned i = 0; i < header->site_count; i++) {
    const struct site *site = &header->sites[i];
    if (site->kind >= KINDS || (i < KINDS && site->kind != i) ||
        site->module > header->module_count || site->region >= header->site_count)
      return false;
  }
  return true;
}

static bool is_sound_ledger(const struct header *header, const struct ledger *ledger) {
  unsigned sites = header->site_count;
  if (ledger->state >= STATES || ledger->task >= sites || ledger->waiting_at >= sites ||
      ledger->span_count < 1 || ledger->span_count > MAX_SPANS || ledger->since > LATEST_TIME ||
      ledger->resolution > LATEST_TIME || ledger->spans[0].end < header->started)
    return false;
  for (unsigned i = 0; i < ledger->depth && i < MAX_FRAMES; i++) {
    const struct frame *frame = &ledger->frames[i];
    if (frame->site >= sites || frame->outer_task >= sites || frame->start > ledger->since ||
        frame->primary >= header->thread_count)
      return false;
  }
  for (unsigned i = 0; i < ledger->span_count; i++)
    if (ledger->spans[i].site >= sites || ledger->spans[i].end > LATEST_TIME)
      return false;
  return true;
}

// Returns what is wrong with a recording of SIZE bytes, or null.
static const char *fault_of(struct header *header, size_t size) {
  if (size < offsetof(struct header, flags) ||
      memcmp(header->magic, RECORDING_MAGIC, sizeof header->magic) != 0)
    return "is not an omp-lite recording";
  if (header->version > RECORDING_VERSION)
    return format("has format %u, and this release reads up to %d: use a newer omp-lite",
                  header->version, RECORDING_VERSION);
  if (size < HEADER_BYTES)
    return "is damaged: it is cut short";
  if (header->version == 0 || !is_sound_header(header))
    return "is damaged: its header makes no sense";
  if (size < HEADER_BYTES + (size_t)header->thread_count * LEDGER_BYTES)
    return "is damaged: it is cut short";
  for (unsigned i = 0; i < header->thread_count; i++)
    if (!is_sound_ledger(header, ledger_in(header, i)))
      return format("is damaged: the record of thread %u makes no sense", i);
  return NULL;
}

// Writing to a page of a private mapping copies it, so that a process that is still running
// cannot change the counts once they are checked.
static void freeze_counts(volatile char *recording, size_t size) {
  for (size_t at = 0; at < size; at += at ? LEDGER_BYTES : HEADER_BYTES)
    recording[at] = recording[at];
}

// Returns null if there is nothing usable in the file.
static struct header *read_recording(struct profile *profile, const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0 && errno == ENOENT)
    return NULL;
  struct stat status = {0};
  struct header *header = MAP_FAILED;
  if (file >= 0 && fstat(file, &status) == 0)
    header = mmap(NULL, status.st_size ? status.st_size : 1, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_NORESERVE, file, 0);
  const char *fault = header == MAP_FAILED ? format("cannot be read: %m") : NULL;
  if (file >= 0)
    close(file);
  if (!fault) {
    freeze_counts((char *)header, status.st_size);
    fault = fault_of(header, status.st_size);
  }
  if (fault) {
    complain("%s %s", path, fault);
    profile->has_errors = true;
    return NULL;
  }
  return header->thread_count ? header : NULL;
}

// Drops the stale spans that an interrupted coarsening leaves, and trims one that overlaps.
static void mend_timeline(struct ledger *ledger) {
  unsigned count = 1;
  for (unsigned i = 1; i < ledger->span_count; i++) {
    struct span span = ledger->spans[i];
    uint64_t start = ledger->spans[count - 1].end;
    if (span.end <= start)
      continue;
    span.work = span.work < span.end - start ? span.work : span.end - start;
    span.wait = span.wait < span.end - start - span.work ? span.wait : span.end - start - span.work;
    ledger->spans[count++] = span;
  }
  ledger->span_count = count;
  if (ledger->since < ledger->spans[count - 1].end)
    ledger->since = ledger->spans[count - 1].end;
}

static void finish_lane(struct process *process, struct lane *lane) {
  struct ledger *ledger = lane->ledger;
  const struct frame *region = ledger_top(ledger);
  uint64_t end = process->header->ended;
  if (ledger->state == STATE_JOINING && region) {
    const struct ledger *primary = process->lanes[region->primary].ledger;
    ledger_finish_join(ledger, primary->totals[region->site].last_end, end);
  }
  ledger_advance(ledger, end);
  lane->last_state = ledger->state;
  lane->last_site = ledger_site(ledger);
}

static void finish_process(struct process *process) {
  struct header *header = process->header;
  process->command = printable(header->command);
  process->lanes = allocate(header->thread_count, sizeof *process->lanes);
  for (unsigned i = 0; i < header->thread_count; i++) {
    struct ledger *ledger = process->lanes[i].ledger = ledger_in(header, i);
    mend_timeline(ledger);
    if (header->ended < ledger->since)
      header->ended = ledger->since;
  }
  for (unsigned i = 0; i < header->thread_count; i++)
    finish_lane(process, &process->lanes[i]);
  for (unsigned i = 0; i < header->thread_count; i++) {
    struct ledger *ledger = process->lanes[i].ledger;
    ledger->depth = ledger->depth < MAX_FRAMES ? ledger->depth : MAX_FRAMES;
    while (ledger->depth)
      ledger_pop(ledger);
  }
}

// A process that died could not write down when. We know for the one that we ran, and a signal
// that ends a script most likely ended what it was running. Others end at their last event.
static void record_death(const struct profile *profile, const struct ending *ending) {
  for (unsigned i = profile->process_count; i--;) {
    const struct process *process = &profile->processes[i];
    struct header *header = process->header;
    bool is_latest = i + 1 == profile->process_count;
    if (header->pid != (uint32_t)ending->pid && !(is_latest && WIFSIGNALED(ending->status)))
      continue;
    if (header->ended || ending->date < header->date)
      return;
    header->ended = header->started + (ending->date - header->date);
    const char *path = format(RECORDING_NAME, profile->folder, process->number);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (pwrite(file, &header->ended, sizeof header->ended, offsetof(struct header, ended)) < 0)
      complain("cannot write to %s: %m", path);
    close(file);
    return;
  }
}

// Processes may have run on several machines, so they are lined up by the date.
static void line_up(struct profile *profile) {
  uint64_t first_date = UINT64_MAX;
  for (unsigned i = 0; i < profile->process_count; i++)
    if (profile->processes[i].header->date < first_date)
      first_date = profile->processes[i].header->date;
  for (unsigned i = 0; i < profile->process_count; i++) {
    struct process *process = &profile->processes[i];
    const struct header *header = process->header;
    process->origin = header->started - (header->date - first_date);
    if (profile->length < (double)(header->ended - process->origin))
      profile->length = (double)(header->ended - process->origin);
    profile->process_time += (double)(header->ended - header->started);
    profile->thread_count += header->thread_count;
  }
}

static void fit_timelines(struct profile *profile, struct process *process) {
  unsigned limit = SPANS_SHOWN / profile->thread_count;
  for (unsigned i = 0; i < process->header->thread_count; i++)
    ledger_coarsen(process->lanes[i].ledger,
                   limit > FEWEST_SPANS_PER_THREAD ? limit : FEWEST_SPANS_PER_THREAD);
}

static void note_limits(struct profile *profile, unsigned flags) {
  if (flags & SAMPLED_TASKS)
    add_note(profile,
             "Tasks came too fast to follow each one, so they were sampled: ~ marks an estimate, "
             "and + a count that is likely to be too low. --every-task makes them exact.");
  if (flags & LOST_THREADS)
    add_note(profile, format("Some threads were not recorded: a process had over %d at once, or "
                             "the disk was full.",
                             MAX_THREADS));
  if (flags & LOST_SITES)
    add_note(profile, format("A process ran over %d different constructs. The rest share rows "
                             "that have no place.",
                             MAX_SITES - KINDS));
}

void load_profile(struct profile *profile, const struct ending *ending) {
  profile->processes = allocate(MAX_PROCESSES, sizeof *profile->processes);
  for (unsigned number = 1; number <= MAX_PROCESSES; number++) {
    struct header *header =
        read_recording(profile, format(RECORDING_NAME, profile->folder, number));
    if (header)
      profile->processes[profile->process_count++] = (struct process){number, .header = header};
  }
  if (ending)
    record_death(profile, ending);
  for (unsigned i = 0; i < profile->process_count; i++)
    finish_process(&profile->processes[i]);
  line_up(profile);
  for (unsigned i = 0; i < profile->process_count; i++) {
    fit_timelines(profile, &profile->processes[i]);
    note_limits(profile, profile->processes[i].header->flags);
  }
  if (access(format(OVERFLOW_NAME, profile->folder), F_OK) == 0)
    add_note(profile, format("Only the first %d processes were recorded.", MAX_PROCESSES));
}
