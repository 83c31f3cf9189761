// SPDX-License-Identifier: GPL-3.0-or-later
// The HTML page: the files of page/, with the profile as JSON between them.
#include "report.h"

#include <inttypes.h>
#include <string.h>

#define EMBED(name, file)                                                                          \
  extern const char name[];                                                                        \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"" file "\"\n.byte 0\n.popsection")

EMBED(page_style, "profile/page/style.css");
EMBED(page_body, "profile/page/body.html");
EMBED(timeline_script, "profile/page/timeline.js");
EMBED(page_script, "profile/page/page.js");

static void write_row(const struct row *row, FILE *out) {
  fprintf(out, "{\"construct\":%s,\"place\":%s,\"file\":%s,\"function\":%s,\"advice\":%s",
          quoted(construct_of(row)), quoted(short_location_of(row)), quoted(row->location.file),
          quoted(row->location.line ? row->location.function : basename(row->location.file)),
          quoted(row->advice ? row->advice : ""));
  fprintf(out, ",\"region\":%d,\"values\":[%.0f,%.0f,%.4f,%.0f,%.4f,%.0f],\"cells\":[",
          row->region ? (int)row->region->index : -1, row->time, row->calls, imbalance_of(row),
          row->wait, waiting_share_of(row), row->tasks);
  for (enum column column = 0; column < COLUMNS; column++)
    fprintf(out, "%s%s", column ? "," : "", quoted(cell_of(row, column)));
  fputs("]}", out);
}

// Each span is five numbers: its length, row, work, waiting and parts.
static void write_lane(const struct process *process, unsigned thread, FILE *out) {
  const struct ledger *ledger = process->lanes[thread].ledger;
  fprintf(out, "{\"pid\":%u,\"thread\":%u,\"start\":%" PRIu64 ",\"spans\":[", process->header->pid,
          thread, ledger->spans[0].end - process->origin);
  for (unsigned i = 1; i < ledger->span_count; i++) {
    const struct span *span = &ledger->spans[i];
    fprintf(out, "%s%" PRIu64 ",%u,%" PRIu64 ",%" PRIu64 ",%u", i > 1 ? "," : "",
            span->end - span[-1].end, process->rows[span->site]->index, span->work, span->wait,
            span->parts);
  }
  fputs("]}", out);
}

static void write_data(const struct profile *profile, FILE *out) {
  fprintf(out, "{\"command\":%s,\"summary\":%s,\"length\":%.0f,\"processes\":%u,\"notes\":[",
          quoted(profile->processes[0].command), quoted(summary_of(profile)), profile->length,
          profile->process_count);
  for (unsigned i = 0; i < profile->note_count; i++)
    fprintf(out, "%s%s", i ? "," : "", quoted(profile->notes[i]));
  fputs("],\"rows\":[", out);
  for (unsigned i = 0; i < profile->row_count; i++) {
    fputs(i ? ",\n" : "\n", out);
    write_row(profile->rows[i], out);
  }
  fputs("],\"lanes\":[", out);
  for (unsigned i = 0; i < profile->process_count; i++)
    for (unsigned thread = 0; thread < profile->processes[i].header->thread_count; thread++) {
      fputs(i || thread ? ",\n" : "\n", out);
      write_lane(&profile->processes[i], thread, out);
    }
  fputs("]}", out);
}

void write_page(const struct profile *profile, FILE *out) {
  fprintf(out,
          "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<title>OpenMP profile</title>\n<style>\n%s</style>\n%s"
          "<script id=\"profile\" type=\"application/json\">",
          page_style, page_body);
  write_data(profile, out);
  fprintf(out, "</script>\n<script>\n%s\n%s</script>\n", timeline_script, page_script);
}
