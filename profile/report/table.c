// SPDX-License-Identifier: GPL-3.0-or-later
// The table's cells, and the table as text.
#include "report.h"

#include <math.h>
#include <string.h>

enum { ROWS_SHOWN = 25, TEXT_WIDTH = 96 };

static const char *count_cell(double count, bool is_inexact) {
  // Digits past the second would be noise.
  double scale = 1;
  while (is_inexact && count / scale >= 100)
    scale *= 10;
  return format("%.0f%s", floor(count / scale) * scale, is_inexact ? "+" : "");
}

const char *cell_of(const struct row *row, enum column column) {
  bool is_task = row->kind == KIND_TASK;
  bool can_wait = row->kind != KIND_SERIAL && !is_task;
  switch (column) {
  case TIME:
    if (is_mere_wait(row->kind))
      return "";
    return format("%s%s", is_task && row->is_sampled ? "~" : "", duration(row->time));
  case CALLS:
    if (row->kind == KIND_SERIAL)
      return "";
    return count_cell(row->calls, lacks_calls(row));
  case IMBALANCE: return has_imbalance(row) ? format("%.0f%%", 100 * imbalance_of(row)) : "";
  case WAITING: return can_wait ? duration(row->wait) : "";
  case WAITING_SHARE: return can_wait ? format("%.0f%%", 100 * waiting_share_of(row)) : "";
  default: return row->tasks > 0 ? count_cell(row->tasks, row->is_sampled) : "";
  }
}

const char *summary_of(const struct profile *profile) {
  const char *summary = format("%s, %s", duration(profile->length),
                               counted(profile->thread_count, "thread", "threads"));
  if (profile->process_count == 1)
    return summary;
  return format("%s in %u processes, whose figures are summed", summary, profile->process_count);
}

static const char *full_location_of(const struct row *row) {
  const struct location *location = &row->location;
  if (location->line)
    return format("%s in %s", short_location_of(row), location->function);
  return location->file[0] ? format("%s in %s", location->function, basename(location->file))
                           : location->function;
}

// Breaks lines between words.
static void print_paragraph(const char *text, int indent, FILE *out) {
  while (*text) {
    size_t length = strlen(text), room = TEXT_WIDTH - indent;
    const char *space = length > room ? memrchr(text, ' ', room + 1) : NULL;
    length = space ? (size_t)(space - text) : length > room ? strcspn(text, " ") : length;
    fprintf(out, "%*s%.*s\n", indent, "", (int)length, text);
    text += length + strspn(text + length, " ");
  }
}

static void print_rows(const struct profile *profile, FILE *out) {
  fprintf(out, "%9s %10s %10s %14s %10s  %-14s %s\n", "Time", "Calls", "Imbalance", "Waiting",
          "Tasks", "Construct", "Where");
  unsigned hidden = 0;
  for (unsigned i = 0; i < profile->row_count; i++) {
    const struct row *row = profile->rows[i];
    if (i >= ROWS_SHOWN && !row->advice) {
      hidden++;
      continue;
    }
    fprintf(out, "%9s %10s %10s %9s %4s %10s  %-14s %s\n", cell_of(row, TIME), cell_of(row, CALLS),
            cell_of(row, IMBALANCE), cell_of(row, WAITING), cell_of(row, WAITING_SHARE),
            cell_of(row, TASKS), construct_of(row), full_location_of(row));
  }
  if (hidden)
    fprintf(out, "The page has %s.\n", counted(hidden, "shorter row", "shorter rows"));
}

void print_table(const struct profile *profile, FILE *out) {
  fprintf(out, "Profile of %s\n%s\n\n", profile->processes[0].command, summary_of(profile));
  print_rows(profile, out);
  for (unsigned i = 0; i < profile->row_count; i++) {
    const struct row *row = profile->rows[i];
    if (!row->advice)
      continue;
    fprintf(out, "\n%s: %s\n", short_location_of(row), construct_of(row));
    print_paragraph(row->advice, 2, out);
  }
  for (unsigned i = 0; i < profile->note_count; i++) {
    fputc('\n', out);
    print_paragraph(profile->notes[i], 0, out);
  }
}
