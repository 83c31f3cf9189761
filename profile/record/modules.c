// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// From an address to the file that it is in, and to that file's number in the recording. The
// sampler calls these from a signal handler, so nothing here allocates.
#include "os/glibc.h"
#include "record.h"

#include <dirent.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void describe(struct library *library, uintptr_t load_bias, const char *name,
                     const void *unwind_index) {
  extern const char __ehdr_start[] __attribute__((visibility("hidden")));
  *library =
      (struct library){load_bias, name, unwind_index,
                       .is_runtime = strncmp(basename(name), "libgomp", strlen("libgomp")) == 0,
                       .is_recorder = load_bias == (uintptr_t)__ehdr_start};
}

bool libraries_are_lock_free(void) {
  return _dl_find_object;
}

struct search {
  uintptr_t address;
  struct library *library;
};

static int check_library(struct dl_phdr_info *info, size_t size, void *data) {
  (void)size;
  struct search *search = data;
  bool is_found = false;
  uintptr_t unwind_index = 0;
  for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum; part++)
    if (part->p_type == PT_GNU_EH_FRAME)
      unwind_index = info->dlpi_addr + part->p_vaddr;
    else if (part->p_type == PT_LOAD)
      is_found |= search->address - info->dlpi_addr - part->p_vaddr < part->p_memsz;
  if (is_found)
    describe(search->library, info->dlpi_addr, info->dlpi_name, (const void *)unwind_index);
  return is_found;
}

// Not dladdr: it would wait for ever in a region that a library runs while it is being loaded.
bool library_at(uintptr_t address, struct library *library) {
  if (!libraries_are_lock_free())
    return dl_iterate_phdr(check_library, &(struct search){address, library});
  struct dl_find_object found;
  if (_dl_find_object((void *)address, &found) != 0)
    return false;
  describe(library, found.dlfo_link_map->l_addr, found.dlfo_link_map->l_name, found.dlfo_eh_frame);
  return true;
}

// NAME is that of an entry in /proc/self/map_files.
static bool range_holds(const char *name, uintptr_t address) {
  char *dash;
  return address >= strtoul(name, &dash, 16) && *dash == '-' &&
         address < strtoul(dash + 1, NULL, 16);
}

// The loader's name for a library may be relative to a folder that the program has since left.
static bool find_mapped_file(uintptr_t address, struct module *module) {
  static _Alignas(struct dirent64) char entries[4096];
  int mappings = open("/proc/self/map_files", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (mappings < 0)
    return false;
  ssize_t length = -1;
  for (ssize_t size;
       length < 0 && (size = syscall(SYS_getdents64, mappings, entries, sizeof entries)) > 0;)
    for (struct dirent64 *entry = (void *)entries; length < 0 && (char *)entry < entries + size;
         entry = (void *)((char *)entry + entry->d_reclen))
      if (range_holds(entry->d_name, address))
        length = readlinkat(mappings, entry->d_name, module->path, sizeof module->path - 1);
  close(mappings);
  struct stat status;
  if (length > 0 && stat(module->path, &status) == 0) {
    module->size = status.st_size;
    module->modified = nanoseconds_in(status.st_mtim);
  }
  return length > 0;
}

static unsigned add_module(uintptr_t address, unsigned limit) {
  static struct module module; // Too big for a small stack, and guarded by the lock.
  struct header *header = recording_or_draft();
  memset(&module, 0, sizeof module);
  if (!find_mapped_file(address, &module))
    return 0;
  for (unsigned i = 0; i < header->module_count; i++)
    if (memcmp(&header->modules[i], &module, sizeof module) == 0)
      return i + 1;
  if (header->module_count >= limit)
    return 0;
  header->modules[header->module_count] = module;
  return ++header->module_count;
}

// Finding a module's file is slow, so the answers are kept. The name tells a library from one that
// was loaded in its place.
static struct {
  uintptr_t load_bias;
  uint64_t name_hash;
  unsigned number;
} known[2 * MAX_MODULES];
static unsigned known_count;

static uint64_t hash_name(const char *name) {
  uint64_t hash = 0;
  while (name && *name)
    hash = hash * 131 + (unsigned char)*name++;
  return hash;
}

code_t code_at(uintptr_t address, const struct library *library, bool is_construct) {
  uint64_t name_hash = hash_name(library->name);
  unsigned i = 0, room = sizeof known / sizeof *known;
  while (i < known_count &&
         (known[i].load_bias != library->load_bias || known[i].name_hash != name_hash))
    i++;
  if (i == room)
    i = known_count = 0;
  if (i == known_count || (!known[i].number && is_construct)) {
    known[i].load_bias = library->load_bias;
    known[i].name_hash = name_hash;
    // Libraries that only turn up in stacks must leave room for those that have constructs.
    known[i].number = add_module(address, is_construct ? MAX_MODULES : MAX_MODULES / 2);
    known_count += i == known_count;
  }
  return make_code(known[i].number, address - library->load_bias);
}

void modules_forget(void) {
  known_count = 0;
}

void save_backtrace(const struct backtrace *trace, struct stack *stack) {
  for (unsigned i = 0; i < trace->count; i++)
    stack->calls[i] = code_at(trace->addresses[i], &trace->libraries[i], false);
  if (trace->count < MAX_CALLS)
    stack->calls[trace->count] = 0;
}
