// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Which CPUs there are, how they are related, and how much of them the process may use.
// Any thread may be the first to ask, however small its stack, so paths are on the heap.
#include "os/os.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int cpus_next(const struct cpus *set, int cpu) {
  while (cpu < MAX_CPUS && !cpus_has(set, cpu))
    cpu++;
  return cpu;
}

void thread_affinity(struct cpus *set) {
  *set = (struct cpus){0};
  if (pthread_getaffinity_np(pthread_self(), sizeof *set, set->bits) != 0)
    for (long cpu = sysconf(_SC_NPROCESSORS_ONLN); cpu-- > 0;)
      cpus_add(set, cpu);
}

bool main_thread_affinity(struct cpus *set) {
  *set = (struct cpus){0};
  return gettid() != getpid() && sched_getaffinity(getpid(), sizeof *set, set->bits) == 0;
}

bool set_thread_affinity(const struct cpus *set) {
  return pthread_setaffinity_np(pthread_self(), sizeof *set, set->bits) == 0;
}

char *read_file(const char *format, ...) {
  char *path;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&path, format, arguments);
  va_end(arguments);
  if (length < 0)
    return NULL;

  FILE *file = fopen(path, "rce");
  free(path);
  if (!file)
    return NULL;
  char *text = NULL;
  size_t capacity = 0;
  if (getdelim(&text, &capacity, '\0', file) < 0) {
    free(text);
    text = NULL;
  }
  fclose(file);
  return text;
}

// Reads a list such as "0-3,8" into `set`, and frees it. Returns whether there was one.
static bool take_cpu_list(char *text, struct cpus *set) {
  if (!text)
    return false;
  *set = (struct cpus){0};
  for (char *at = text; *at >= '0' && *at <= '9'; at += *at == ',') {
    unsigned long first = strtoul(at, &at, 10);
    unsigned long last = *at == '-' ? strtoul(at + 1, &at, 10) : first;
    for (; first <= last && first < MAX_CPUS; first++)
      cpus_add(set, first);
  }
  free(text);
  return true;
}

#define CPU_FILE(name) "%s/sys/devices/system/cpu/cpu%d/" name
#define NODE_FILE(name) "%s/sys/devices/system/node/" name

static void numa_neighbours(const char *root, int cpu, struct cpus *set) {
  struct cpus nodes;
  if (!take_cpu_list(read_file(NODE_FILE("online"), root), &nodes))
    return;
  FOR_EACH_CPU (node, &nodes)
    if (take_cpu_list(read_file(NODE_FILE("node%d/cpulist"), root, node), set) &&
        cpus_has(set, cpu))
      return;
  memset(set, -1, sizeof *set);
}

void cpu_neighbours(const char *root, int cpu, enum cpu_domain domain, struct cpus *set) {
  memset(set, domain <= DOMAIN_CORE ? 0 : -1, sizeof *set);
  switch (domain) {
  case DOMAIN_THREAD: break;
  case DOMAIN_CORE:
    take_cpu_list(read_file(CPU_FILE("topology/thread_siblings_list"), root, cpu), set);
    break;
  case DOMAIN_SOCKET:
    take_cpu_list(read_file(CPU_FILE("topology/core_siblings_list"), root, cpu), set);
    break;
  case DOMAIN_CACHE: // Caches are listed from the first level to the last.
    cpu_neighbours(root, cpu, DOMAIN_SOCKET, set);
    for (int i = 0;
         take_cpu_list(read_file(CPU_FILE("cache/index%d/shared_cpu_list"), root, cpu, i), set);)
      i++;
    break;
  case DOMAIN_NUMA: numa_neighbours(root, cpu, set); break;
  }
  cpus_add(set, cpu);
}

// ---- The cgroup CPU quota ----

static bool list_has(const char *list, const char *word) {
  for (size_t length = strlen(word); list; list = strchr(list, ',')) {
    list += *list == ',';
    if (strncmp(list, word, length) == 0 && (list[length] == ',' || !list[length]))
      return true;
  }
  return false;
}

