// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The routines that read and set ICVs or ask about the team, and a few odd ones.
#include "api/callers.h"
#include "api/device.h"
#include "core/affinity.h"
#include "core/pool.h"

static struct icvs *icvs(void) {
  return &current_task(this_member())->icvs;
}

// This makes no frame, and so does not call malloc, which may be the caller.
static const struct icvs *icvs_to_read(void) {
  return &this_member()->task->icvs;
}

static const struct shape *shape(void) {
  return &this_member()->team->shape;
}

// ---- The team ----

int omp_get_thread_num(void) {
  if (unlikely(sanitizer.wants_order))
    tool_task_knows_its_thread();
  const struct member *self = self_or_null();
  return self ? (int)self->index : 0;
}

int omp_get_num_threads(void) {
  const struct member *self = self_or_null();
  return self ? self->size : 1;
}

int omp_in_parallel(void) {
  return omp_get_active_level() > 0;
}

int omp_get_level(void) {
  return self_or_null() ? shape()->level : 0;
}

extern __typeof__(omp_get_level) own_get_level __attribute__((alias("omp_get_level")));

int omp_get_active_level(void) {
  return self_or_null() ? shape()->active_level : 0;
}

int omp_get_ancestor_thread_num(int level) {
  const struct member *ancestor = ancestor_at(this_member(), level);
  return ancestor ? (int)ancestor->index : -1;
}

int omp_get_team_size(int level) {
  const struct member *ancestor = ancestor_at(this_member(), level);
  return ancestor ? (int)ancestor->team->shape.size : -1;
}

int omp_in_explicit_task(void) {
  struct member *self = this_member();
  return self->seat.depth > 0 || self->task != &self->implicit;
}

REPLACEABLE int omp_is_free_agent(void) {
  const struct member *self = self_or_null();
  return self && is_free_agent(self);
}

REPLACEABLE int omp_ancestor_is_free_agent(int level) {
  const struct member *ancestor = ancestor_at(this_member(), level);
  return ancestor && is_free_agent(ancestor);
}

int omp_get_team_num(void) {
  return shape()->initial->team_number;
}

int omp_get_num_teams(void) {
  return shape()->initial->team_count;
}

// ---- Each task's ICVs ----

void omp_set_num_threads(int count) {
  icvs()->threads = MAX(count, 1);
}

int omp_get_max_threads(void) {
  return icvs_to_read()->threads;
}

void omp_set_dynamic(int enable) {
  icvs()->dynamic = enable;
}

int omp_get_dynamic(void) {
  return icvs_to_read()->dynamic;
}

void omp_set_max_active_levels(int levels) {
  if (levels >= 0)
    icvs()->max_active_levels = MIN(levels, MAX_ACTIVE_LEVELS);
}

int omp_get_max_active_levels(void) {
  return icvs_to_read()->max_active_levels;
}

int omp_get_supported_active_levels(void) {
  return MAX_ACTIVE_LEVELS;
}

void omp_set_nested(int enable) {
  omp_set_max_active_levels(enable ? MAX_ACTIVE_LEVELS : MIN(omp_get_max_active_levels(), 1));
}

int omp_get_nested(void) {
  return omp_get_max_active_levels() > MAX(omp_get_active_level(), 1);
}

void omp_set_schedule(int kind, int chunk) {
  unsigned plain = kind & ~SCHEDULE_MONOTONIC;
  if (plain < SCHEDULE_STATIC || plain > SCHEDULE_AUTO)
    return;
  icvs()->schedule = kind;
  if (plain != SCHEDULE_AUTO)
    icvs()->chunk = MAX(chunk, plain != SCHEDULE_STATIC);
}

void omp_get_schedule(int *kind, int *chunk) {
  *kind = icvs_to_read()->schedule;
  *chunk = icvs_to_read()->chunk;
}

int omp_get_thread_limit(void) {
  return icvs_to_read()->thread_limit;
}

int omp_get_proc_bind(void) {
  return icvs_to_read()->binding;
}

// ---- The process's, or the device's ----

static struct settings *device_settings(void) {
  const struct member *self = self_or_null();
  settings_load();
  return self ? settings_for(&self->task->icvs) : &settings;
}

int omp_get_cancellation(void) {
  return settings_load()->cancellation;
}

int omp_get_max_task_priority(void) {
  return settings_load()->max_task_priority;
}

void omp_set_num_teams(int count) {
  if (count >= 0)
    store_relaxed(&device_settings()->teams, count);
}

int omp_get_max_teams(void) {
  return load_relaxed(&device_settings()->teams);
}

void omp_set_teams_thread_limit(int limit) {
  if (limit >= 0)
    store_relaxed(&device_settings()->teams_thread_limit, limit);
}

int omp_get_teams_thread_limit(void) {
  return load_relaxed(&device_settings()->teams_thread_limit);
}

void omp_display_env(int verbose) {
  settings_load();
  settings_display(verbose);
}

// ---- Time, pausing, tools and the error directive ----

static double seconds(int (*ask)(clockid_t, struct timespec *)) {
  struct timespec time;
  ask(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

double omp_get_wtime(void) {
  return seconds(clock_gettime);
}

double omp_get_wtick(void) {
  return seconds(clock_getres);
}

enum { PAUSE_SOFT = 1, PAUSE_HARD, PAUSE_STOP_TOOL };

static bool may_pause(int kind) {
  return (kind == PAUSE_SOFT || kind == PAUSE_HARD) && !shape()->outer;
}

// As in libgomp, both kinds of pause end the workers, and with them their threadprivate data. A
// device keeps its mappings, and gives back only the memory that it holds for reuse.
int omp_pause_resource(int kind, int number) {
  struct device *device;
  if (!may_pause(kind) || !device_for_routine(number, &device))
    return -1;
  if (device) {
    device_trim(device);
  } else {
    agents_dismiss(JOINED);
    thread_release_teams(this_member()->thread, JOINED);
  }
  return 0;
}

int omp_pause_resource_all(int kind) {
  if (kind == PAUSE_STOP_TOOL && may_pause(PAUSE_HARD)) {
    tool_finalize();
    kind = PAUSE_HARD;
  }
  for (int i = 0; may_pause(kind) && device_if_found(i); i++)
    device_trim(device_if_found(i));
  return omp_pause_resource(kind, INITIAL_DEVICE);
}

int omp_control_tool(int command, int modifier, void *argument) {
  return watched_once_adopted() ? tool_control(command, modifier, argument, CALL_SITE)
                                : omp_control_tool_notool;
}

// A length of SIZE_MAX marks a C string, and comes out as a negative precision, which is none.
#define DIRECTIVE_MESSAGE(prefix)                                                                  \
  prefix "error directive encountered%s%.*s", text ? ": " : "", (int)length, text ? text : ""

void GOMP_warning(const char *text, size_t length) {
  if (watched_once_adopted())
    tool_error(ompt_warning, text, length, CALL_SITE);
  warn(DIRECTIVE_MESSAGE(""));
}

void GOMP_error(const char *text, size_t length) {
  if (watched_once_adopted())
    tool_error(ompt_fatal, text, length, CALL_SITE);
  fatal(DIRECTIVE_MESSAGE("fatal error: "));
}
