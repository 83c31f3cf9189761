// Takes spherical harmonics to a HEALPix map and back with libsharp, for temperature (spin 0) and
// for polarisation (spin 2).
#include "inputs.h"

#include <libsharp/sharp.h>
#include <libsharp/sharp_almhelpers.h>
#include <libsharp/sharp_geomhelpers.h>
#include <stdio.h>
#include <stdlib.h>

enum { NSIDE = 512, LMAX = 1024 };

static double *new_noise(long count, int seed) {
  double *values = malloc(count * sizeof *values);
  if (!values)
    abort();
  for (long i = 0; i < count; i++)
    values[i] = noise(2 * i + seed);
  return values;
}

static double power(const double *values, long count) {
  double sum = 0;
  for (long i = 0; i < count; i++)
    sum += values[i] * values[i];
  return sum;
}

int main(void) {
  sharp_geom_info *geometry;
  sharp_alm_info *layout;
  sharp_make_healpix_geom_info(NSIDE, 1, &geometry);
  sharp_make_triangular_alm_info(LMAX, LMAX, 1, &layout);
  long pixels = sharp_map_size(geometry), reals = 2 * sharp_alm_count(layout);
  double *harmonics[] = {new_noise(reals, 0), new_noise(reals, 1)};
  double *maps[] = {calloc(pixels, sizeof(double)), calloc(pixels, sizeof(double))};
  if (!maps[0] || !maps[1])
    abort();

  for (int spin = 0; spin <= 2; spin += 2) {
    sharp_execute(SHARP_ALM2MAP, spin, harmonics, maps, geometry, layout, SHARP_DP, NULL, NULL);
    sharp_execute(SHARP_MAP2ALM, spin, harmonics, maps, geometry, layout, SHARP_DP, NULL, NULL);
    printf("spin %d: %.15e %.15e\n", spin, power(maps[0], pixels), power(harmonics[0], reals));
  }
}
