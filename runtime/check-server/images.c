// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The device's copies of the program and its libraries. They lie at other addresses than the
// host's, and their variables are the device's `declare target` variables.
#include <dlfcn.h>
#include <stdio.h>
#include <sys/stat.h>

#include "device/binary.h"
#include "check-server/server.h"

struct image {
  struct extent host;
  uintptr_t shift; // From the host's addresses.
  struct library library;
  struct image *next;
};

// Signal handlers read this list, so a closed image stays in it, with no extent.
static _Atomic(struct image *) images;

// The program's constructors never run here, but Fortran's input and output need their own. Looking
// in the shared library runs that; these functions are found only if it is linked statically.
void start_fortran(void) {
  static const char *const names[] = {"_gfortrani_init_variables", "_gfortrani_init_units",
                                      "_gfortrani_init_compile_options"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    void (*function)(void) = (void (*)(void))fortran_function(names[i]);
    if (function)
      function();
  }
}

struct search {
  struct stat file;
  uintptr_t bias;
};

static int match_file(struct dl_phdr_info *info, size_t size, void *argument) {
  (void)size;
  struct search *search = argument;
  struct stat file;
  if (stat(info->dlpi_name, &file) == 0 && file.st_dev == search->file.st_dev &&
      file.st_ino == search->file.st_ino)
    search->bias = info->dlpi_addr;
  return search->bias != NO_MODULE;
}

static uintptr_t bias_of(const char *path) {
  struct search search = {.bias = *path ? NO_MODULE : program_binary().bias};
  if (stat(path, &search.file) == 0)
    dl_iterate_phdr(match_file, &search);
  return search.bias;
}

// The hold on a library that is only located is that of the library which needs it.
uintptr_t open_image(const struct request *request, const char *path, char reason[REASON_SIZE]) {
  struct library library = {0};
  if (request->operation == LOAD) {
    library = open_library(path, RTLD_NOW);
    snprintf(reason, REASON_SIZE, "%s", library.handle ? "" : library.error);
  }
  uintptr_t bias = bias_of(path);
  if (bias == NO_MODULE)
    return bias;
  struct image *image = allocate(sizeof *image, 1, "the checking device");
  *image = (struct image){
      {request->address, request->address + request->size}, bias - request->bias, library, images};
  images = image;
  return bias;
}

static struct image *image_holding(uintptr_t address, bool is_hosts) {
  struct image *image = images;
  while (image && !holds(image->host, is_hosts ? address : address - image->shift))
    image = image->next;
  return image;
}

void close_image(uintptr_t host_start) {
  struct image *image = image_holding(host_start, true);
  image->host.end = image->host.start;
  close_library(image->library);
}

uintptr_t image_address(uintptr_t host) {
  struct image *image = image_holding(host, true);
  return image ? host + image->shift : 0;
}

uintptr_t host_address(uintptr_t address) {
  struct image *image = image_holding(address, false);
  return image ? address - image->shift : 0;
}
