// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// From a code address to a site of the recording. Only the first use of an address takes a lock.
#include "record.h"

#include <dirent.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SITE_BITS = 12, KIND_BITS = 4, SLOT_BITS = 14, SLOTS = 1 << SLOT_BITS };
_Static_assert(MAX_SITES == 1 << SITE_BITS && KINDS == 1 << KIND_BITS, "a slot holds both");

// An open hash table. A slot holds a 48-bit address, a kind and their site, or 0.
static _Atomic uint64_t slots[SLOTS];
static unsigned slots_used;
static atomic_ullong libraries_unloaded;
// Finding a module's file is slow, and most sites are in the same one as the last.
static unsigned last_module;
static uintptr_t last_load_bias;

struct search {
  uintptr_t address, load_bias;
  bool is_in_runtime; // as after a tail call from a task that was not followed
};

static int check_library(struct dl_phdr_info *library, size_t size, void *data) {
  (void)size;
  struct search *search = data;
  for (int i = 0; i < library->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
    if (segment->p_type == PT_LOAD &&
        search->address - library->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
      search->load_bias = library->dlpi_addr;
      search->is_in_runtime =
          strncmp(basename(library->dlpi_name), "libgomp", strlen("libgomp")) == 0;
      return 1;
    }
  }
  return 0;
}

// The loader's name for a library may be relative to a folder that the program has since left.
static bool find_mapped_file(uintptr_t address, struct module *module) {
  DIR *mappings = opendir("/proc/self/map_files");
  if (!mappings)
    return false;
  ssize_t length = -1;
  for (struct dirent *entry; length < 0 && (entry = readdir(mappings));) {
    char *dash;
    if (address >= strtoul(entry->d_name, &dash, 16) && *dash == '-' &&
        address < strtoul(dash + 1, NULL, 16))
      length = readlinkat(dirfd(mappings), entry->d_name, module->path, sizeof module->path - 1);
  }
  closedir(mappings);
  struct stat status;
  if (length > 0 && stat(module->path, &status) == 0) {
    module->size = status.st_size;
    module->modified = nanoseconds_in(status.st_mtim);
  }
  return length > 0;
}

static unsigned add_module(uintptr_t address) {
  static struct module module; // Too big for a small stack, and guarded by the lock.
  memset(&module, 0, sizeof module);
  if (!find_mapped_file(address, &module))
    return 0;
  for (unsigned i = 0; i < recording->module_count; i++)
    if (memcmp(&recording->modules[i], &module, sizeof module) == 0)
      return i + 1;
  if (recording->module_count == MAX_MODULES)
    return 0;
  recording->modules[recording->module_count] = module;
  return ++recording->module_count;
}

static unsigned module_number(const struct search *search) {
  if (!last_module || search->load_bias != last_load_bias)
    last_module = add_module(search->address);
  last_load_bias = search->load_bias;
  return last_module;
}

// A library that is loaded again, wherever that may be, gets its old sites back.
static unsigned add_site(const struct search *search, enum kind kind) {
  struct frame *region = region_frame(this_thread.ledger);
  struct site site = {.address = search->address - search->load_bias,
                      .module = module_number(search),
                      .kind = kind,
                      .region = region ? region->site : 0};
  for (unsigned i = KINDS; i < recording->site_count; i++) {
    const struct site *known = &recording->sites[i];
    if (known->address == site.address && known->module == site.module && known->kind == kind)
      return i;
  }
  if (recording->site_count == MAX_SITES) {
    recording->flags |= LOST_SITES;
    return kind;
  }
  recording->sites[recording->site_count] = site;
  atomic_signal_fence(memory_order_release);
  return recording->site_count++;
}

// The slot that holds KEY, or the empty one where it belongs. Stores what it held in ENTRY.
static _Atomic uint64_t *probe(uint64_t key, uint64_t *entry) {
  for (uint64_t i = key * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);; i = (i + 1) % SLOTS) {
    // Pairs with the store in learn_site, so that the site can be read.
    *entry = atomic_load_explicit(&slots[i], memory_order_acquire);
    if (!*entry || *entry >> SITE_BITS == key)
      return &slots[i];
  }
}

static unsigned __attribute__((noinline))
learn_site(uintptr_t address, enum kind kind, uint64_t key) {
  int program_errno = errno;
  // Not dladdr: it would wait for ever in a region that a library runs while it is being loaded.
  struct search search = {.address = address};
  dl_iterate_phdr(check_library, &search);
  pthread_mutex_lock(&recording_lock);
  if (slots_used == SLOTS / 2)
    sites_forget();
  uint64_t entry;
  _Atomic uint64_t *slot = probe(key, &entry);
  if (!entry) {
    entry = key << SITE_BITS | (search.is_in_runtime ? kind : add_site(&search, kind));
    atomic_store_explicit(slot, entry, memory_order_release);
    slots_used++;
  }
  pthread_mutex_unlock(&recording_lock);
  errno = program_errno;
  return entry % MAX_SITES;
}

unsigned site_at(uintptr_t address, enum kind kind) {
  uint64_t key = ((uint64_t)address << KIND_BITS | kind) << SITE_BITS >> SITE_BITS, entry;
  probe(key, &entry);
  return entry ? entry % MAX_SITES : learn_site(address, kind, key);
}

void sites_forget(void) {
  for (unsigned i = 0; slots_used && i < SLOTS; i++)
    if (atomic_load_explicit(&slots[i], memory_order_relaxed))
      atomic_store_explicit(&slots[i], 0, memory_order_relaxed);
  slots_used = last_module = 0;
}

static int count_unloaded(struct dl_phdr_info *library, size_t size, void *count) {
  (void)size;
  *(unsigned long long *)count = library->dlpi_subs;
  return 1;
}

void sites_check_libraries(void) {
  unsigned long long unloaded = 0;
  dl_iterate_phdr(count_unloaded, &unloaded);
  if (unloaded == atomic_load_explicit(&libraries_unloaded, memory_order_relaxed))
    return;
  pthread_mutex_lock(&recording_lock);
  sites_forget();
  atomic_store_explicit(&libraries_unloaded, unloaded, memory_order_relaxed);
  pthread_mutex_unlock(&recording_lock);
}
