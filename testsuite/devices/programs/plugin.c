// A plugin for libgomp's interface, with two devices whose memory is the heap. It is as strict as
// NVIDIA's: a copy stays inside one allocation, and only some calls bind a thread to a device.
//
// MOCK_LOG lists the calls, MOCK_MEMORY limits the bytes in use, and MOCK_VERSION is the
// interface's. With MOCK_IMAGES it runs image.c's functions, and otherwise the host's.
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

void *GOMP_PLUGIN_malloc(size_t size);
void GOMP_PLUGIN_error(const char *format, ...);
void GOMP_PLUGIN_fatal(const char *format, ...);

static struct allocation {
  char *start;
  size_t size;
} allocations[1000];
static size_t used;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int bound = -1;
static bool is_open[2];

static long setting(const char *name, long otherwise) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 0) : otherwise;
}

static void note(const char *call, int device, bool binds) {
  if (setting("MOCK_LOG", 0))
    puts(call);
  if (!is_open[device] || (!binds && bound != device))
    GOMP_PLUGIN_fatal("%s: device %d is not ready for this thread", call, device);
  bound = device;
}

// Replaces the record that starts at `old`.
static bool record(const char *old, struct allocation new) {
  pthread_mutex_lock(&lock);
  struct allocation *slot = allocations;
  while (slot < allocations + 999 && slot->start != old)
    slot++;
  bool fits = slot->start == old &&
              used + new.size - slot->size <= (size_t)setting("MOCK_MEMORY", 1L << 40);
  if (fits) {
    used += new.size - slot->size;
    *slot = new;
  }
  pthread_mutex_unlock(&lock);
  return fits;
}

static bool copy(void *to, const void *from, size_t size, const char *on_device) {
  bool is_inside = false;
  pthread_mutex_lock(&lock);
  for (const struct allocation *a = allocations; a < allocations + 1000 && !is_inside; a++)
    is_inside = a->start && a->start <= on_device && on_device + size <= a->start + a->size;
  pthread_mutex_unlock(&lock);
  if (is_inside)
    memcpy(to, from, size);
  else
    GOMP_PLUGIN_error("invalid device address");
  return is_inside;
}

unsigned GOMP_OFFLOAD_version(void) {
  return setting("MOCK_VERSION", 1);
}

unsigned GOMP_OFFLOAD_get_caps(void) {
  enum { HOST_CODE = 2, OPENMP = 4 };
  return OPENMP | (setting("MOCK_IMAGES", 0) ? 0 : HOST_CODE);
}

int GOMP_OFFLOAD_get_num_devices(unsigned requirements) {
  (void)requirements;
  return (int)setting("MOCK_DEVICES", 2);
}

bool GOMP_OFFLOAD_init_device(int device) {
  return is_open[device] = !is_open[device];
}

bool GOMP_OFFLOAD_fini_device(int device) {
  note("fini", device, true);
  is_open[device] = false;
  return true;
}

void *GOMP_OFFLOAD_alloc(int device, size_t size) {
  note("alloc", device, true);
  char *memory = GOMP_PLUGIN_malloc(size);
  if (record(NULL, (struct allocation){memory, size}))
    return memset(memory, 0x5a, size);
  free(memory);
  return NULL;
}

bool GOMP_OFFLOAD_free(int device, void *memory) {
  note("free", device, true);
  bool is_known = record(memory, (struct allocation){NULL, 0});
  if (is_known)
    free(memory);
  return is_known;
}

bool GOMP_OFFLOAD_host2dev(int device, void *to, const void *from, size_t size) {
  note("to", device, true);
  return copy(to, from, size, to);
}

bool GOMP_OFFLOAD_dev2host(int device, void *to, const void *from, size_t size) {
  note("from", device, true);
  return copy(to, from, size, from);
}

bool GOMP_OFFLOAD_dev2dev(int device, void *to, const void *from, size_t size) {
  note("within", device, false);
  return copy(to, from, size, to);
}

void GOMP_OFFLOAD_run(int device, void *function, void *addresses, void **hints) {
  note("run", device, false);
  if (setting("MOCK_LOG", 0))
    printf("%ld teams of %ld\n", (long)hints[1], (long)hints[3]);
  ((void (*)(void *))function)(addresses);
}

int GOMP_OFFLOAD_load_image(int device, unsigned version, const struct mock_image *image,
                            struct range **table) {
  (void)version;
  note("load", device, true);
  *table = memcpy(GOMP_PLUGIN_malloc(sizeof image->entries), image->entries, sizeof image->entries);
  for (const struct range *entry = image->entries; entry < image->entries + image->count; entry++)
    record(NULL, (struct allocation){entry->start, (char *)entry->end - (char *)entry->start});
  return image->count;
}

bool GOMP_OFFLOAD_unload_image(int device, unsigned version, const void *image) {
  (void)version, (void)image;
  note("unload", device, false);
  return true;
}
