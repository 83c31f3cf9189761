// What the runtime's tests share.
#ifndef RUNTIME_H
#define RUNTIME_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "../lowering/check.h"

#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

// Runs a region whose threads must all be there at once, and returns how many there were.
static inline int team_of(int threads) {
  int count = 0;
#pragma omp parallel num_threads(threads)
  meet(&count, omp_get_num_threads());
  return count;
}

static inline int os_threads(void) {
  DIR *folder = opendir("/proc/self/task");
  CHECK(folder);
  int count = 0;
  for (struct dirent *entry; (entry = readdir(folder));)
    count += entry->d_name[0] != '.';
  closedir(folder);
  return count;
}

// The kernel lists a thread for a moment after it has been joined.
static inline void await_os_threads(int count) {
  while (os_threads() != count)
    linger();
}

struct ending {
  int status; // As from waitpid.
  char errors[1000];
  long peak_kilobytes;
};

// Runs a function in a child process, which exits with 0 if it returns.
static inline struct ending in_child(void (*run)(void)) {
  struct ending ending = {0};
  FILE *errors = tmpfile();
  CHECK(errors);
  pid_t child = fork();
  if (child == 0) {
    alarm(30);
    const struct rlimit none = {0, 0};
    setrlimit(RLIMIT_CORE, &none);
    dup2(fileno(errors), STDERR_FILENO);
    run();
    exit(0);
  }
  struct rusage usage;
  CHECK(wait4(child, &ending.status, 0, &usage) == child);
  ending.peak_kilobytes = usage.ru_maxrss;
  CHECK(pread(fileno(errors), ending.errors, sizeof ending.errors - 1, 0) >= 0);
  fputs(ending.errors, stderr);
  fclose(errors);
  return ending;
}

#endif
