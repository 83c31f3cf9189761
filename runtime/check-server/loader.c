// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Opens a library on the device without running its constructors, which have run in the host.
//
// dlopen has no flag for that. So it is given a stub that needs the library, and that asks to be
// initialised first. The stub's constructor then empties the others' lists of constructors.
#include <dlfcn.h>
#include <stdio.h>
#include <sys/mman.h>

#include "device/binary.h"
#include "check-server/server.h"

enum { STUB_SEGMENTS = 3, STUB_TAGS = 8 };

struct stub {
  ElfW(Ehdr) header;
  ElfW(Phdr) segments[STUB_SEGMENTS];
  ElfW(Dyn) tags[STUB_TAGS];
  ElfW(Sym) no_symbol;
  void (*constructor)(void);
  char strings[1 + PATH_MAX];
};

// A region may call these, and they are of no use uninitialised.
static bool is_compilers(const char *path) {
  static const char *const names[] = {"libc.", "libm.", "libgcc_s", "libgfortran", "libstdc++"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strncmp(basename(path), names[i], strlen(names[i])) == 0)
      return true;
  return false;
}

static int empty_lists(struct dl_phdr_info *info, size_t size, void *unused) {
  (void)size, (void)unused;
  for (const ElfW(Phdr) *p = info->dlpi_phdr; p < info->dlpi_phdr + info->dlpi_phnum; p++) {
    if (p->p_type != PT_DYNAMIC || !(p->p_flags & PF_W) || is_compilers(info->dlpi_name))
      continue;
    struct extent pages = pages_around(info->dlpi_addr + p->p_vaddr, p->p_memsz);
    if (mprotect((void *)pages.start, pages.end - pages.start, PROT_READ | PROT_WRITE) != 0)
      continue;
    for (ElfW(Dyn) *tag = (ElfW(Dyn) *)(info->dlpi_addr + p->p_vaddr); tag->d_tag != DT_NULL; tag++)
      if (tag->d_tag == DT_INIT_ARRAYSZ || tag->d_tag == DT_FINI_ARRAYSZ)
        tag->d_un.d_val = 0;
  }
  return 0;
}

static void skip_constructors(void) {
  dl_iterate_phdr(empty_lists, NULL);
}

static void write_stub(struct stub *stub, const char *path) {
  extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));
  size_t tags = offsetof(struct stub, tags);
  *stub = (struct stub){
      .header = {.e_type = ET_DYN,
                 .e_machine = __ehdr_start.e_machine,
                 .e_version = EV_CURRENT,
                 .e_phoff = offsetof(struct stub, segments),
                 .e_ehsize = sizeof stub->header,
                 .e_phentsize = sizeof *stub->segments,
                 .e_phnum = STUB_SEGMENTS},
      .segments = {{PT_LOAD, PF_R | PF_W, 0, 0, 0, sizeof *stub, sizeof *stub, getpagesize()},
                   {PT_DYNAMIC, PF_R | PF_W, tags, tags, tags, sizeof stub->tags, sizeof stub->tags,
                    sizeof tags},
                   {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
      .tags = {{DT_NEEDED, {1}},
               {DT_STRTAB, {offsetof(struct stub, strings)}},
               {DT_STRSZ, {sizeof stub->strings}},
               {DT_SYMTAB, {offsetof(struct stub, no_symbol)}},
               {DT_FLAGS_1, {DF_1_INITFIRST}},
               {DT_INIT_ARRAY, {offsetof(struct stub, constructor)}},
               {DT_INIT_ARRAYSZ, {sizeof stub->constructor}}},
      .constructor = skip_constructors};
  memcpy(stub->header.e_ident, __ehdr_start.e_ident, EI_NIDENT);
  snprintf(stub->strings + 1, PATH_MAX, "%s", path);
}

struct library open_library(const char *path, int flags) {
  if (!shared_dlopen)
    return (struct library){.error = "the runtime is linked statically"};
  struct stub stub;
  write_stub(&stub, path);
  // The loader knows the stub by its name, so the descriptor stays open as long as it is loaded.
  struct library library = {.stub = memfd_create(DEVICE_NAME, MFD_CLOEXEC)};
  char name[32];
  snprintf(name, sizeof name, "/proc/self/fd/%d", library.stub);
  (void)!write(library.stub, &stub, sizeof stub);
  library.handle = shared_dlopen(name, flags);
  if (!library.handle) {
    library.error = dlerror();
    close(library.stub);
  }
  return library;
}

void close_library(struct library library) {
  if (library.handle) {
    dlclose(library.handle);
    close(library.stub);
  }
}
