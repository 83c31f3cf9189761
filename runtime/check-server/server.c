// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The device's process. The host starts the same program again, and the runtime's first constructor
// takes that over, so `main` and the program's own constructors never run there. Its first thread
// carries out the host's requests, and ends the process as soon as the host has gone.
#include "check-server/server.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>

static void require(bool is_done) {
  if (!is_done)
    _exit(EXIT_SUCCESS);
}

static void answer(uintptr_t word) {
  require(send_all(REQUESTS_FD, &word, sizeof word));
}

// One that the host could not use stays, so that the next lies elsewhere.
static uintptr_t reserve(size_t size) {
  void *arena = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return arena == MAP_FAILED ? 0 : (uintptr_t)arena;
}

static bool exists(struct extent pages) {
  return msync((void *)pages.start, pages.end - pages.start, MS_ASYNC) == 0;
}

static void use_memory(const struct request *request) {
  uintptr_t start = request->address;
  struct extent pages = pages_around(start, request->size);
  if (request->operation != READ && host_address(start)) // The variable may be a constant.
    mprotect((void *)pages.start, pages.end - pages.start, PROT_READ | PROT_WRITE | PROT_EXEC);
  pthread_mutex_lock(&watch_lock);
  switch (request->operation) {
  case ALLOCATE: watch_block(start, request->size); break;
  case PROVIDE: provide(start, request->size); break;
  case POISON: poison(start, request->size); break;
  case RELEASE: release_block(start); break;
  case COMPARE: answer(has_changed(start)); break;
  case WRITE:
    open_for_transfer(start, request->size, true);
    require(receive_all(REQUESTS_FD, (void *)start, request->size));
    break;
  default:
    open_for_transfer(start, request->size, false);
    require(send_all(REQUESTS_FD, (void *)start, request->size));
  }
  pthread_mutex_unlock(&watch_lock);
}

static void use_module(const struct request *request) {
  char path[PATH_MAX], reason[REASON_SIZE] = "";
  require(receive_all(REQUESTS_FD, path, sizeof path));
  if (request->operation == SHARE) {
    open_library(path, RTLD_LAZY | RTLD_GLOBAL);
    return;
  }
  uintptr_t bias = open_image(request, path, reason);
  answer(bias);
  if (bias == NO_MODULE && request->operation == LOAD)
    require(send_all(REQUESTS_FD, reason, sizeof reason));
}

static void duplicate(void) {
  int lines[LINES] = {0};
  require(receive_descriptors(REQUESTS_FD, lines));
  pthread_mutex_lock(&watch_lock);
  bool is_child = fork() == 0;
  pthread_mutex_unlock(&watch_lock);
  for (int i = 0; i < LINES; i++) {
    if (is_child)
      dup2(lines[i], REQUESTS_FD + i);
    close(lines[i]);
  }
  if (is_child) {
    dup2(OUTPUT_FD, STDOUT_FILENO);
    forget_runners();
  } else {
    answer(0);
  }
}

static void serve(const struct request *request) {
  union {
    struct cpus cpus;
    struct run run;
  } extra;
  switch (request->operation) {
  case RESERVE: return answer(reserve(request->size));
  case CONFIRM: return answer(exists(pages_around(request->address, request->size)));
  case USE_CPUS:
    require(receive_all(REQUESTS_FD, &extra.cpus, sizeof extra.cpus));
    set_thread_affinity(&extra.cpus);
    return;
  case LOCATE:
  case LOAD:
  case SHARE: return use_module(request);
  case UNLOAD: return close_image(request->address);
  case RUN:
    require(receive_all(REQUESTS_FD, &extra.run, sizeof extra.run));
    return start_run(&extra.run);
  case DUPLICATE: return duplicate();
  default: return use_memory(request);
  }
}

#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

// In a static link this must come before all of the program's, which start at 101.
__attribute__((constructor(100))) static void become_device(void) {
  if (!getenv(DEVICE_MARK))
    return;
  if (fcntl(EVENTS_FD, F_GETFD) < 0)
    fatal(DEVICE_MARK " is for the runtime's own use: unset it, and set OMP_LITE_DEVICE=check");
  unsetenv(DEVICE_MARK);
  prctl(PR_SET_NAME, DEVICE_NAME);
  signal(SIGCHLD, SIG_IGN);
  fflush(stdout);
  dup2(OUTPUT_FD, STDOUT_FILENO);
  dup2(ERRORS_FD, STDERR_FILENO);
  setlinebuf(stdout);
  start_fortran();
  catch_failures();
  for (struct request request;; serve(&request))
    require(receive_all(REQUESTS_FD, &request, sizeof request));
}
