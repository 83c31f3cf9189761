// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Which devices there are, and each one's life from its first use to the end of the process.
//
// A plugin is loaded only for a program that has code for it, and only when a device is asked for.
// A device that could hold a program's data but run none of its regions would give wrong results.
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "device/internal.h"

enum { MAX_DEVICES = 256 };

static struct device *devices[MAX_DEVICES];
static atomic_int count;
static struct mutex search_lock;
static atomic_uint searched; // One more than the number of images at the last search.
static char why_none[400] = "the program was not compiled for any, as with -foffload=nvptx-none";
static pid_t process;

// ---- The end of the process, and fork ----

void devices_stop(void) {
  for (int i = 0; i < load_acquire(&count); i++)
    atomic_store(&devices[i]->state, DEVICE_STOPPED);
}

// If another thread is still using the device, the kernel is left to clear up.
static void close_device(struct device *device) {
  enum device_state open = DEVICE_OPEN;
  if (getpid() != process ||
      !atomic_compare_exchange_strong(&device->state, &open, DEVICE_STOPPED) ||
      !mutex_try_lock(&device->lock))
    return;
  if (!atomic_load(&device->running)) {
    OBSERVE(device, exiting, device);
    emit_closed(device);
    device->backend->fini_device(device->ordinal);
  }
  mutex_unlock(&device->lock);
}

// A GPU's driver stops in an exit handler of its own, which was registered before this one.
static void close_plugins(void) {
  for (int i = 0; i < load_acquire(&count); i++)
    close_device(devices[i]);
}

// The checking device lasts until the program's destructors have unmapped what they will.
__attribute__((destructor(102))) static void close_checking_device(void) {
  if (load_acquire(&count) && settings.checking_device)
    close_device(devices[0]);
}

// The checking device is copied with the process. A GPU's driver does not work in the child.
static void before_fork(void) {
  if (settings.checking_device && atomic_load(&devices[0]->state) != DEVICE_STOPPED)
    mutex_lock(&devices[0]->lock);
}

static void in_parent_of_fork(void) {
  if (settings.checking_device)
    mutex_unlock(&devices[0]->lock);
}

static void in_child_of_fork(void) {
  search_lock = (struct mutex){MUTEX_FREE};
  images_in_child_of_fork();
  for (int i = 0; i < load_acquire(&count); i++) {
    devices[i]->lock = (struct mutex){MUTEX_FREE};
    if (!settings.checking_device)
      atomic_store(&devices[i]->state, DEVICE_FORKED);
  }
}

// ---- Finding them ----

void note_missing_devices(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(why_none, sizeof why_none, format, arguments);
  va_end(arguments);
  if (settings.debug)
    warn("%s", why_none);
}

const char *why_no_devices(void) {
  return why_none;
}

static void add_device(const struct backend *backend, int ordinal, bool shares_memory) {
  int number = load_relaxed(&count);
  struct device *device = allocate_zeroed(sizeof *device, 1, "a device");
  device->backend = backend;
  device->number = number;
  device->ordinal = ordinal;
  device->is_observed = settings.checking_device || settings.trace_maps;
  device->shares_memory = shares_memory;
  device->settings = settings.checking_device
                         ? &checking_settings
                         : allocate(sizeof *device->settings, 1, "a device's settings");
  settings_read_for_device(device->settings, number);
  snprintf(device->plain_uid, sizeof device->plain_uid, "OMP_DEV_%d", number);
  devices[number] = device;
  store_release(&count, number + 1);
}

static void add_devices(const struct backend *backend, unsigned requirements) {
  // A region on a GPU cannot call back to the host.
  int found = requirements & REQUIRES_REVERSE_OFFLOAD ? -1 : backend->get_num_devices(requirements);
  if (found <= 0) {
    note_missing_devices(found ? "no %s device meets the program's requires directives"
                               : "the %s plugin found no device, or no driver for one",
                         backend->name);
    return;
  }
  bool is_first = !load_relaxed(&count);
  bool shares_memory = backend->capabilities & SHARES_MEMORY ||
                       requirements & (REQUIRES_SHARED_MEMORY | REQUIRES_SELF_MAPS);
  for (int i = 0; i < found && load_relaxed(&count) < MAX_DEVICES; i++)
    add_device(backend, i, shares_memory);
  if (is_first) {
    process = getpid();
    pthread_atfork(before_fork, in_parent_of_fork, in_child_of_fork);
  }
}

static NOINLINE void search(unsigned images, const struct backend *checking) {
  static unsigned types_tried;
  int saved = errno;
  settings_load();
  mutex_lock(&search_lock);
  if (settings.offload == OFFLOAD_DISABLED) {
    note_missing_devices("OMP_TARGET_OFFLOAD is disabled");
  } else if (settings.checking_device) {
    if (!load_relaxed(&count))
      add_devices(checking, 0);
  } else {
    unsigned requirements, types = images_types(&requirements) & ~types_tried;
    types_tried |= types;
    for (; types; types &= types - 1) {
      const struct backend *backend = plugin_load(__builtin_ctz(types));
      if (backend)
        add_devices(backend, requirements);
    }
  }
  store_release(&searched, images + 1);
  mutex_unlock(&search_lock);
  errno = saved;
}

int devices_find(const struct backend *checking) {
  unsigned images = load_acquire(&images_registered);
  if (unlikely(load_acquire(&searched) != images + 1))
    search(images, checking);
  return load_acquire(&count);
}

struct device *device_if_found(int number) {
  return number < load_acquire(&count) ? devices[number] : NULL;
}

// ---- Using them ----

static NOINLINE void open_device(struct device *device) {
  mutex_lock(&device->lock);
  if (atomic_load(&device->state) == DEVICE_UNOPENED) {
    if (!device->backend->init_device(device->ordinal))
      device_fatal("device %d (%s) could not be started; OMP_TARGET_OFFLOAD=disabled runs the "
                   "program on the host",
                   device->number, device->backend->name);
    if (!settings.checking_device)
      atexit(close_plugins);
    emit_opened(device);
    atomic_store(&device->state, DEVICE_OPEN);
  }
  mutex_unlock(&device->lock);
}

struct device *device_open(int number) {
  struct device *device = devices[number];
  enum device_state state = load_acquire(&device->state);
  if (unlikely(state == DEVICE_FORKED))
    device_fatal("device %d (%s) cannot be used in the child of a fork, because the parent has "
                 "started its driver",
                 number, device->backend->name);
  if (unlikely(state == DEVICE_STOPPED))
    return NULL;
  if (unlikely(state == DEVICE_UNOPENED))
    open_device(device);
  if (unlikely(load_acquire(&device->images_seen) != load_acquire(&images_registered)))
    images_load(device);
  return device;
}

const char *device_uid(int number) {
  struct device *device = devices[number];
  const char *uid = load_acquire(&device->uid);
  if (!uid && device->backend->get_uid && device_open(number))
    store_release(&device->uid, uid = device->backend->get_uid(device->ordinal));
  return uid ? uid : device->plain_uid;
}

bool device_lock(struct device *device) {
  if (load_acquire(&device->state) != DEVICE_OPEN)
    return false;
  mutex_lock(&device->lock);
  if (load_acquire(&device->state) == DEVICE_OPEN)
    return true;
  mutex_unlock(&device->lock);
  return false;
}

void device_unlock(struct device *device) {
  mutex_unlock(&device->lock);
}
