// Inputs that are the same under every compiler, for the drivers in C and C++.
#pragma once
#include <stdint.h>

static inline uint32_t scramble(uint64_t index) {
  index = (index + 1) * 0x9e3779b97f4a7c15U;
  return (uint32_t)((index ^ index >> 32) * 0xd6e8feb86659fd93U >> 32);
}

// From -0.5 to 0.5.
static inline double noise(uint64_t index) {
  return scramble(index) / 4294967296.0 - 0.5;
}

// Rises from 0 to 127 and falls again.
static inline int wave(int phase) {
  return phase & 128 ? 127 - (phase & 127) : phase & 127;
}

// A channel of something like a photograph: gradients, patches with sharp edges, and grain.
static inline unsigned char picture(int x, int y, int channel) {
  int gradient = wave((x * (channel + 1) + y * (3 - channel)) / 8);
  int patch = scramble(((x + y / 3) / 61 * 1024 + y / 47) * 4 + channel) % 112;
  int grain = scramble(((uint64_t)y * 65536 + x) * 4 + channel) % 16;
  return (unsigned char)(gradient + patch + grain);
}

static inline void fill_rgba(unsigned char *pixels, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      for (int channel = 0; channel < 4; channel++)
        *pixels++ = channel < 3 ? picture(x, y, channel) : 255;
}

// A row of the 7-point Laplacian on a cube of SIDE points each way. Returns how many entries it
// has.
static inline int laplacian_row(int side, int row, int columns[7], double values[7]) {
  const int strides[] = {-side * side, -side, -1, 0, 1, side, side * side};
  int count = 0;
  for (int i = 0; i < 7; i++) {
    int stride = strides[i];
    if (stride < 0 ? row / -stride % side == 0 : stride > 0 && row / stride % side == side - 1)
      continue;
    columns[count] = row + stride;
    values[count++] = stride ? -1 : 6;
  }
  return count;
}
