// Reduces a picture to 256 colours with libimagequant, as pngquant does, and measures what that
// lost.
#include "inputs.h"

#include <libimagequant.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 600, PIXELS = WIDTH * HEIGHT };

static long squared_distance(liq_color a, liq_color b) {
  return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

int main(void) {
  liq_color *pixels = malloc(PIXELS * sizeof *pixels);
  unsigned char *indices = malloc(PIXELS);
  if (!pixels || !indices)
    abort();
  fill_rgba((unsigned char *)pixels, WIDTH, HEIGHT);

  liq_attr *settings = liq_attr_create();
  liq_image *image = liq_image_create_rgba(settings, pixels, WIDTH, HEIGHT, 0);
  liq_result *result;
  if (liq_image_quantize(image, settings, &result) != LIQ_OK ||
      liq_set_dithering_level(result, 1) != LIQ_OK ||
      liq_write_remapped_image(result, image, indices, PIXELS) != LIQ_OK)
    abort();

  const liq_palette *palette = liq_get_palette(result);
  long error = 0;
  for (int i = 0; i < PIXELS; i++)
    error += squared_distance(pixels[i], palette->entries[indices[i]]);
  printf("%u colours, squared error %ld\n", palette->count, error);
}
