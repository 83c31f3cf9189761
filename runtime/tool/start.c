// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The life of a tool: finding it, starting it, its threads, and its end.
#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/parse.h"
#include "core/pool.h"
#include "tool/records.h"

#pragma weak ompt_start_tool

// The version of OpenMP whose tool interface this is.
enum { OMPT_VERSION = 202111 };

typedef __typeof__(ompt_start_tool) start_fn;

// A program may have a copy of this, so it cannot be an alias of tool_watch.
__attribute__((visibility("default"))) atomic_bool omp_lite_watched = true;
_Atomic(ompt_callback_t) tool_callbacks[EVENT_COUNT];
_Thread_local struct tool_thread *current_tool_thread;
const void *user_returns_to;
int (*_Atomic tool_count_devices)(void);

static _Atomic(ompt_start_tool_result_t *) active_tool;

// ---- Calling the user's code ----

NOINLINE __attribute__((noipa)) void call_user(struct tool_task *task, region_fn *fn, void *data,
                                               unsigned index, unsigned size) {
  bool names_creator = sanitizer.wants_order && task->code;
  if (names_creator)
    __tsan_func_entry(task->code); // A report's stack then goes on to where the task was made.
  task->frame.exit_frame.ptr = __builtin_dwarf_cfa();
  sanitizer_reveal();
  fn(data, index, size);
  sanitizer_hide();
  task->frame.exit_frame.ptr = NULL;
  if (names_creator)
    __tsan_func_exit();
}

static void note_return_address(void *data, unsigned index, unsigned size) {
  (void)data, (void)index, (void)size;
  user_returns_to = __builtin_return_address(0);
}

// ---- Finding a tool ----

static FILE *open_log(void) {
  const char *name = settings.tool_verbose_init, *text = name;
  if (!name || (parse_word(&text, "disabled") && parse_end(&text)))
    return NULL;
  if (text = name, parse_word(&text, "stdout") && parse_end(&text))
    return stdout;
  if (text = name, parse_word(&text, "stderr") && parse_end(&text))
    return stderr;
  FILE *log = fopen(name, "we");
  if (!log)
    warn("ignoring OMP_TOOL_VERBOSE_INIT: cannot write to '%s': %m", name);
  return log;
}

__attribute__((format(printf, 2, 3))) static void note(FILE *log, const char *format, ...) {
  if (!log)
    return;
  va_list arguments;
  va_start(arguments, format);
  fputs("omp-lite: tool search: ", log);
  vfprintf(log, format, arguments);
  fputc('\n', log);
  fflush(log);
  va_end(arguments);
}

static ompt_start_tool_result_t *offer(start_fn *start, const char *where, FILE *log) {
  ompt_start_tool_result_t *tool = start ? start(OMPT_VERSION, "omp-lite") : NULL;
  note(log, "%s %s", where,
       tool    ? "has a tool"
       : start ? "has a tool, which declined"
               : "has no ompt_start_tool");
  return tool;
}

static char *trimmed(char *text) {
  for (char *end = strchr(text, '\0'); end > text && isspace((unsigned char)end[-1]);)
    *--end = '\0';
  return text + strspn(text, " \t");
}

// Steps through a list with colons, which it cuts up.
static const char *next_name(char **rest) {
  for (char *name; (name = strsep(rest, ":"));)
    if (*(name = trimmed(name)))
      return name;
  return NULL;
}

// The search through OMP_TOOL_LIBRARIES, as far as the next library that has a tool.
struct search {
  char *list, *rest;
  const char *name;
  start_fn *start; // NULL at the end of the list.
  char *faults;    // A line for each library that was passed over.
};

static void add_fault(struct search *search, const char *fault) {
  char *longer;
  if (asprintf(&longer, "%s%s\n", search->faults ? search->faults : "", fault) < 0)
    return;
  free(search->faults);
  search->faults = longer;
}

static void search_on(struct search *search) {
  for (search->start = NULL; !search->start && (search->name = next_name(&search->rest));) {
    void *library = shared_dlopen ? shared_dlopen(search->name, RTLD_LAZY) : NULL;
    search->start = library ? (start_fn *)dlsym(library, "ompt_start_tool") : NULL;
    if (!search->start)
      add_fault(search, shared_dlopen ? dlerror() : "a statically linked runtime cannot load one");
  }
}

