// SPDX-License-Identifier: GPL-3.0-or-later
// The reporter: it turns a folder of recordings into a table, a trace and a page.
//
//   main.c    the command, and the steps in order    launch.c    runs the program
//   load.c    reads and checks recordings            names.c     gives sites their locations
//   rows.c    sums sites into rows                   binutils.c  looks up lines and symbols
//   advice.c  says what to do about a row            text.c      makes text safe to show
//   table.c, trace.c and page.c write the results
#ifndef PROFILE_REPORT_H
#define PROFILE_REPORT_H

#include "../ledger.h"

#include <stdio.h>
#include <sys/types.h>

#define NAMES_NAME "%s/%u.names"
#define PAGE_NAME "%s/timeline.html"
#define TRACE_NAME "%s/trace.json"

// Where a site is. Without debugging information, `line` is 0, `file` is the executable or library,
// and `function` includes an offset. Like all text in a profile, the names are already printable.
struct location {
  const char *file, *function;
  unsigned line;
};

struct lane {
  struct ledger *ledger;
  // What the thread was doing when the recording stopped.
  enum state last_state;
  unsigned last_site;
};

struct process {
  unsigned number;
  struct header *header;
  const char *command;
  struct lane *lanes;
  struct location *locations; // by site
  struct row **rows;          // by site
  uint64_t origin;            // the time on its clock at which the profile starts
};

// The sites of one kind at one source line. Times are in nanoseconds.
struct row {
  struct location location;
  enum kind kind;
  enum kind loop;     // of a combined `parallel for`; else KIND_SERIAL
  struct row *region; // the one around it, or null
  unsigned index;
  double calls, tasks;
  bool is_sampled; // it ran in a process that sampled its tasks
  double time;
  double wait, thread_time;       // summed over threads
  double busiest_work, mean_work; // of the threads that shared it
  double threads, cpus;           // the most in any process
  const char *advice;
  bool is_explained; // by the advice for a row inside it
};

struct profile {
  const char *folder;
  struct process *processes;
  unsigned process_count, thread_count;
  double length;       // from the first process's start to the last one's end
  double process_time; // the sum of their lengths
  struct row **rows;   // the longest first
  unsigned row_count;
  const char **notes;
  unsigned note_count;
  bool has_errors;
};

// How the program that we ran came to its end.
struct ending {
  pid_t pid;
  int status;
  uint64_t date;
};

// ---- main.c ----

FILE *replace_file(const char *path);

// ---- launch.c ----

// Returns false, with a status of 126 or 127, if the command could not be started.
bool launch(char **command, struct ending *ending);
_Noreturn void exit_like(const struct ending *ending);

// ---- binutils.c ----

// A site whose location is wanted.
struct query {
  const struct module *module;
  uint64_t address;
  struct location *location;
  bool is_body; // the address is the start of an outlined function, not a call
};

// QUERIES are of one module, in order of address. Fills in what it can of their locations.
void look_up(struct profile *profile, const struct query *queries, unsigned count);

// ---- load.c, names.c, rows.c, advice.c ----

// ENDING is null for a saved profile.
void load_profile(struct profile *profile, const struct ending *ending);
void find_names(struct profile *profile);
void make_rows(struct profile *profile);
void give_advice(struct profile *profile);

void add_note(struct profile *profile, const char *note);

static inline bool is_mere_wait(enum kind kind) {
  return kind >= KIND_TASKWAIT;
}

// Whether some calls may have gone uncounted.
static inline bool lacks_calls(const struct row *row) {
  return row->is_sampled && row->kind >= KIND_TASK && row->kind <= KIND_TASKGROUP;
}

// Whether the threads of a team share the row's work, so that it can be uneven.
bool has_imbalance(const struct row *row);
// The share of the busiest thread's work that an even split would save.
double imbalance_of(const struct row *row);
double waiting_share_of(const struct row *row);
const char *construct_of(const struct row *row);
// `file.c:12`, or else the function and offset.
const char *short_location_of(const struct row *row);

// ---- table.c, trace.c, page.c ----

enum column { TIME, CALLS, IMBALANCE, WAITING, WAITING_SHARE, TASKS, COLUMNS };

const char *cell_of(const struct row *row, enum column column);
const char *summary_of(const struct profile *profile);
void print_table(const struct profile *profile, FILE *out);
void write_trace(const struct profile *profile, FILE *out);
void write_page(const struct profile *profile, FILE *out);

// ---- text.c ----
// The reporter is short-lived, so what these return is never freed.

void *allocate(size_t count, size_t size);
void *resize(void *block, size_t count, size_t size);
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void complain(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// Valid UTF-8 in which anything that could act on a terminal is spelt \xNN.
char *printable(const char *bytes);
// A JSON string that is also safe inside a <script> element. TEXT must be printable.
char *quoted(const char *text);
char *duration(double nanoseconds);
// As in `1 thread` and `2 threads`.
char *counted(double count, const char *one, const char *many);

#endif