// The quota set on one cgroup. No quota is "max" in version 2 and -1 in version 1.
static unsigned quota_in(const char *folder, bool version2) {
  char *quota_text = read_file(version2 ? "%s/cpu.max" : "%s/cpu.cfs_quota_us", folder);
  char *period_text = version2 ? NULL : read_file("%s/cpu.cfs_period_us", folder);
  char *rest = NULL;
  long long quota = quota_text ? strtoll(quota_text, &rest, 10) : 0;
  long long period = quota > 0 ? strtoll(period_text ? period_text : rest, NULL, 10) : 0;
  free(quota_text);
  free(period_text);
  return period > 0 && quota / period < MAX_CPUS ? (quota - 1) / period + 1 : UINT_MAX;
}

// The tightest quota on `group` and its ancestors, in a hierarchy whose `top` is at `mount`.
static unsigned quota_under(const char *root, const char *mount, const char *top, const char *group,
                            bool version2) {
  size_t hidden = strcmp(top, "/") == 0 ? 0 : strlen(top);
  bool inside = strncmp(group, top, hidden) == 0 && (group[hidden] == '/' || !group[hidden]);
  char *folder;
  unsigned least = UINT_MAX;
  if (asprintf(&folder, "%s%s%s", root, mount, inside ? group + hidden : "") < 0)
    return least;
  size_t mount_length = strlen(root) + strlen(mount);
  for (;;) {
    unsigned quota = quota_in(folder, version2);
    least = quota < least ? quota : least;
    char *slash = strrchr(folder, '/');
    if (!slash || (size_t)(slash - folder) < mount_length)
      break;
    *slash = '\0';
  }
  free(folder);
  return least;
}

// mountinfo writes a space, a tab, a newline or a backslash in a path as "\" and three octal
// digits.
static const char *unescaped(char *path) {
  char *to = path;
  for (const char *from = path; *from; to++) {
    bool is_escape = *from == '\\' && strspn(from + 1, "01234567") >= 3;
    *to = is_escape ? (from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0') : *from;
    from += is_escape ? 4 : 1;
  }
  *to = '\0';
  return path;
}

// Cuts a line at its spaces, and gives the field that follows `skipped` others, or NULL.
static char *next_field(char **line, int skipped) {
  while (skipped--)
    strsep(line, " ");
  return strsep(line, " ");
}

// Looks `group` up in each mount of its hierarchy. See proc(5) for the fields of mountinfo.
static unsigned quota_of(const char *root, const char *group, bool version2) {
  unsigned least = UINT_MAX;
  char *mounts = read_file("%s/proc/self/mountinfo", root);
  for (char *rest = mounts, *line; (line = strsep(&rest, "\n"));) {
    char *top = next_field(&line, 3), *mount = next_field(&line, 0);
    char *tail = line ? strstr(line, " - ") : NULL;
    const char *type = next_field(&tail, 2), *options = next_field(&tail, 1);
    if (!options)
      continue;
    if (version2 ? strcmp(type, "cgroup2") == 0
                 : strcmp(type, "cgroup") == 0 && list_has(options, "cpu")) {
      unsigned quota = quota_under(root, unescaped(mount), unescaped(top), group, version2);
      least = quota < least ? quota : least;
    }
  }
  free(mounts);
  return least;
}

unsigned cgroup_cpu_quota(const char *root) {
  unsigned least = UINT_MAX;
  char *groups = read_file("%s/proc/self/cgroup", root);
  for (char *rest = groups, *line; (line = strsep(&rest, "\n"));) {
    strsep(&line, ":"); // Each line is "number:controllers:path".
    const char *controllers = strsep(&line, ":");
    if (line && (!*controllers || list_has(controllers, "cpu"))) {
      unsigned quota = quota_of(root, line, !*controllers);
      least = quota < least ? quota : least;
    }
  }
  free(groups);
  return least;
}
