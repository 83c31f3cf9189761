// SPDX-License-Identifier: GPL-3.0-or-later
// Finds each site's place with binutils, and saves it beside the recording, so that the profile
// still reads the same once the program has been rebuilt.
#include "report.h"

#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAMES_HEADING "omp-lite names 1\n"

// A site whose place is wanted.
struct query {
  const struct module *module;
  uint64_t address;
  struct place *place;
};

// Returns all that a command prints; nothing if it cannot be run.
static char *output_of(struct profile *profile, char **command) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return format("%s", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child;
  int error = posix_spawnp(&child, command[0], &actions, NULL, command, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  FILE *stream = fdopen(ends[0], "r");
  char *output = NULL;
  bool is_empty = getdelim(&output, &(size_t){0}, 0, stream) < 0;
  fclose(stream);
  if (error)
    add_note(profile, format("Names are missing, as %s could not be run: install binutils, then "
                             "use --report.",
                             command[0]));
  else
    waitpid(child, NULL, 0);
  return is_empty ? format("%s", "") : output;
}

// Spells a Fortran procedure as its author would.
static char *source_name(const char *symbol) {
  const char *module_end = strstr(symbol, "_MOD_");
  if (strncmp(symbol, "__", 2) == 0 && module_end > symbol + 2)
    symbol = format("%.*s::%s", (int)(module_end - symbol - 2), symbol + 2, module_end + 5);
  return printable(symbol);
}

// A region's body goes by the name of the function that it was written in.
static char *without_clone_suffix(char *name) {
  char *suffix = strstr(name, " [clone .");
  if (suffix || (suffix = strstr(name, "._omp_")))
    *suffix = 0;
  return name;
}

// ANSWER is a line with the function, then `FILE:LINE`, perhaps with a discriminator after it.
static void read_answer(char *answer, struct place *place) {
  const char *function = strsep(&answer, "\n");
  char *colon = answer ? strrchr(answer, ':') : NULL;
  if (!colon || !(place->line = strtoul(colon + 1, NULL, 10)))
    return;
  *colon = 0;
  place->file = printable(answer);
  place->function = without_clone_suffix(source_name(function));
}

// Names may hold newlines, so the answers are told apart by the addresses that head them.
static void find_lines(struct profile *profile, const struct query *queries, unsigned count) {
  char **command = allocate(count + 4, sizeof *command);
  command[0] = "addr2line";
  command[1] = "-aCfe";
  command[2] = (char *)queries->module->path;
  for (unsigned i = 0; i < count; i++)
    command[3 + i] = format("0x%016" PRIx64, queries[i].address);
  char *answer = output_of(profile, command);
  for (unsigned i = 0; i < count && answer; i++) {
    char *next = i + 1 < count ? strstr(answer, format("\n%s\n", command[4 + i])) : NULL;
    if (next)
      *next++ = 0;
    strsep(&answer, "\n");
    read_answer(answer, queries[i].place);
    answer = next;
  }
  free(command);
}

// TABLE is the option for nm that picks a symbol table. QUERIES are in order of address.
static void find_symbols(struct profile *profile, const struct query *queries, unsigned count,
                         char *table) {
  char *command[] = {"nm", "-nCS", "--defined-only", table, (char *)queries->module->path, NULL};
  char *output = output_of(profile, command);
  const struct query *query = queries, *end = queries + count;
  for (char *line; query < end && (line = strsep(&output, "\n"));) {
    uint64_t start = strtoull(line, &line, 16), size = strtoull(line, &line, 16);
    if (strlen(line) < strlen(" T x") || !strchr("TtWw", line[1]))
      continue;
    for (; query < end && query->address < start + size; query++)
      if (query->address >= start && !query->place->function)
        query->place->function =
            format("%s+0x%" PRIx64, source_name(line + strlen(" T ")), query->address - start);
  }
}

static bool lacks_names(const struct query *queries, unsigned count) {
  while (count && queries[count - 1].place->function)
    count--;
  return count;
}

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
  find_lines(profile, queries, count);
  if (lacks_names(queries, count))
    find_symbols(profile, queries, count, "--");
  if (lacks_names(queries, count))
    find_symbols(profile, queries, count, "--dynamic");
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
        *queries[i].place = *queries[i - 1].place;
  }
  free(distinct);
}

// ---- The names file: a heading, then `SITE LINE FILE FUNCTION` with tabs between ----

static bool read_saved_place(struct process *process, char *text) {
  unsigned long site = strtoul(strsep(&text, "\t"), NULL, 10);
  const char *line = strsep(&text, "\t"), *file = strsep(&text, "\t");
  const char *function = strsep(&text, "\n");
  if (!text || site < KINDS || site >= process->header->site_count)
    return false;
  process->places[site] =
      (struct place){printable(file), printable(function), strtoul(line, NULL, 10)};
  return true;
}

static void read_saved_places(struct profile *profile, struct process *process) {
  const char *path = format(NAMES_NAME, profile->folder, process->number);
  FILE *file = fopen(path, "re");
  if (!file)
    return;
  char *line = NULL;
  size_t size = 0;
  bool is_sound = getline(&line, &size, file) > 0 && strcmp(line, NAMES_HEADING) == 0;
  while (is_sound && getline(&line, &size, file) > 0)
    is_sound = read_saved_place(process, line);
  if (!is_sound)
    complain("%s is damaged, or from a newer omp-lite; looking its names up again", path);
  free(line);
  fclose(file);
}

// A profile that cannot be written to can still be reported on.
static void save_places(const struct profile *profile, const struct process *process) {
  FILE *file = replace_file(format(NAMES_NAME, profile->folder, process->number));
  if (!file)
    return;
  fputs(NAMES_HEADING, file);
  for (unsigned site = KINDS; site < process->header->site_count; site++) {
    const struct place *place = &process->places[site];
    if (place->function)
      fprintf(file, "%u\t%u\t%s\t%s\n", site, place->line, place->file, place->function);
  }
  fclose(file);
}

// Returns the new number of queries.
static unsigned add_queries(struct process *process, struct query *queries, unsigned count) {
  const struct header *header = process->header;
  for (unsigned i = KINDS; i < header->site_count; i++) {
    const struct site *site = &header->sites[i];
    struct place *place = &process->places[i];
    if (place->function || !site->module)
      continue;
    queries[count] = (struct query){&header->modules[site->module - 1], site->address, place};
    place->file = printable(queries[count++].module->path);
  }
  return count;
}

static void name_the_rest(struct process *process) {
  for (unsigned i = 0; i < process->header->site_count; i++) {
    struct place *place = &process->places[i];
    if (!place->file)
      place->file = "";
    if (!place->function && i < KINDS)
      place->function = i == KIND_SERIAL ? "outside any construct" : "elsewhere";
    else if (!place->function)
      place->function = format("0x%" PRIx64, process->header->sites[i].address);
  }
}

void find_names(struct profile *profile) {
  struct process *first = profile->processes, *end = first + profile->process_count;
  struct query *queries = allocate((size_t)profile->process_count * MAX_SITES, sizeof *queries);
  unsigned count = 0;
  for (struct process *process = first; process < end; process++) {
    process->places = allocate(process->header->site_count, sizeof *process->places);
    read_saved_places(profile, process);
    count = add_queries(process, queries, count);
  }
  answer_queries(profile, queries, count);
  for (struct process *process = first; process < end; process++) {
    save_places(profile, process);
    name_the_rest(process);
  }
  free(queries);
}
