// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Ending the program when a device fails, with the back end's reason.
//
// A kernel's fault spoils the whole device, and the next call on any thread is the one to find out.
// So the message lists the other regions that were running.
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "device/flight.h"
#include "device/internal.h"

// `exit` would race with the program's own threads, which go on meanwhile and may call it too.
static _Noreturn void end_from_lane(const char *text) {
  static atomic_bool is_ending;
  if (devices_have_stopped() || atomic_exchange(&is_ending, true))
    for (;;)
      pause();
  warn("%s", text);
  fflush(stdout);
  _exit(EXIT_FAILURE);
}

void device_fatal(const char *format, ...) {
  char text[2048];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  if (is_lane_thread())
    end_from_lane(text);
  devices_stop();
  fatal("%s", text);
}

// ---- The regions that are running ----

void note_running(struct map_list *maps) {
  struct device *device = maps->device;
  mutex_lock(&device->regions_lock);
  maps->next_running = device->regions;
  maps->running_link = &device->regions;
  if (device->regions)
    device->regions->running_link = &maps->next_running;
  device->regions = maps;
  mutex_unlock(&device->regions_lock);
}

void note_finished(struct map_list *maps) {
  struct device *device = maps->device;
  mutex_lock(&device->regions_lock);
  *maps->running_link = maps->next_running;
  if (maps->next_running)
    maps->next_running->running_link = maps->running_link;
  mutex_unlock(&device->regions_lock);
}

// The oldest first. Empty if `said` has already named the only one.
static struct text list_running(struct device *device, const char *said) {
  enum { MOST = 6 };
  struct origin origins[MOST];
  unsigned count = 0;
  mutex_lock(&device->regions_lock);
  for (const struct map_list *maps = device->regions; maps; maps = maps->next_running) {
    unsigned i = 0;
    while (i < MIN(count, MOST) && origins[i].code != maps->origin.code)
      i++;
    if (i == MIN(count, MOST))
      origins[count++ % MOST] = maps->origin;
  }
  mutex_unlock(&device->regions_lock);
  struct text list = {""};
  for (unsigned i = 0; i < MIN(count, MOST); i++)
    list = text_of("%s%s%s", location_of(origins[i]).chars, i ? ", " : "", list.chars);
  if (!count || (count == 1 && strstr(said, list.chars)))
    return (struct text){""};
  return text_of(count == 1 ? "; the fault is in the region at %s"
                            : "; the fault is in one of the regions at %s",
                 list.chars);
}

// ---- Messages ----

void device_failed(struct device *device, const char *format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  if (!device->backend->failure)
    device_fatal("%s", text);
  const struct failure *failure = device->backend->failure();
  device_fatal("%s: %s%s", text, failure->text,
               failure->kind == KERNEL_FAULT ? list_running(device, text).chars : "");
}

void routine_failed(struct device *device, const char *what, const void *code) {
  const struct failure *failure = device->backend->failure ? device->backend->failure() : NULL;
  if (!failure || failure->kind == OUT_OF_MEMORY)
    return;
  struct text text = text_of("%s at %s failed on device %d", what,
                             location_of((struct origin){.code = code}).chars, device->number);
  if (failure->kind == KERNEL_FAULT)
    device_failed(device, "%s", text.chars);
  warn("%s: %s", text.chars, failure->text);
}
