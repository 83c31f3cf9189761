#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

struct settings settings;
static int log_file = -1;

void report(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  flockfile(stderr);
  fputs("gpu-simulator: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  funlockfile(stderr);
  va_end(arguments);
}

static uint64_t setting(const char *name, uint64_t usual, uint64_t least, uint64_t most, bool *ok) {
  const char *text = getenv(name);
  if (!text || !*text)
    return usual;
  char *end;
  errno = 0;
  uint64_t value = strtoull(text, &end, 10);
  if (*end || errno || strchr(text, '-') || value < least || value > most) {
    report("%s must be a number from %lu to %lu, not '%s'", name, least, most, text);
    *ok = false;
  }
  return value;
}

static bool open_log(void) {
  const char *name = getenv("GPU_SIMULATOR_LOG");
  if (!name || !*name)
    return true;
  log_file = open(name, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  if (log_file < 0)
    report("cannot write GPU_SIMULATOR_LOG, '%s': %s", name, strerror(errno));
  return log_file >= 0;
}

bool read_settings(void) {
  bool ok = true;
  settings.seed = setting("GPU_SIMULATOR_SEED", 0, 0, UINT64_MAX, &ok);
  settings.memory = setting("GPU_SIMULATOR_MEMORY", 8ull << 30, 0, 1ull << 38, &ok);
  settings.devices = setting("GPU_SIMULATOR_DEVICES", 1, 0, 16, &ok);
  settings.multiprocessors = setting("GPU_SIMULATOR_MULTIPROCESSORS", 2, 1, 256, &ok);
  settings.shared_memory = setting("GPU_SIMULATOR_SHARED_MEMORY", 0, 0, 1, &ok);
  return ok && open_log();
}

// Unbuffered, so that the log is whole however the program ends.
void log_event(const char *format, ...) {
  if (log_file < 0)
    return;
  va_list arguments;
  va_start(arguments, format);
  vdprintf(log_file, format, arguments);
  va_end(arguments);
}

static void *checked(void *memory) {
  if (!memory) {
    report("the host is out of memory");
    abort();
  }
  return memory;
}

void *allocate(size_t size) {
  return memset(checked(aligned_alloc(64, round_up(size + 1, 64))), 0, size);
}

// A list's capacity is not stored: it doubles whenever the count reaches a power of two.
void *with_room(void *items, size_t count, size_t size) {
  if (items && (count < 8 || count & (count - 1)))
    return items;
  return checked(realloc(items, MAX(8, 2 * count) * size));
}

uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ull + now.tv_nsec;
}
