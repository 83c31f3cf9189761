// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The routines about processors, places and the affinity format.
#include "core/affinity.h"
#include "api/api.h"

// A thread that we may have bound would otherwise see only its own place.
int omp_get_num_procs(void) {
  struct cpus set = settings_load()->allowed;
  if (!settings.initial.binding)
    thread_affinity(&set);
  return cpus_count(&set);
}

int omp_get_num_places(void) {
  return settings_load()->places.count;
}

static const struct cpus *place_set(int place) {
  static const struct cpus none;
  return place >= 0 && place < omp_get_num_places() ? &settings.places.sets[place] : &none;
}

int omp_get_place_num_procs(int place) {
  return cpus_count(place_set(place));
}

void omp_get_place_proc_ids(int place, int *ids) {
  const struct cpus *set = place_set(place);
  FOR_EACH_CPU (cpu, set)
    *ids++ = cpu;
}

// The initial thread is bound at its first region, or here, so that the answer is true.
int omp_get_place_num(void) {
  struct member *self = this_member();
  return affinity_bind(self) ? (int)self->placement.place : -1;
}

int omp_get_partition_num_places(void) {
  return this_member()->placement.count;
}

void omp_get_partition_place_nums(int *places) {
  struct placement placement = this_member()->placement;
  for (unsigned i = 0; i < placement.count; i++)
    places[i] = placement.first + i;
}

// Copies `text` into a buffer as far as it fits, frees it, and returns its length.
static size_t deliver_text(char *text, char *buffer, size_t size) {
  size_t length = strlen(text);
  if (buffer)
    snprintf(buffer, size, "%s", text);
  free(text);
  return length;
}

void omp_set_affinity_format(const char *format) {
  affinity_set_format(format, strlen(format));
}

size_t omp_get_affinity_format(char *buffer, size_t size) {
  return deliver_text(affinity_get_format(), buffer, size);
}

void omp_display_affinity(const char *format) {
  affinity_display(this_member(), format, format ? strlen(format) : 0);
}

size_t omp_capture_affinity(char *buffer, size_t size, const char *format) {
  char *text = affinity_describe(this_member(), format, format ? strlen(format) : 0);
  return deliver_text(text, buffer, size);
}
