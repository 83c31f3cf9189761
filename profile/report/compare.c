// SPDX-License-Identifier: GPL-3.0-or-later
// What changed between two profiles, row by row. An edit moves lines, so the rows of one kind in
// one function are paired in their order, not by their line numbers.
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Either may be null.
struct pair {
  const struct row *before, *after;
};

struct pairs {
  struct pair *all;
  unsigned count;
};

// ---- Pairing rows ----

// A loop is the same loop with another schedule.
static enum kind family_of(const struct row *row) {
  return row->kind == KIND_DYNAMIC_LOOP ? KIND_LOOP : row->kind;
}

// Without lines, the file is the executable, which may have been renamed.
static const char *scope_of(const struct location *location) {
  const char *function = function_of(location);
  if (location->line)
    return format("%s %s", basename(location->file), function);
  return format("%.*s", (int)strcspn(function, "+."), function);
}

struct entry {
  const struct row *row;
  const char *group;
};

static int compare_entries(const void *first, const void *second) {
  const struct entry *a = first, *b = second;
  int order = strcmp(a->group, b->group);
  if (!order)
    order = (int)a->row->location.line - (int)b->row->location.line;
  if (!order)
    order = (int)a->row->directive.line - (int)b->row->directive.line;
  return order ? order : strverscmp(a->row->location.function, b->row->location.function);
}

static struct entry *sorted_entries(const struct profile *profile) {
  struct entry *entries = allocate(profile->row_count, sizeof *entries);
  for (unsigned i = 0; i < profile->row_count; i++) {
    const struct row *row = profile->rows[i];
    entries[i] = (struct entry){row, format("%d %s %s", family_of(row), scope_of(&row->location),
                                            via_of(row) ? scope_of(&row->directive) : "")};
  }
  qsort(entries, profile->row_count, sizeof *entries, compare_entries);
  return entries;
}

// Any two outweigh one, so that as many rows are paired as can be. The same number of calls
// outweighs a like time and line, which may be chance.
static float likeness(const struct row *a, const struct row *b) {
  double distance = fabs((double)a->location.line - b->location.line);
  double longer = fmax(1, fmax(a->time, b->time));
  return (float)(4 + 2 * (a->calls == b->calls) + 0.5 * fmin(a->time, b->time) / longer +
                 1 / (1 + distance));
}

// Pairs the rows of a group in order, for the greatest likeness in all.
static void align(const struct entry *a, unsigned a_count, const struct entry *b, unsigned b_count,
                  struct pairs *pairs) {
  float(*best)[b_count + 1] = allocate(a_count + 1, sizeof *best);
  for (unsigned i = a_count; i--;)
    for (unsigned j = b_count; j--;)
      best[i][j] = fmaxf(best[i + 1][j + 1] + likeness(a[i].row, b[j].row),
                         fmaxf(best[i + 1][j], best[i][j + 1]));
  for (unsigned i = 0, j = 0; i < a_count || j < b_count;) {
    struct pair *pair = &pairs->all[pairs->count++];
    if (j == b_count || (i < a_count && best[i][j] == best[i + 1][j]))
      pair->before = a[i++].row;
    else if (i == a_count || best[i][j] == best[i][j + 1])
      pair->after = b[j++].row;
    else
      *pair = (struct pair){a[i++].row, b[j++].row};
  }
  free(best);
}

static unsigned group_size(const struct entry *first, const struct entry *end, const char *group) {
  const struct entry *entry = first;
  while (entry < end && strcmp(entry->group, group) == 0)
    entry++;
  return entry - first;
}

static void pair_rows(const struct profile *before, const struct profile *after,
                      struct pairs *pairs) {
  const struct entry *a = sorted_entries(before), *a_end = a + before->row_count;
  const struct entry *b = sorted_entries(after), *b_end = b + after->row_count;
  while (a < a_end || b < b_end) {
    const char *group =
        b == b_end || (a < a_end && strcmp(a->group, b->group) < 0) ? a->group : b->group;
    unsigned a_count = group_size(a, a_end, group), b_count = group_size(b, b_end, group);
    align(a, a_count, b, b_count, pairs);
    a += a_count;
    b += b_count;
  }
}

// ---- Showing them ----

static double time_of(const struct row *row) {
  return !row ? 0 : is_mere_wait(row->kind) ? row->wait / fmax(1, row->threads) : row->time;
}

static int compare_changes(const void *first, const void *second) {
  const struct pair *a = first, *b = second;
  double a_change = fabs(time_of(a->after) - time_of(a->before));
  double b_change = fabs(time_of(b->after) - time_of(b->before));
  if (a_change != b_change)
    return a_change < b_change ? 1 : -1;
  return (int)(a->after ? a->after : a->before)->index -
         (int)(b->after ? b->after : b->before)->index;
}

