// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What regions print goes out through the host's own stdout, after whatever the host has buffered.
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

#include "device/binary.h"
#include "device/check/host.h"

static atomic_bool is_flushing;

static void *call_flush(void *function) {
  enum { FORTRAN_STDOUT = 6 };
  ((void (*)(int *))function)(&(int){FORTRAN_STDOUT});
  is_flushing = false;
  return NULL;
}

// libgfortran buffers its standard output only if that is a file. The region may have been started
// from inside a print statement, which holds the unit's lock until it ends; so another thread does
// the flushing, and is not waited for for long.
static void flush_fortran(void) {
  static void *flush;
  struct stat status;
  if (fstat(STDOUT_FILENO, &status) != 0 || !S_ISREG(status.st_mode))
    return;
  static uintptr_t searched; // For how many changes to what is loaded.
  if (!flush && searched != loader_changes() + 1) {
    searched = loader_changes() + 1;
    flush = fortran_function("_gfortran_flush_i4");
    flush = flush ? flush : fortran_function("_gfortrani_flush_all_units");
  }
  pthread_t thread;
  if (!flush || atomic_exchange(&is_flushing, true) ||
      pthread_create(&thread, NULL, call_flush, flush) != 0)
    return;
  struct timespec limit;
  clock_gettime(CLOCK_REALTIME, &limit);
  limit.tv_sec++;
  if (pthread_timedjoin_np(thread, NULL, &limit) != 0)
    pthread_detach(thread);
}

void flush_host_output(void) {
  flush_fortran();
  fflush(stdout);
}

bool forward_output(void) {
  char bytes[PIPE_BUF];
  bool has_printed = false;
  for (ssize_t size; (size = read(lines.output, bytes, sizeof bytes)) > 0; has_printed = true) {
    if (!has_printed)
      flush_fortran();
    fwrite(bytes, 1, size, stdout);
  }
  if (has_printed)
    fflush(stdout);
  return has_printed;
}