static struct search begin_search(void) {
  struct search search = {0};
  if (!settings.tool_disabled && settings.tool_libraries)
    search.list = search.rest = strdup(settings.tool_libraries);
  if (!ompt_start_tool)
    search_on(&search);
  return search;
}

// A list may name libraries for several machines, so a bad one matters only if none will do.
static ompt_start_tool_result_t *search_libraries(struct search *search, FILE *log) {
  char last_fault[512] = "";
  for (;; search_on(search)) {
    for (char *rest = search->faults, *fault; (fault = strsep(&rest, "\n")) && *fault;) {
      note(log, "%s", fault);
      snprintf(last_fault, sizeof last_fault, "%s", fault);
    }
    free(search->faults);
    search->faults = NULL;
    ompt_start_tool_result_t *tool = search->start ? offer(search->start, search->name, log) : NULL;
    if (tool)
      return tool;
    if (!search->rest)
      break;
  }
  if (*last_fault)
    warn("no tool from OMP_TOOL_LIBRARIES was started: %s", last_fault);
  return NULL;
}

static ompt_start_tool_result_t *find_tool(struct search *search, FILE *log) {
  if (settings.tool_disabled) {
    note(log, "OMP_TOOL is disabled");
    return NULL;
  }
  ompt_start_tool_result_t *tool = offer(ompt_start_tool, "the program", log);
  return tool ? tool : search_libraries(search, log);
}

// The profiler samples the program from its start, which may be long before its first construct.
// Until then its library is only loaded.
__attribute__((constructor)) static void load_profiler(void) {
  const char *library = secure_getenv("OMP_TOOL_LIBRARIES");
  int saved = errno;
  if (library && getenv("OMP_LITE_PROFILE") && shared_dlopen && !ompt_start_tool &&
      !shared_dlopen(library, RTLD_LAZY))
    dlerror(); // The search will say what is wrong.
  errno = saved;
}

// ---- Starting and ending it ----

static void forget_callbacks(void) {
  for (int i = 0; i < EVENT_COUNT; i++)
    store_relaxed(&tool_callbacks[i], NULL);
}

// A thread outside any region can end its workers first, so that the tool sees every event's end.
static void finalize(bool exiting) {
  ompt_start_tool_result_t *tool = atomic_exchange(&active_tool, NULL);
  if (!tool)
    return;
  struct member *self = self_or_null();
  struct tool_thread *thread = this_tool_thread();
  bool was_hidden = sanitizer.present && sanitizer_set_hidden(true);
  if (self && thread && !self->team->shape.outer && self->task == &self->implicit &&
      self->seat.depth <= 0) {
    enum stop_mode stop_mode = exiting && !under_sanitizer() ? PROCESS_ENDING : JOINED;
    agents_dismiss(stop_mode);
    thread_release_teams(self->thread, stop_mode);
    initial_task_end(thread, thread->initial);
    EMIT(thread_end, &thread->data);
  }
  forget_callbacks();
  if (tool->finalize)
    tool->finalize(&tool->tool_data);
  if (!was_hidden)
    sanitizer_reveal();
}

void tool_finalize(void) {
  finalize(false);
}

// Unlike a destructor of ours, this runs before those of the tool's static objects.
static void finalize_at_exit(void) {
  finalize(true);
}

static bool start_tool(struct search *search) {
  FILE *log = open_log();
  ompt_start_tool_result_t *tool = find_tool(search, log);
  bool started = tool && tool->initialize &&
                 tool->initialize(tool_look_up, tool_count_devices(), &tool->tool_data) != 0;
  note(log, started ? "the tool is active" : tool ? "the tool declined" : "no tool is active");
  if (log && log != stdout && log != stderr)
    fclose(log);
  if (!started) {
    forget_callbacks();
    return false;
  }
  sanitizer.has_archer = strstr(module_name((const void *)tool->initialize), "/libarcher");
  sanitizer.wants_order &= !sanitizer.has_archer;
  active_tool = tool;
  atexit(finalize_at_exit);
  return true;
}

