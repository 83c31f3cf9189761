// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The device's copies of the program and its libraries. They lie at other addresses than the
// host's, and their variables are the device's `declare target` variables.
#include <dlfcn.h>

#include "device/check/binary.h"
#include "device/check/server.h"

struct image {
  struct extent host;
  uintptr_t shift; // From the host's addresses.
  void *handle;
  struct image *next;
};

// Signal handlers read this list, so a closed image stays in it, with no extent.
static _Atomic(struct image *) images;

static void call(const char *library, const char *name) {
  char object; // A constructor needs one.
  void (*function)(void *) = library_function(library, name);
  if (function)
    function(&object);
}

// The program's constructors never run here, but input and output need these.
void start_libraries(void) {
  call(FORTRAN_LIBRARY,
       "_gfortrani_init_variables"); // These three only if it is linked statically.
  call(FORTRAN_LIBRARY, "_gfortrani_init_units");
  call(FORTRAN_LIBRARY, "_gfortrani_init_compile_options");
  call("libstdc++.so.6", "_ZNSt8ios_base4InitC1Ev");
}

static bool find_library(const char *path, bool loads, void **handle, uintptr_t *bias) {
  struct link_map *map;
  *handle = shared_dlopen(path, loads ? RTLD_NOW : RTLD_LAZY | RTLD_NOLOAD);
  if (!*handle || dlinfo(*handle, RTLD_DI_LINKMAP, &map) != 0)
    return false;
  *bias = map->l_addr;
  return true;
}

uintptr_t open_image(const struct request *request, const char *path) {
  void *handle = NULL;
  uintptr_t bias = program_binary().bias;
  if (*path && !find_library(path, request->operation == LOAD, &handle, &bias))
    return NO_MODULE;
  struct image *image = allocate(sizeof *image, 1, "the checking device");
  *image = (struct image){
      {request->address, request->address + request->size}, bias - request->bias, handle, images};
  images = image;
  return bias;
}

void share_image(const char *path) {
  shared_dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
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
  dlclose(image->handle);
}

uintptr_t image_address(uintptr_t host) {
  struct image *image = image_holding(host, true);
  return image ? host + image->shift : 0;
}

uintptr_t host_address(uintptr_t address) {
  struct image *image = image_holding(address, false);
  return image ? address - image->shift : 0;
}
