// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reads what the loader does not keep from the files of loaded modules. The loader has accepted
// these files, but needs no section headers, so those are checked before they are believed.
#include "device/binary.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

struct binary describe_binary(const struct dl_phdr_info *info) {
  struct binary binary = {{0, 0}, info->dlpi_addr, info->dlpi_name};
  for (const ElfW(Phdr) *p = info->dlpi_phdr; p < info->dlpi_phdr + info->dlpi_phnum; p++)
    if (p->p_type == PT_LOAD) { // They come in order of address.
      binary.extent.start = binary.extent.end ? binary.extent.start : binary.bias + p->p_vaddr;
      binary.extent.end = binary.bias + p->p_vaddr + p->p_memsz;
    }
  return binary;
}

struct search {
  uintptr_t address;
  bool takes_first;
  struct binary found;
};

static int match_binary(struct dl_phdr_info *info, size_t size, void *argument) {
  (void)size;
  struct search *search = argument;
  struct binary binary = describe_binary(info);
  if (search->takes_first || holds(binary.extent, search->address))
    search->found = binary;
  return search->found.name != NULL;
}

static struct binary search_for(struct search search) {
  dl_iterate_phdr(match_binary, &search);
  return search.found;
}

struct binary program_binary(void) {
  return search_for((struct search){.takes_first = true});
}

struct binary binary_at(uintptr_t address) {
  return search_for((struct search){.address = address});
}

static int count_changes(struct dl_phdr_info *info, size_t size, void *changes) {
  (void)size;
  *(uint64_t *)changes = info->dlpi_adds + info->dlpi_subs;
  return 1;
}

uint64_t loader_changes(void) {
  uint64_t changes = 0;
  dl_iterate_phdr(count_changes, &changes);
  return changes;
}

static void read_mapped_path(uintptr_t address, char path[PATH_MAX]) {
  FILE *maps = fopen("/proc/self/maps", "re");
  char *line = NULL, *rest;
  *path = '\0';
  for (size_t size = 0; maps && !*path && getline(&line, &size, maps) > 0;) {
    uintptr_t start = strtoumax(line, &rest, 16), end = strtoumax(rest + 1, NULL, 16);
    const char *name = strchr(line, '/');
    if (name && holds((struct extent){start, end}, address))
      snprintf(path, PATH_MAX, "%.*s", (int)strcspn(name, "\n"), name);
  }
  free(line);
  if (maps)
    fclose(maps);
}

bool find_path(struct binary binary, char path[PATH_MAX]) {
  read_mapped_path(binary.extent.start, path);
  bool exists = access(path, F_OK) == 0; // Otherwise " (deleted)" has been put after it.
  if (!exists && !*binary.name)
    snprintf(path, PATH_MAX, "/proc/self/exe");
  if (exists && *binary.name == '/') // $ORIGIN is the folder of a symbolic link.
    snprintf(path, PATH_MAX, "%s", binary.name);
  return exists || !*binary.name;
}

// ---- Sections and symbols ----

struct file {
  const char *bytes;
  size_t size;
  const ElfW(Shdr) * sections;
  size_t count;
};

static struct file open_file(const char *path) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return (struct file){0};
  struct file file = {.size = lseek(descriptor, 0, SEEK_END)};
  file.bytes = mmap(NULL, file.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (file.bytes == MAP_FAILED)
    return (struct file){0};
  const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)file.bytes;
  file.sections = (const ElfW(Shdr) *)(file.bytes + header->e_shoff);
  if (header->e_shoff + header->e_shnum * sizeof *file.sections <= file.size)
    file.count = header->e_shnum;
  return file;
}

static void close_file(struct file file) {
  if (file.bytes)
    munmap((void *)file.bytes, file.size);
}

static const char *string_at(struct file file, size_t table, size_t offset) {
  offset = table < file.count ? file.sections[table].sh_offset + offset : file.size;
  return offset < file.size ? file.bytes + offset : "";
}

struct extent find_section(struct binary binary, const char *path, const char *name) {
  struct file file = open_file(path);
  struct extent found = {0, 0};
  for (size_t i = 0; i < file.count; i++) {
    const ElfW(Shdr) *section = &file.sections[i];
    size_t names = ((const ElfW(Ehdr) *)file.bytes)->e_shstrndx;
    uintptr_t start = binary.bias + section->sh_addr;
    if (section->sh_flags & SHF_ALLOC && !strcmp(string_at(file, names, section->sh_name), name))
      found = (struct extent){start, start + section->sh_size};
  }
  close_file(file);
  return found;
}

// Looks for the symbol at `address` and writes `name`, or with no address, the other way round.
static uintptr_t find_symbol(struct binary binary, uintptr_t address, char *name, size_t size) {
  char path[PATH_MAX];
  struct file file = binary.name && find_path(binary, path) ? open_file(path) : (struct file){0};
  uintptr_t found = 0;
  for (size_t i = 0; i < file.count && !found; i++) {
    const ElfW(Shdr) *table = &file.sections[i];
    if ((table->sh_type != SHT_SYMTAB && table->sh_type != SHT_DYNSYM) ||
        table->sh_offset + table->sh_size > file.size)
      continue;
    const ElfW(Sym) *symbol = (const ElfW(Sym) *)(file.bytes + table->sh_offset);
    for (size_t left = table->sh_size / sizeof *symbol; left && !found; left--, symbol++) {
      const char *own = string_at(file, table->sh_link, symbol->st_name);
      uintptr_t start = binary.bias + symbol->st_value;
      if (symbol->st_shndx == SHN_UNDEF || ELF64_ST_TYPE(symbol->st_info) == STT_TLS)
        continue;
      if (address ? address - start < symbol->st_size : strcmp(own, name) == 0)
        found = start;
      if (found && address)
        snprintf(name, size, "%s", own);
    }
  }
  close_file(file);
  return found;
}

bool name_symbol(uintptr_t address, char *name, size_t size) {
  return find_symbol(binary_at(address), address, name, size);
}

void *fortran_function(const char *name) {
  void *handle = shared_dlopen ? shared_dlopen("libgfortran.so.5", RTLD_LAZY | RTLD_NOLOAD) : NULL;
  void *function = handle ? dlsym(handle, name) : NULL;
  dlerror(); // Our failed look-ups are none of the program's business.
  return handle ? function : (void *)find_symbol(program_binary(), 0, (char *)name, 0);
}