static void start_watching(struct search *search) {
  sanitizer_start();
  call_user(&this_tool_thread()->base.task, note_return_address, NULL, 0, 0);
  bool has_tool = start_tool(search);
  store_relaxed(&omp_lite_watched, has_tool);
  fibers_review_program();
  watch_begin((has_tool || sanitizer.present ? WATCH_ANY : 0) |
              (sanitizer.wants_order ? WATCH_TASKS : 0));
}

static _Thread_local struct search *own_search; // pthread_once passes no argument.

static void start_with_own_search(void) {
  guard_tls_access();
  start_watching(own_search);
}

// The library is loaded before other threads are made to wait, since one of those may be running a
// constructor, and so have the loader's lock.
static void start_once(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static atomic_bool started;
  if (load_acquire(&started))
    return;
  int saved = errno;
  struct search search = begin_search();
  guard_tls_access();
  own_search = &search;
  guard_tls_access();
  pthread_once(&once, start_with_own_search);
  own_search = NULL;
  store_release(&started, true);
  free(search.list);
  free(search.faults);
  errno = saved;
}

// ---- Threads ----

static struct tool_thread *set_tool_thread(struct tool_thread *thread) {
  guard_tls_access();
  current_tool_thread = thread;
  guard_tls_access();
  return thread;
}

static struct tool_thread *create_tool_thread(void) {
  return set_tool_thread(allocate_zeroed(sizeof(struct tool_thread), 1, "a thread's state"));
}

static void begin_worker(void) {
  sanitizer_hide();
  struct tool_thread *thread = create_tool_thread();
  watch_add_thread(thread);
  EMIT(thread_begin, ompt_thread_worker, &thread->data);
}

static void end_thread(struct thread *ending, enum stop_mode stop_mode) {
  struct tool_thread *thread = this_tool_thread();
  if (!thread)
    return;
  sanitizer_hide();
  thread_release_teams(ending, stop_mode);
  if (thread->initial) {
    initial_task_end(thread, thread->initial);
    region_put_away(thread, thread->initial);
  } else {
    worker_task_end(thread);
  }
  EMIT(thread_end, &thread->data);
  watch_remove_thread(thread);
  set_tool_thread(NULL);
  for (struct tool_region *region = thread->spare_regions, *next; region; region = next) {
    next = region->next;
    free(region);
  }
  fibers_free(thread->fibers);
  spares_give_up(&thread->spares);
  free(thread);
  sanitizer_reveal();
}

void tool_begin_initial_thread(struct member *self, int (*count_devices)(void)) {
  static const struct tool_hooks hooks = {begin_worker, end_thread, tool_idle, tool_run_job,
                                          tool_run_outermost_job};
  tool_hooks = &hooks; // Before the search, as a tool's constructors may use OpenMP.
  tool_count_devices = count_devices;
  struct tool_thread *thread = create_tool_thread();
  thread->task = &thread->base.task; // The tool may use OpenMP's locks as it starts.
  thread->task->implicit = &thread->base;
  start_once();
  if (!watched(WATCH_ANY)) {
    set_tool_thread(NULL);
    free(thread);
    return;
  }
  sanitizer_hide();
  watch_add_thread(thread);
  EMIT(thread_begin, ompt_thread_initial, &thread->data);
  thread->task = NULL;
  thread->initial = initial_task_begin(thread, self, ompt_id_none);
  sanitizer_reveal();
}

// ---- What the program says to the tool ----

int tool_control(int command, int modifier, void *argument, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  ompt_callback_control_tool_t callback = CALLBACK(control_tool);
  int result = callback      ? callback(command, modifier, argument, site.code)
               : active_tool ? omp_control_tool_nocallback
                             : omp_control_tool_notool;
  leave_runtime(thread);
  return result;
}

void tool_error(ompt_severity_t severity, const char *text, size_t length, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  EMIT(error, severity, text, !text ? 0 : length == SIZE_MAX ? strlen(text) : length, site.code);
  leave_runtime(thread);
}
