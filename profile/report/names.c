// SPDX-License-Identifier: GPL-3.0-or-later
// Gives each site a source location, and saves it beside the recording, so that the profile still
// reads the same once the program has been rebuilt.
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NAMES_HEADING "omp-lite names 1\n"

static bool is_unchanged(const struct module *module) {
  struct stat status;
  return module->path[0] == '/' && stat(module->path, &status) == 0 && S_ISREG(status.st_mode) &&
         (uint64_t)status.st_size == module->size &&
         nanoseconds_in(status.st_mtim) == module->modified;
}

static void search_module(struct profile *profile, const struct query *queries, unsigned count) {
  const struct module *module = queries->module;
  if (!is_unchanged(module)) {
    add_note(profile, format("%s has changed or gone since it ran, so its lines are unknown.",
                             printable(module->path)));
    return;
  }
  look_up(profile, queries, count);
}

static int compare_modules(const struct query *a, const struct query *b) {
  return memcmp(a->module, b->module, sizeof *a->module);
}

static int compare_queries(const void *first, const void *second) {
  const struct query *a = first, *b = second;
  int order = compare_modules(a, b);
  return order ? order : (a->address > b->address) - (a->address < b->address);
}

// Processes that ran the same files ask the same questions, and each is put to binutils once.
static void answer_queries(struct profile *profile, struct query *queries, unsigned count) {
  qsort(queries, count, sizeof *queries, compare_queries);
  struct query *distinct = allocate(count, sizeof *distinct);
  for (unsigned first = 0, end = 0; first < count; first = end) {
    unsigned distinct_count = 0;
    for (; end < count && compare_modules(&queries[first], &queries[end]) == 0; end++)
      if (end == first || queries[end].address != queries[end - 1].address)
        distinct[distinct_count++] = queries[end];
    search_module(profile, distinct, distinct_count);
    for (unsigned i = first + 1; i < end; i++)
      if (queries[i].address == queries[i - 1].address)
        *queries[i].location = *queries[i - 1].location;
  }
  free(distinct);
}

// ---- The names file: a heading, then `SITE LINE FILE FUNCTION` with tabs between ----

static bool read_saved_location(struct process *process, char *text) {
  unsigned long site = strtoul(strsep(&text, "\t"), NULL, 10);
  const char *line = strsep(&text, "\t"), *file = strsep(&text, "\t");
  const char *function = strsep(&text, "\n");
  if (!text || site < KINDS || site >= process->header->site_count)
    return false;
  process->locations[site] =
      (struct location){printable(file), printable(function), strtoul(line, NULL, 10)};
  return true;
}

static void read_saved_locations(struct profile *profile, struct process *process) {
  const char *path = format(NAMES_NAME, profile->folder, process->number);
  FILE *file = fopen(path, "re");
  if (!file)
    return;
  char *line = NULL;
  size_t size = 0;
  bool is_sound = getline(&line, &size, file) > 0 && strcmp(line, NAMES_HEADING) == 0;
  while (is_sound && getline(&line, &size, file) > 0)
    is_sound = read_saved_location(process, line);
  if (!is_sound)
    complain("%s is damaged, or from a newer omp-lite; looking its names up again", path);
  free(line);
  fclose(file);
}

// A profile that cannot be written to can still be reported on.
static void save_locations(const struct profile *profile, const struct process *process) {
  FILE *file = replace_file(format(NAMES_NAME, profile->folder, process->number));
  if (!file)
    return;
  fputs(NAMES_HEADING, file);
  for (unsigned site = KINDS; site < process->header->site_count; site++) {
    const struct location *location = &process->locations[site];
    if (location->function)
      fprintf(file, "%u\t%u\t%s\t%s\n", site, location->line, location->file, location->function);
  }
  fclose(file);
}

// Returns the new number of queries.
static unsigned add_queries(struct process *process, struct query *queries, unsigned count) {
  const struct header *header = process->header;
  for (unsigned i = KINDS; i < header->site_count; i++) {
    const struct site *site = &header->sites[i];
    struct location *location = &process->locations[i];
    if (location->function || !site->module)
      continue;
    queries[count] = (struct query){&header->modules[site->module - 1], site->address, location,
                                    is_region(site->kind) || site->kind == KIND_TASK};
    location->file = printable(queries[count++].module->path);
  }
  return count;
}

static void name_the_rest(struct process *process) {
  for (unsigned i = 0; i < process->header->site_count; i++) {
    struct location *location = &process->locations[i];
    if (!location->file)
      location->file = "";
    if (!location->function && i < KINDS)
      location->function = i == KIND_SERIAL ? "outside any construct" : "elsewhere";
    else if (!location->function)
      location->function = format("0x%" PRIx64, process->header->sites[i].address);
  }
}

void find_names(struct profile *profile) {
  struct process *first = profile->processes, *end = first + profile->process_count;
  struct query *queries = allocate((size_t)profile->process_count * MAX_SITES, sizeof *queries);
  unsigned count = 0;
  for (struct process *process = first; process < end; process++) {
    process->locations = allocate(process->header->site_count, sizeof *process->locations);
    read_saved_locations(profile, process);
    count = add_queries(process, queries, count);
  }
  answer_queries(profile, queries, count);
  for (struct process *process = first; process < end; process++) {
    save_locations(profile, process);
    name_the_rest(process);
  }
  free(queries);
}
