// Makes the runtime look for a plugin.
#include "plugin.h"

__attribute__((constructor)) static void register_image(void) {
  static const void *const table[4];
  static const struct mock_image image;
  GOMP_offload_register_ver(VERSION_1, table, NVPTX, &image);
}
