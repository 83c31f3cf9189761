// Environment variables as people type them, and what is said about bad ones.
#include "unit.h"

#include <unistd.h>

#include "base/spin.h"

static struct settings got;
static char said[1000];

static void read_with(const char *name, const char *value) {
  FILE *terminal = stderr;
  memset(said, 0, sizeof said);
  stderr = fmemopen(said, sizeof said, "w");
  setenv(name, value, true);
  settings_read(&got);
  unsetenv(name);
  fclose(stderr);
  stderr = terminal;
}

#define MEANS(name, value, ...) (read_with(name, value), CHECK(!*said && (__VA_ARGS__)))
#define REFUSED(name, value, message)                                                              \
  (read_with(name, value), CHECK(strstr(said, name "='") && strstr(said, message)))

static void sizes(void) {
  const char *spellings[] = {"16M",     "16 MB", "16mb",    " 16 MiB\r", "16384",
                             "16384 k", "+16M",  "\"16M\"", "16777216B", "16.0M"};
  for (size_t i = 0; i < COUNT_OF(spellings); i++)
    MEANS("OMP_STACKSIZE", spellings[i], got.stack_size == 16 << 20);
  MEANS("OMP_STACKSIZE", "1.5G", got.stack_size == 1536 << 20);
  MEANS("GOMP_STACKSIZE", "200", got.stack_size == 200 << 10);
  MEANS("OMP_STACKSIZE", "16",
        got.stack_size == (size_t)MAX(16 << 10, sysconf(_SC_THREAD_STACK_MIN)));
  const char *bad[] = {"lots", "-1", "0", "16 MM", "1,5G", "1.000", "1e6", "99999999999999999999"};
  for (size_t i = 0; i < COUNT_OF(bad); i++) {
    REFUSED("OMP_STACKSIZE", bad[i], "such as 512K");
    CHECK(got.stack_size == default_stack_size() && got.stack_size >= 8 << 20);
  }
  MEANS("GOMP_SPINCOUNT", "0", got.spin_ns == 0);
  MEANS("GOMP_SPINCOUNT", "2k", got.spin_ns == 40000);
  MEANS("GOMP_SPINCOUNT", "INFINITE", got.spin_ns > 1e18 && got.spin_ns != SPIN_ADAPTIVE);
}

static void truths(void) {
  const char *yes[] = {"true", "TRUE\r", "Yes", "on", "1", "'true'", ".TRUE."};
  const char *no[] = {"false", "No", "OFF", "0", "", " \r"};
  for (size_t i = 0; i < COUNT_OF(yes); i++)
    MEANS("OMP_CANCELLATION", yes[i], got.cancellation);
  for (size_t i = 0; i < COUNT_OF(no); i++)
    MEANS("OMP_DYNAMIC", no[i], !got.initial.dynamic);
  REFUSED("OMP_DYNAMIC", "truest", "expected true or false; using FALSE");
  REFUSED("OMP_DYNAMIC", "10", "using FALSE");
  MEANS("OMP_NESTED", "1", got.initial.max_active_levels == MAX_ACTIVE_LEVELS);
  MEANS("OMP_DISPLAY_ENV", "Verbose", got.display == DISPLAY_VERBOSE);
  MEANS("OMP_WAIT_POLICY", "Passive ", got.spin_ns == 0);
}

static bool take_text(char *text, const char *expected) {
  bool is_same = text && expected ? strcmp(text, expected) == 0 : text == expected;
  free(text);
  return is_same;
}

static void texts(void) {
  const char *paths[] = {"My Log", "\"My Log\"", " 'My Log' \r", "My Log\r\n", "\" My Log \""};
  for (size_t i = 0; i < COUNT_OF(paths); i++) {
    MEANS("OMP_TOOL_VERBOSE_INIT", paths[i], take_text(got.tool_verbose_init, "My Log"));
    MEANS("OMP_TOOL_LIBRARIES_ALL", paths[i], take_text(got.tool_libraries, "My Log"));
  }
  MEANS("OMP_AFFINITY_FORMAT", "\" %n \"\r", take_text(got.affinity_format, " %n "));
  MEANS("OMP_AFFINITY_FORMAT", " %n \r", take_text(got.affinity_format, " %n "));
  MEANS("OMP_AFFINITY_FORMAT", "'%n' on '%H'", take_text(got.affinity_format, "'%n' on '%H'"));
  MEANS("OMP_AFFINITY_FORMAT", "\"", take_text(got.affinity_format, "\""));
  MEANS("OMP_AFFINITY_FORMAT", "\"\"\r", take_text(got.affinity_format, NULL));
  MEANS("OMP_LITE_DEVICE", "\"Check\"\r", got.checking_device);
  REFUSED("OMP_DYNAMIC", "\"true", "expected true or false");
  setenv("OMP_NUM_THREADS_ALL", "7", true);
  MEANS("OMP_NUM_THREADS", "\"\"", got.initial.threads == 7);
  unsetenv("OMP_NUM_THREADS_ALL");
}

static void lists(void) {
  MEANS("OMP_NUM_THREADS", " 4\r", got.initial.threads == 4 && got.initial.max_active_levels == 1);
  MEANS("OMP_NUM_THREADS", "4, 2,",
        got.threads.count == 2 && got.threads.values[1] == 2 && got.initial.max_active_levels > 1);
  REFUSED("OMP_NUM_THREADS", "4,x", "whole number from 1");
  CHECK(got.initial.threads == got.usable_cpus && got.threads.count == 1);
  REFUSED("OMP_NUM_THREADS", "0", "whole number from 1");
  REFUSED("OMP_NUM_THREADS", "%s%n", "'%s%n'");
  MEANS("OMP_SCHEDULE", "Dynamic, 4",
        got.initial.schedule == SCHEDULE_DYNAMIC && got.initial.chunk == 4);
  MEANS("OMP_SCHEDULE", "monotonic : GUIDED",
        got.initial.schedule == (SCHEDULE_GUIDED | SCHEDULE_MONOTONIC) && got.initial.chunk == 1);
  MEANS("OMP_SCHEDULE", "static", got.initial.schedule == SCHEDULE_STATIC && !got.initial.chunk);
  REFUSED("OMP_SCHEDULE", "static,-1", "using DYNAMIC");
  MEANS("OMP_PROC_BIND", "Spread, close", got.binding.values[1] == BIND_CLOSE && got.places.count);
  free(got.places.sets);
  MEANS("OMP_PLACES", "Threads (1)", got.initial.binding == BIND_TRUE && got.places.count == 1);
  free(got.places.sets);
  REFUSED("OMP_PLACES", "core", "using none");
  CHECK(got.initial.binding == BIND_FALSE);
  MEANS("OMP_ALLOCATOR", "omp_low_lat_mem_alloc", got.initial.allocator == 5);
  REFUSED("OMP_ALLOCATOR", "omp_default_mem_space:alignment=3", "using omp_default_mem_alloc");
}

int main(void) {
  sizes();
  truths();
  texts();
  lists();
}