// A time is negative if there is no such row.
static void print_change(double before, double after, const char *what, const char *where,
                         FILE *out) {
  double change = fmax(0, after) - fmax(0, before);
  const char *share = before < 0    ? "new"
                      : after < 0   ? "gone"
                      : before == 0 ? ""
                                    : format("%+.0f%%", 100 * change / before);
  fprintf(out, "%9s %9s %10s %6s  %-14s %s\n", before < 0 ? "" : duration(before),
          after < 0 ? "" : duration(after),
          format("%s%s", change < 0 ? "-" : "+", duration(fabs(change))), share, what, where);
}

// Whether a figure has changed by a good part of itself, and by enough to matter to the row.
static bool is_notable(const struct pair *pair, enum column column) {
  double before = value_of(pair->before, column), after = value_of(pair->after, column);
  double change = fabs(after - before), time = fmax(time_of(pair->before), time_of(pair->after));
  if (change <= fmax(before, after) / 4)
    return column == CALLS && change > 0 && !lacks_calls(pair->before) && !lacks_calls(pair->after);
  switch (column) {
  case IMBALANCE: return change >= 0.1;
  case WAITING:
    return !is_mere_wait(pair->after->kind) && *cell_of(pair->after, WAITING) &&
           change >= time / 10;
  case KERNEL:
  case DESCHEDULED: return change >= time / 10;
  case FAULTS: return change >= 1000;
  default: return true;
  }
}

static void print_details(const struct pair *pair, bool has_usage, FILE *out) {
  static const char *const names[COLUMNS] = {[CALLS] = "calls",
                                             [IMBALANCE] = "imbalance",
                                             [WAITING] = "waiting",
                                             [TASKS] = "tasks",
                                             [KERNEL] = "kernel",
                                             [FAULTS] = "faults",
                                             [DESCHEDULED] = "descheduled",
                                             [COPIED] = "copied"};
  const char *details = "";
  for (enum column column = 0; column < (has_usage ? COLUMNS : KERNEL); column++) {
    const char *before = cell_of(pair->before, column), *after = cell_of(pair->after, column);
    if (names[column] && is_notable(pair, column))
      details = format("%s, %s %s -> %s", details, names[column], *before ? before : "0",
                       *after ? after : "0");
  }
  if (*details)
    fprintf(out, "%41s%s\n", "", details + strlen(", "));
}

static void print_pair(const struct pair *pair, bool has_usage, FILE *out) {
  const struct row *row = pair->after ? pair->after : pair->before;
  const char *where = full_location_of(row);
  if (pair->before && pair->before->location.line != row->location.line)
    where = format("%s (was line %u)", where, pair->before->location.line);
  print_change(pair->before ? time_of(pair->before) : -1, pair->after ? time_of(pair->after) : -1,
               construct_of(row), where, out);
  if (pair->before && pair->after)
    print_details(pair, has_usage, out);
}

// Negative if the profile has no samples of such a function.
static double serial_time_in(const struct profile *profile, const struct function *function) {
  for (const struct function *at = profile->functions;
       at < profile->functions + profile->function_count; at++)
    if (strcmp(at->name, function->name) == 0 &&
        (!at->location.line || !function->location.line ||
         strcmp(basename(at->location.file), basename(function->location.file)) == 0))
      return at->time;
  return -1;
}

// Samples are too few to show a small change.
static void print_functions(const struct profile *before, const struct profile *after, FILE *out) {
  double least_change = fmax(before->process_time, after->process_time) / 50;
  for (unsigned i = 0; i < before->function_count + after->function_count; i++) {
    bool is_old = i < before->function_count;
    const struct function *function =
        is_old ? &before->functions[i] : &after->functions[i - before->function_count];
    double old = serial_time_in(before, function), new = serial_time_in(after, function);
    if ((is_old || old < 0) && fabs(fmax(0, new) - fmax(0, old)) >= least_change)
      print_change(old, new, "  serial in", function->name, out);
  }
}

static void print_heading(const char *label, const struct profile *profile, FILE *out) {
  fprintf(out, "%-7s %s: %s, %s\n", label, printable(profile->folder),
          profile->processes[0].command, summary_of(profile));
}

void print_comparison(const struct profile *before, const struct profile *after, FILE *out) {
  struct pairs pairs = {.all = allocate(before->row_count + after->row_count, sizeof *pairs.all)};
  pair_rows(before, after, &pairs);
  qsort(pairs.all, pairs.count, sizeof *pairs.all, compare_changes);
  bool has_usage = before->processes->header->version > 1 && after->processes->header->version > 1;
  print_heading("Before:", before, out);
  print_heading("After:", after, out);
  fprintf(out, "\n%9s %9s %17s  %-14s %s\n", "Before", "After", "Change", "Construct", "Where");
  print_change(before->length, after->length, "whole run", "elapsed", out);
  for (const struct pair *pair = pairs.all; pair < pairs.all + pairs.count; pair++) {
    print_pair(pair, has_usage, out);
    if (pair->after == after->serial && has_usage)
      print_functions(before, after, out);
  }
}
