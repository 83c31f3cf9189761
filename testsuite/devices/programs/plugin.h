// The mock plugin's images.
#ifndef PLUGIN_H
#define PLUGIN_H

struct range {
  void *start, *end;
};

struct mock_image {
  int count;
  struct range entries[4];
};

enum { NVPTX = 5, VERSION_1 = 1 << 16 | 1 };

void GOMP_offload_register_ver(unsigned version, const void *table, int type, const void *image);
void GOMP_offload_unregister_ver(unsigned version, const void *table, int type, const void *image);

#endif
