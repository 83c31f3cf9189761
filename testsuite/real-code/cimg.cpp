// CImg's image operations: collapsed loops, `if` clauses, reductions and class-type private copies.
// A GCC with a sysroot of its own does not look in /usr/include.
// { dg-additional-options "-idirafter /usr/include" }
#define cimg_display 0
#include "compare.h"

#include <CImg.h>

using Image = cimg_library::CImg<float>;

int main() {
  // Parallel whatever the image's size.
  cimg_library::cimg::openmp_mode(1);
  Image image(211, 157, 1, 3);
  double squares = 0;
  for (long i = 0; i < static_cast<long>(image.size()); i++) {
    image[i] = static_cast<float>(noise(i));
    squares += image[i] * image[i];
  }

  Image blurred = same_in_parallel("blur", [&] { return image.get_deriche(2.5F, 0, 'x'); });
  require(blurred.variance() < image.variance() / 2, "blur", "the image is not smoother");

  Image window(5, 3, 1, 1, 1);
  Image eroded = same_in_parallel("erode", [&] { return image.get_erode(window); });
  require(eroded(9, 9) == image.get_crop(7, 8, 0, 0, 11, 10, 0, 0).min(), "erode", "wrong pixel");

  Image sums = same_in_parallel("cumulate", [&] { return image.get_cumulate('y'); });
  require(sums(4, 156) == image.get_crop(4, 0, 0, 0, 4, 156, 0, 0).sum(), "cumulate", "wrong sum");

  double norm = same_in_parallel("magnitude", [&] { return image.magnitude(2); });
  require(norm == std::sqrt(squares), "magnitude", "wrong norm");
}
